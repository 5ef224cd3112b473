"""The optional language and vector models, each a Hugging Face name or a folder."""

from collections.abc import Sequence
from functools import lru_cache
from threading import Lock
from typing import Any

import numpy as np

from signloom.shared.core.errors import NotInstalledError
from signloom.shared.core.extras import require_extra
from signloom.shared.signs.motion.layout import Floats

_LONGEST_TOKENS = 256
_BATCH = 32
# Models load once, and their tokenizers cannot be shared between threads.
_LOCK = Lock()


def perplexity(model: str, text: str) -> float:
    with _LOCK:
        tokenizer, network = _load(model, "AutoModelForCausalLM", "SIGNLOOM_QE_LANGUAGE_MODEL")
        import torch

        opening = tokenizer.eos_token_id if tokenizer.bos_token_id is None else tokenizer.bos_token_id
        pieces = tokenizer.encode(text, add_special_tokens=False)[:_LONGEST_TOKENS]
        ids = torch.tensor([[opening, *(pieces or [opening])]])
        with torch.inference_mode():
            return float(network(ids, labels=ids).loss.exp())


def vectors(model: str, texts: Sequence[str]) -> Floats:
    """A unit vector for each word or sentence: the mean of its tokens' last states."""
    order = np.argsort([len(text) for text in texts])  # so that a batch needs little padding
    means = []
    with _LOCK:
        tokenizer, network = _load(model, "AutoModel", "SIGNLOOM_QE_VECTOR_MODEL")
        import torch

        for start in range(0, len(texts), _BATCH):
            batch = [texts[index] for index in order[start : start + _BATCH]]
            tokens = tokenizer(
                batch, padding=True, truncation=True, max_length=_LONGEST_TOKENS, return_tensors="pt"
            )
            with torch.inference_mode():
                states = network(**tokens).last_hidden_state
                means.append((states * tokens["attention_mask"][..., None]).sum(1).numpy())
    found: Floats = np.concatenate(means)[np.argsort(order)]
    found /= np.linalg.norm(found, axis=1, keepdims=True)
    return found


@lru_cache(maxsize=2)
def _load(model: str, kind: str, setting: str) -> tuple[Any, Any]:
    require_extra("qe", "torch", "transformers")
    import transformers

    transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    try:
        network = getattr(transformers, kind).from_pretrained(model, dtype="float32")
        return transformers.AutoTokenizer.from_pretrained(model), network.eval()
    except (OSError, ValueError):
        message = f"The model {model} cannot be loaded. Check {setting}, and that the hub can be reached."
        raise NotInstalledError("missing-model", message) from None
