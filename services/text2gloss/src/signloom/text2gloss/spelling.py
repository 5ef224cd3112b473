"""What must be spelled, and what cannot be."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from signloom.shared.contracts.glosses import Gloss, Omission, Sentence
from signloom.shared.languages import language_with
from signloom.shared.languages.schemas import ManualAlphabet
from signloom.shared.signs.lexicon.lexicon import Lexicon
from signloom.shared.signs.spelling import spell_number
from signloom.shared.spoken.folding import lookup_key
from signloom.text2gloss.job import Glossed, GlossingJob

_VARIANT = re.compile(r"(?<=[^\W\d_])[\d_^*$].*")  # as in HAUS1A^


class GlossOrigin(NamedTuple):
    """What glosses stand for, where no glosser has just made them. `text` may be empty."""

    text: str
    spoken: str
    signed: str
    lexicon: Lexicon


def beyond_alphabet(gloss: Gloss, signed: str) -> bool:
    """Never where a language has no alphabet: its glosses still name the signs that it lacks."""
    plain = gloss.gloss.isascii() and gloss.gloss.isalpha()
    return gloss.step == "fingerspelling" and not plain and _beyond_alphabet(gloss.gloss, signed)


@lru_cache(maxsize=1024)
def _beyond_alphabet(word: str, signed: str) -> bool:
    return bool(language_with(signed, ManualAlphabet)) and not spell_number(word, signed)


def omitting(result: Glossed, lacks: Callable[[Gloss, str], bool], job: GlossingJob | GlossOrigin) -> Glossed:
    """Without the glosses that the language `lacks`. A sentence is never left without its negation."""
    sentence = result.sentence
    lost = [gloss for gloss in sentence.glosses if lacks(gloss, job.signed)]
    if not lost:
        return result
    if any(gloss.negation for gloss in lost):
        lost = sentence.glosses
    omitted = {
        gloss.span or gloss.gloss: Omission(text=_words(gloss, job), span=gloss.span, reason="no-sign")
        for gloss in lost
    }
    gone = set(map(id, lost))
    kept = [gloss for gloss in sentence.glosses if id(gloss) not in gone]
    return Glossed(with_glosses(sentence, kept), [*result.omitted, *omitted.values()])


def with_glosses(sentence: Sentence, glosses: list[Gloss]) -> Sentence:
    """With the glosses that a notation can write. It stays approved only if those are the same signs."""
    changes: dict[str, object] = {"glosses": glosses}
    before, after = ([(gloss.gloss, gloss.entry) for gloss in one] for one in (sentence.glosses, glosses))
    if sentence.source == "phrasebook" and before != after:
        changes |= {"source": "machine", "fallback": "This format cannot write every sign that was approved."}
    return sentence.model_copy(update=changes)


def spelled_instead(gloss: Gloss, job: GlossingJob | GlossOrigin) -> Gloss:
    """A lexicon's sign as one of its words in letters, since its gloss may be no word."""
    keywords = job.lexicon.by_id[gloss.entry or ""].entry.keywords.get(job.spoken, ())
    by_key = {lookup_key(keyword): keyword for keyword in keywords}
    name = _VARIANT.sub("", gloss.gloss)
    best = [name, name.replace("-", " "), _words(gloss, job), *keywords]
    word = next((by_key[key] for key in map(lookup_key, best) if key in by_key), name)
    letters = word.upper().replace(" ", "-")
    return gloss.model_copy(update={"gloss": letters, "step": "fingerspelling", "entry": None})


def _words(gloss: Gloss, job: GlossingJob | GlossOrigin) -> str:
    return job.text[slice(*gloss.span)] if gloss.span and job.text else gloss.gloss
