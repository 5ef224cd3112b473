"""Gives a model the gender tags, and optionally trims its vocabulary to the most frequent pieces."""

import json
from collections import Counter
from pathlib import Path
from typing import Any

import torch
from tokenizers import Tokenizer
from transformers import MarianTokenizer, PreTrainedTokenizerFast

from signloom.shared.core.errors import InvalidInputError
from signloom.text2text.models.manifest import TAGS
from signloom.text2text.models.pieces import END, UNKNOWN

PAD = "<pad>"


def choose_pieces(known: dict[str, int], counts: Counter[str], size: int | None) -> list[str]:
    """The new vocabulary, in the old order. Every character stays, so whatever was readable still is."""
    tags = list(TAGS.values())
    pieces = sorted((piece for piece in known if piece not in tags), key=known.__getitem__)
    if size:
        needed = {
            piece
            for piece in pieces
            if len(piece) == 1 or piece in (END, UNKNOWN, PAD) or piece.startswith(">>")
        }
        if size < (least := len(needed) + len(tags)):
            message = f"--vocabulary-size must be at least {least}, to keep every character of this model."
            raise InvalidInputError("invalid-request", message)
        kept = set(
            sorted(pieces, key=lambda piece: (piece not in needed, -counts[piece]))[: size - len(tags)]
        )
        pieces = [piece for piece in pieces if piece in kept]
    # CTranslate2 needs Marian's padding to stay last.
    return [*pieces[:-1], *tags, PAD] if pieces[-1] == PAD else [*pieces, *tags]


def reshape_model(model: Any, known: dict[str, int], pieces: list[str]) -> None:
    """Keeps the rows of `pieces`. A new tag gets a random row like the others."""
    rows = torch.tensor([known.get(piece, known[UNKNOWN]) for piece in pieces])
    new = torch.tensor([piece not in known for piece in pieces])
    embeddings = [
        model.get_input_embeddings(),
        model.get_encoder().embed_tokens,
        model.get_decoder().embed_tokens,
    ]
    for weight in {layer.weight for layer in (*embeddings, model.lm_head)}:  # tied ones count once
        weight.data = weight.data[rows]
        old = weight.data[~new]
        weight.data[new] = old.mean(0) + old.std(0) * torch.randn(int(new.sum()), old.shape[1])
    pad = pieces.index(PAD)
    for embedding in embeddings:
        embedding.num_embeddings = len(pieces)
        embedding.padding_idx = None if embedding.padding_idx is None else pad
    model.lm_head.out_features = model.config.vocab_size = len(pieces)
    if hasattr(model, "final_logits_bias"):
        model.final_logits_bias = model.final_logits_bias[:, rows]
        model.config.decoder_vocab_size = len(pieces)
        model.generation_config.bad_words_ids = [[pad]]
    for config in (model.config, model.generation_config):
        config.pad_token_id = config.decoder_start_token_id = pad
        config.eos_token_id = pieces.index(END)
        if getattr(config, "forced_eos_token_id", None) is not None:
            config.forced_eos_token_id = config.eos_token_id


def save_reshaped_tokenizer(tokenizer: Any, pieces: list[str], folder: Path) -> None:
    """In transformers' own layout, which is also what `Pieces` reads."""
    tags = list(TAGS.values())
    reshaped: Any
    if isinstance(tokenizer, MarianTokenizer):
        vocabulary = folder / "vocab.json"
        vocabulary.write_text(json.dumps({piece: index for index, piece in enumerate(pieces)}), "utf-8")
        source, target = tokenizer.spm_files
        languages = {"source_lang": tokenizer.source_lang, "target_lang": tokenizer.target_lang}
        reshaped = MarianTokenizer(source, target, str(vocabulary), extra_special_tokens=tags, **languages)
    else:
        content = json.loads(tokenizer.backend_tokenizer.to_str())
        scores = dict(content["model"]["vocab"])
        content["model"] |= {
            "vocab": [[piece, scores.get(piece, 0.0)] for piece in pieces],
            "unk_id": pieces.index(UNKNOWN),
        }
        content["added_tokens"] = []
        content["post_processor"]["special_tokens"][END]["ids"] = [pieces.index(END)]
        reshaped = PreTrainedTokenizerFast(  # type: ignore[no-untyped-call]
            tokenizer_object=Tokenizer.from_str(json.dumps(content)),
            eos_token=END,
            unk_token=UNKNOWN,
            pad_token=PAD,
            extra_special_tokens=tags,
        )
    reshaped.save_pretrained(folder)
