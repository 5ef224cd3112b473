"""The shape of a model and how it is trained."""

from dataclasses import dataclass, replace

from signloom.shared.core.errors import InvalidInputError

MAX_POSITIONS = 1024  # pieces or frames in one sequence, its tag included

_SHAPE = (
    "vocabulary_size",
    "width",
    "hidden_width",
    "heads",
    "encoder_layers",
    "decoder_layers",
    "feature_size",
)


@dataclass(frozen=True)
class Recipe:
    """A model's sizes and training options. The defaults suit a few thousand sentences."""

    vocabulary_size: int = 2000  # at most
    width: int = 256
    hidden_width: int = 512
    heads: int = 4
    encoder_layers: int = 2
    decoder_layers: int = 2
    feature_size: int = 0  # numbers in one frame of a continuous source; 0 where every source is text

    dropout: float = 0.3
    inner_dropout: float = 0.1  # of attention weights and hidden units
    piece_dropout: float = 0.1  # share of input pieces hidden from the model
    piece_splitting: float = 0.1  # chance that a BPE merge in the source is undone
    label_smoothing: float = 0.2

    epochs: int = 40
    patience: int = 10  # epochs without a better validation loss before stopping
    batch_tokens: int = 4096
    learning_rate: float = 0.006
    weight_decay: float = 0.2
    seed: int = 1

    def __post_init__(self) -> None:
        if self.width % 2 or self.width % self.heads:
            message = f"The width ({self.width}) must be even and a multiple of the heads ({self.heads})."
            raise InvalidInputError("invalid-recipe", message)

    def shaped_like(self, other: "Recipe") -> "Recipe":
        return replace(self, **{field: getattr(other, field) for field in _SHAPE})
