"""A trained model at work: beam search, then a choice of the candidate that best gives the source back."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from pydantic import BaseModel, ValidationError

from signloom.shared.core.errors import UnavailableError
from signloom.shared.spoken.folding import fold, unfold_text, words
from signloom.shared.transformer.stored import StoredModel
from signloom.shared.transformer.translator import Translator

Target: TypeAlias = Literal["gloss", "text"]

WORDS = "words"  # a third target, text without its punctuation, for scoring the way back

_BEAM = 8


@dataclass(frozen=True)
class Candidate:
    output: str
    forward: float  # log probability of the output, given the source
    backward: float  # and of the source, given the output
    round_trip: float  # `backward` for each piece of the source


class Ranking(BaseModel):
    backward_weight: float = 0.6
    word_reward: float = 1.0

    def best(self, candidates: Sequence[Candidate]) -> Candidate | None:
        return max(candidates, key=self._score, default=None)

    def _score(self, candidate: Candidate) -> float:
        reward = self.word_reward * len(candidate.output.split())
        return candidate.forward + self.backward_weight * candidate.backward + reward


class Notes(BaseModel):
    """What training measured, stored beside the weights."""

    words: dict[str, str]  # the corpus's spelling of each folded word, commonest first
    glosses: dict[str, str]
    punctuated: bool = False  # whether the corpus is, and so whether the model has WORDS
    longest_sentence: int  # words
    longest_target: int  # pieces
    rankings: dict[Target, Ranking] = {"gloss": Ranking(), "text": Ranking()}
    lowest_round_trip: float = -1e9


def source_for(target: Target, source: str) -> str:
    return " ".join(words(source)) if target == "gloss" else fold(source)


class GlossModel:
    def __init__(self, stored: StoredModel) -> None:
        try:
            self.notes = Notes.model_validate(stored.notes)
        except ValidationError:
            raise UnavailableError("unreadable-model", "This is not a gloss model. Train it again.") from None
        self._translator = Translator(stored)

    def translate(self, sources: Sequence[str], target: Target) -> list[str]:
        """The model's own output, unchecked; empty where it has none."""
        chosen = map(self.notes.rankings[target].best, self.candidates(sources, target))
        return [candidate.output if candidate else "" for candidate in chosen]

    def candidates(self, sources: Sequence[str], target: Target) -> list[list[Candidate]]:
        folded = [source_for(target, source) for source in sources]
        found = self._translator.candidates(folded, target, _BEAM, self.notes.longest_target + 1)
        back: Target = "text" if target == "gloss" else "gloss"
        back_tag = WORDS if back == "text" and self.notes.punctuated else back
        result = []
        for source, options in zip(folded, found, strict=True):
            options = [option for option in options if self._is_possible(option.text, target)]
            returns = self._translator.score(
                [source_for(back, option.text) for option in options], [source] * len(options), back_tag
            )
            result.append(
                [
                    Candidate(
                        self._unfold(option.text, target),
                        option.log_probability,
                        returned.log_probability,
                        returned.log_probability / returned.pieces,
                    )
                    for option, returned in zip(options, returns, strict=True)
                ]
            )
        return result

    def _is_possible(self, output: str, target: Target) -> bool:
        """Pieces can join into a gloss that the corpus never had: an invented sign."""
        names = output.split()
        return bool(names) and (target == "text" or all(name in self.notes.glosses for name in names))

    def _unfold(self, output: str, target: Target) -> str:
        if target == "text":
            return unfold_text(output, self.notes.words)
        return " ".join(self.notes.glosses[name] for name in output.split())
