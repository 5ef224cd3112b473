"""The command-line options of every command that trains a Transformer. No torch."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from signloom.shared.core.errors import InvalidInputError
from signloom.shared.core.extras import require_extra
from signloom.shared.transformer.recipe import Recipe
from signloom.shared.transformer.stored import MODEL_FILE

Command = TypeVar("Command", bound=Callable[..., Any])

_COUNT = click.IntRange(min=1)
_SHARE = click.FloatRange(0, 1, max_open=True)
_RECIPE_FIELDS: dict[str, tuple[click.IntRange | click.FloatRange, str]] = {
    "epochs": (_COUNT, "Passes over the corpus."),
    "patience": (_COUNT, "Stop after this many epochs without a better validation loss."),
    "vocabulary_size": (click.IntRange(1, 1_000_000), "Word pieces, at most."),
    "width": (_COUNT, "The size of the embeddings."),
    "hidden_width": (_COUNT, "The size of the feed-forward layers."),
    "heads": (_COUNT, "Attention heads."),
    "encoder_layers": (_COUNT, "Layers that read the source."),
    "decoder_layers": (_COUNT, "Layers that write the target."),
    "dropout": (_SHARE, "Lower it for a large corpus."),
    "label_smoothing": (_SHARE, "Lower it for a large corpus."),
    "batch_tokens": (_COUNT, "Word pieces and frames in one step."),
    "learning_rate": (click.FloatRange(0, 1, min_open=True), "The peak rate."),
    "seed": (click.IntRange(0, 2**32), "The same seed gives the same model on one CPU."),
}


def training_options(defaults: Recipe) -> Callable[[Command], Command]:
    """Adds `output`, `replace`, `restart`, `device`, and fields of `Recipe` under their own names."""
    options = [
        click.option(
            "--output",
            "-o",
            type=click.Path(file_okay=False, path_type=Path),
            help="A folder for the model. [default: install it for this language pair]",
        ),
        click.option(
            "--replace", is_flag=True, help="Replace the model that is there, once this one is whole."
        ),
        click.option("--restart", is_flag=True, help="Discard an unfinished run instead of resuming it."),
        click.option(
            "--device", type=click.Choice(["auto", "cpu", "cuda"]), default="auto", show_default=True
        ),
    ]
    for field, (kind, description) in _RECIPE_FIELDS.items():
        name, default = "--" + field.replace("_", "-"), getattr(defaults, field)
        options.append(click.option(name, type=kind, default=default, show_default=True, help=description))

    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def require_trainable(folder: Path, *, replace: bool) -> None:
    """Refuse a run that lacks the extra or would overwrite a model, before its corpus is read."""
    require_extra("train", "torch", "safetensors", "sacrebleu", "ctranslate2", "sentencepiece")
    refuse_overwriting(folder / MODEL_FILE, replace=replace)


def refuse_overwriting(model: Path, *, replace: bool) -> None:
    if model.exists() and not replace:
        message = f"{model.parent} holds a model. Pass --replace, or --output FOLDER."
        raise InvalidInputError("model-exists", message)
