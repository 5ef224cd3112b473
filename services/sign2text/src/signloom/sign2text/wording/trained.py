"""A model from `signloom train sign2text` at work. Needs torch."""

from collections.abc import Sequence

import numpy as np
import torch
from pydantic import BaseModel, ValidationError

from signloom.shared.core.errors import UnavailableError
from signloom.shared.signs.motion.geometry import Array
from signloom.shared.transformer.batches import Example, encode, stack
from signloom.shared.transformer.export import restore
from signloom.shared.transformer.stored import StoredModel
from signloom.shared.transformer.vocabulary import PAD
from signloom.sign2text.wording.greedy import decode
from signloom.sign2text.wording.sources import Input

TAG = "text"
_BATCH = 32


class TrainingNotes(BaseModel):
    """What training measured, stored beside the weights."""

    input: Input
    longest_source: int  # frames or signs
    longest_target: int  # pieces
    glosses: list[str] = []  # those seen in training
    run: str = ""  # identifies the recipe and the data
    chrf: float = 0  # on the validation sentences
    shuffled_chrf: float = 0  # and when each is given another's input
    # Below this, validation sentences were too often wrong. None: they were at any level.
    lowest_probability: float | None = None


class TrainedModel:
    def __init__(self, stored: StoredModel) -> None:
        try:
            self.notes = TrainingNotes.model_validate(stored.notes)
        except ValidationError:
            raise UnavailableError(
                "unreadable-model", "This is not a sign2text model. Train it again."
            ) from None
        self._network, self._vocabulary = restore(stored)
        self.feature_size = stored.recipe.feature_size

    def translate(self, sources: Sequence[str | Array]) -> list[tuple[str, float]]:
        """Each source's sentence, unchecked, and the geometric mean of its pieces' probabilities."""
        outputs = decode(self._network, self._vocabulary, sources, TAG, 2 * self.notes.longest_target)
        examples = [
            Example(source, output or "", TAG) for source, output in zip(sources, outputs, strict=True)
        ]
        batches = (examples[start : start + _BATCH] for start in range(0, len(examples), _BATCH))
        chances = np.concatenate([self._probabilities(batch) for batch in batches])
        return [
            (output, float(chance)) if output else ("", 0)
            for output, chance in zip(outputs, chances, strict=True)
        ]

    @torch.no_grad()
    def _probabilities(self, examples: Sequence[Example]) -> Array:
        encoded = encode(examples, self._vocabulary, self._network.recipe)
        batch = stack([[example] for example in encoded], torch.device("cpu"))
        losses = torch.nn.functional.cross_entropy(
            self._network(batch).mT, batch.labels, ignore_index=PAD, reduction="none"
        )
        return (-losses.sum(1) / (batch.labels != PAD).sum(1)).exp().numpy()
