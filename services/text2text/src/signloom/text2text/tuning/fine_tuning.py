"""Fine-tunes a Marian, T5 or mT5 model on pairs that may carry the speaker's gender."""

import hashlib
import math
import random
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import torch
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModelForSeq2SeqLM

from signloom.shared.core.checksums import list_checksums
from signloom.shared.core.errors import InvalidInputError
from signloom.shared.core.progress import progress
from signloom.shared.training.checkpoints import load_checkpoint, read_progress, save_checkpoint
from signloom.shared.training.devices import choose_device, mixed_precision
from signloom.shared.training.optimisers import descend
from signloom.text2text.corpora import SentencePair
from signloom.text2text.models.conversion import describe, load_description, save_tokenizer, t5_instruction
from signloom.text2text.models.manifest import Manifest
from signloom.text2text.models.pieces import END, Pieces
from signloom.text2text.models.store import reachable
from signloom.text2text.models.table import Leg
from signloom.text2text.tuning.vocabulary import choose_pieces, reshape_model, save_reshaped_tokenizer

_CHECKPOINT = "checkpoint.safetensors"
_CHECKPOINT_SECONDS = 300
_WARMUP = 0.05  # share of the run
_IGNORED = -100  # a label that transformers leaves out of the loss

Example = tuple[list[int], list[int]]


@dataclass(frozen=True)
class Recipe:  # its repr identifies a stored checkpoint, so its name and fields must stay
    base: str
    epochs: int = 3
    batch_size: int = 32
    learning_rate: float | None = None  # by default, what suits the model's family
    vocabulary_size: int | None = None
    seed: int = 0


def fine_tune(
    pairs: Sequence[SentencePair],
    output: Path,
    recipe: Recipe,
    device: str = "auto",
    more_text: Sequence[str] = (),
    report: Callable[[str], None] = print,
) -> None:
    """`output` appears when the run is finished. Until then, the same call resumes from a checkpoint.

    `more_text` counts only towards the frequencies that trim the vocabulary.
    """
    if output.exists() and any(output.iterdir()):
        raise InvalidInputError("output-exists", f"{output} is not empty. Choose a new folder.")
    torch.manual_seed(recipe.seed)
    source = reachable(recipe.base)
    try:
        config, tokenizer = load_description(source)
        model = AutoModelForSeq2SeqLM.from_pretrained(source, dtype=torch.float32)
    except (OSError, ValueError) as error:
        raise InvalidInputError("unreadable-model", f"{recipe.base} cannot be used: {error}") from None
    manifest = _manifest(describe(source, config, tokenizer), pairs, recipe.base)

    known = tokenizer.get_vocab()
    counts = _count(tokenizer, manifest, pairs, more_text) if recipe.vocabulary_size else Counter()
    vocabulary = choose_pieces(known, counts, recipe.vocabulary_size)
    reshape_model(model, known, vocabulary)
    unfinished = output.with_name(f"{output.name}.unfinished")
    unfinished.mkdir(parents=True, exist_ok=True)
    save_reshaped_tokenizer(tokenizer, vocabulary, unfinished)

    examples = list(_examples(pairs, Pieces(unfinished, vocabulary), vocabulary, manifest))
    _train(model.to(choose_device(device)), examples, recipe, unfinished / _CHECKPOINT, report)
    model.save_pretrained(unfinished)
    manifest.write(unfinished)
    list_checksums(unfinished, unfinished.glob("model*.safetensors"))
    unfinished.replace(output)
    (output / _CHECKPOINT).unlink()


def _manifest(base: Manifest, pairs: Sequence[SentencePair], name: str) -> Manifest:
    """The tuned model serves the pairs that it was tuned on: it may have forgotten the rest."""
    instructions = {}
    for source, target in sorted({pair.languages for pair in pairs}):
        key = f"{source}-{target}"
        if base.family == "t5":
            instructions[key] = base.instructions.get(key) or t5_instruction(source, target)
        else:
            instructions[key] = base.instruction(Leg(source, target, name))
    return replace(base, instructions=instructions, gender_tags=any(pair.gender for pair in pairs))


def _count(
    tokenizer: Any, manifest: Manifest, pairs: Sequence[SentencePair], more_text: Sequence[str]
) -> Counter[str]:
    with TemporaryDirectory() as folder:
        save_tokenizer(tokenizer, Path(folder))
        pieces = Pieces(Path(folder), tokenizer.get_vocab())
    counts: Counter[str] = Counter()
    for pair in pairs:
        counts.update(_prompt(pair, pieces, manifest) + pieces.of_target(pair.target))
    for line in more_text:
        counts.update({*pieces.of_source(line), *pieces.of_target(line)})
    return counts


def _prompt(pair: SentencePair, pieces: Pieces, manifest: Manifest) -> list[str]:
    return pieces.prompt(manifest.instructions["-".join(pair.languages)], pair.source, pair.gender)


def _examples(
    pairs: Sequence[SentencePair], pieces: Pieces, vocabulary: list[str], manifest: Manifest
) -> Iterator[Example]:
    ids = {piece: index for index, piece in enumerate(vocabulary)}
    for pair in pairs:
        source, target = _prompt(pair, pieces, manifest), [*pieces.of_target(pair.target), END]
        if max(len(source), len(target)) > manifest.max_positions:
            message = f"{pair.where} is longer than the model's {manifest.max_positions} pieces. Split it."
            raise InvalidInputError("invalid-table", message)
        yield [ids[piece] for piece in source], [ids[piece] for piece in target]


def _batches(examples: list[Example], recipe: Recipe, epoch: int) -> list[list[Example]]:
    """Examples of like length, in an order that depends only on the seed and the epoch."""
    chance = random.Random(f"{recipe.seed} {epoch}")
    ordered = sorted(examples, key=lambda example: len(example[0]) + len(example[1]) + 4 * chance.random())
    batches = [ordered[at : at + recipe.batch_size] for at in range(0, len(ordered), recipe.batch_size)]
    chance.shuffle(batches)
    return batches


def _train(
    model: Any, examples: list[Example], recipe: Recipe, checkpoint: Path, report: Callable[[str], None]
) -> None:
    is_marian = model.config.model_type == "marian"
    peak = recipe.learning_rate or (5e-5 if is_marian else 5e-4)
    optimiser = torch.optim.AdamW(
        [p for p in model.parameters() if p.requires_grad], weight_decay=0, fused=True
    )
    parts = {"model": model, "optimiser": optimiser}
    run = hashlib.sha256(repr((recipe, examples)).encode()).hexdigest()
    done = 0
    if checkpoint.is_file():
        if read_progress(checkpoint)["run"] != run:
            message = f"{checkpoint.parent} holds a run with other data or options. Use those, or remove it."
            raise InvalidInputError("invalid-checkpoint", message)
        done = load_checkpoint(checkpoint, parts)["step"]
        report(f"Resuming after step {done}.")

    per_epoch = math.ceil(len(examples) / recipe.batch_size)
    total = per_epoch * recipe.epochs
    saved = time.monotonic()
    model.train()
    for epoch in range(done // per_epoch, recipe.epochs):
        losses = []
        batches = _batches(examples, recipe, epoch)[done % per_epoch :]
        for batch in progress(batches, f"Epoch {epoch + 1}", leave=False):
            loss = _loss(model, batch)
            loss.backward()  # type: ignore[no-untyped-call]
            if is_marian:  # its decoder starts from this row, which CTranslate2 takes to be zero
                model.get_input_embeddings().weight.grad[model.config.pad_token_id] = 0
            if not torch.nn.utils.clip_grad_norm_(model.parameters(), 1).isfinite():
                raise InvalidInputError("diverged", "Training diverged. Lower the learning rate.")
            descend([optimiser], peak * min((done + 1) / (_WARMUP * total + 1), 1 - done / total))
            losses.append(loss.item())
            done += 1
            if done % per_epoch == 0 or time.monotonic() - saved > _CHECKPOINT_SECONDS:
                save_checkpoint(checkpoint, parts, {"run": run, "step": done})
                saved = time.monotonic()
        report(f"Epoch {epoch + 1} of {recipe.epochs}: loss {sum(losses) / len(losses):.3f}")


def _loss(model: Any, batch: list[Example]) -> torch.Tensor:
    device, pad = model.device, model.config.pad_token_id
    sources = pad_sequence([torch.tensor(source) for source, _ in batch], True, pad).to(device)
    targets = pad_sequence([torch.tensor(target) for _, target in batch], True, _IGNORED).to(device)
    with mixed_precision(device):
        loss: torch.Tensor = model(input_ids=sources, attention_mask=sources != pad, labels=targets).loss
    return loss
