"""The installed model's glosses for a sentence, unless the sentence is far from what it was trained on."""

from functools import lru_cache
from typing import TYPE_CHECKING

from signloom.shared.spoken.analysis.number_words import number_value
from signloom.shared.spoken.folding import words
from signloom.shared.transformer.gloss_model.installed import installed_model

if TYPE_CHECKING:
    from signloom.shared.transformer.gloss_model.model import GlossModel


def propose(sentence: str, spoken: str, signed: str) -> list[str] | str:
    """The model's gloss names, or the reason why it should not be trusted with this sentence."""
    model = installed_model(spoken, signed)
    notes = model.notes
    number_words = _number_words(model, spoken)
    found = [word if word in notes.words else number_words.get(word, word) for word in words(sentence)]
    if not found:
        return "the sentence has no words"
    if len(found) > notes.longest_sentence:
        return (
            f"the sentence is longer than any that the model was trained on ({notes.longest_sentence} words)"
        )
    # The model would drop an unknown word or guess a sign for it, and could not say which.
    if unknown := next((word for word in found if word not in notes.words), None):
        return f"the model was not trained on the word '{unknown}'"
    best = notes.rankings["gloss"].best(model.candidates([" ".join(found)], "gloss")[0])
    if best is None or best.round_trip < notes.lowest_round_trip:
        return "the sentence is unlike those that the model was trained on"
    return best.output.split()


@lru_cache(maxsize=8)
def _number_words(model: "GlossModel", spoken: str) -> dict[str, str]:
    """The corpus's word for each whole number, as transcripts of speech have no digits."""
    found: dict[str, str] = {}
    for word, written in model.notes.words.items():
        if (value := number_value(written.lower(), spoken)) is not None:
            found.setdefault(str(value), word)
    return found
