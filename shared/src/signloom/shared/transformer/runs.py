"""One training run, from examples to a model in its folder."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from signloom.shared.core.errors import InvalidInputError
from signloom.shared.training.devices import choose_device
from signloom.shared.transformer.batches import Example
from signloom.shared.transformer.export import export, restore
from signloom.shared.transformer.recipe import Recipe
from signloom.shared.transformer.stored import CHECKPOINT_FILE, StoredModel
from signloom.shared.transformer.trainer import Progress, Trainer
from signloom.shared.transformer.vocabulary import Vocabulary


def train_model(
    folder: Path,
    recipe: Recipe,
    training: Sequence[Example],
    validation: Sequence[Example],
    *,
    device: str = "auto",
    restart: bool = False,
    start: StoredModel | None = None,
    annotate: Callable[[StoredModel], Mapping[str, Any]] = lambda _: {},
    say: Callable[[str], None] = lambda _: None,
) -> StoredModel:
    """Train, resuming from a checkpoint in `folder`. A model already there stays until the new one is whole.

    `start` is a model to fine-tune, whose shape and vocabulary are kept. `annotate` gives the notes to store.
    """
    if not (training and validation):
        raise InvalidInputError("invalid-corpus", "Training needs training and validation examples.")
    chosen = choose_device(device)
    if start:
        recipe = recipe.shaped_like(start.recipe)
    network, vocabulary = restore(start) if start else (None, _learn_vocabulary(training, recipe))
    trainer = Trainer(recipe, vocabulary, training, validation, chosen, network)
    checkpoint = folder / CHECKPOINT_FILE
    with _only_run_in(folder):
        if restart:
            checkpoint.unlink(missing_ok=True)
        if checkpoint.exists():
            say(f"Resuming after epoch {trainer.resume(checkpoint).epoch}, on {chosen.type}.")
        else:
            say(f"Starting on {chosen.type}, with {len(vocabulary):,} word pieces.")
        model = export(trainer.run(checkpoint, lambda progress: say(_describe(progress, recipe))), vocabulary)
        model = replace(model, notes=annotate(model))
        model.write(folder)
        checkpoint.unlink()
    return model


def _learn_vocabulary(examples: Sequence[Example], recipe: Recipe) -> Vocabulary:
    texts = [
        text for example in examples for text in (example.source, example.target) if isinstance(text, str)
    ]
    return Vocabulary.learn(texts, {example.tag for example in examples}, recipe.vocabulary_size)


def _describe(progress: Progress, recipe: Recipe) -> str:
    line = (
        f"epoch {progress.epoch}/{recipe.epochs}  training loss {progress.training_loss:.3f}  "
        f"validation loss {progress.validation_loss:.3f}"
    )
    return line if progress.best_epoch == progress.epoch else f"{line}  (best: epoch {progress.best_epoch})"


@contextmanager
def _only_run_in(folder: Path) -> Iterator[None]:
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(folder / ".training.lock", blocking=False):
            yield
    except Timeout:
        raise InvalidInputError("busy", f"Another run is training the model in {folder}.") from None
