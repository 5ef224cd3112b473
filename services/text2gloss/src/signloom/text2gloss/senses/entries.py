"""Which of a word's meanings a lexicon's entry has."""

import tomllib
from functools import cache
from math import log
from pathlib import Path
from typing import NamedTuple

import regex

from signloom.shared.signs.lexicon.entry import Entry
from signloom.shared.spoken.folding import lookup_key
from signloom.text2gloss.senses.context import word_class
from signloom.text2gloss.senses.model import Meanings, sense_model

_POSSIBLE = log(0.05)  # the share of a part of speech from which the usual meaning may be one
_USUAL_BONUS = 2.0  # what the topic of an entry's terms must outweigh, in log-odds


class EntryMeanings(NamedTuple):
    positions: frozenset[int]  # in `Meanings.each`
    is_labelled: bool  # or else they are only the likeliest


def entry_meanings(entry: Entry, meanings: Meanings, spoken: str) -> EntryMeanings:
    """From our table of signs, else from its label, its other keywords and its part of speech."""
    if listed := _sign_table().get((meanings.name, entry.id.rpartition("-")[2])):
        return EntryMeanings(_named(meanings, listed), True)
    if len(meanings.each) == 1:
        return EntryMeanings(frozenset([0]), False)
    label = label_words(entry.sense)
    terms = frozenset(map(lookup_key, entry.keywords.get(spoken, ()))) - {meanings.name}
    if named := _named(meanings, label) or _named(meanings, terms):
        return EntryMeanings(named, True)
    prior = meanings.priors.get(word_class(entry.part_of_speech)) if entry.part_of_speech else None
    if not prior or prior[0] > _POSSIBLE:
        prior = [_USUAL_BONUS] + [0.0] * (len(meanings.each) - 1)
    topical = meanings.topical(sense_model(spoken).vectors(sorted(label | terms)))
    scores = [base + more for base, more in zip(prior, topical, strict=True)]
    return EntryMeanings(frozenset([scores.index(max(scores))]), False)


@cache
def label_words(label: str | None) -> frozenset[str]:
    """Its words, and any WordNet identifiers in it."""
    return frozenset(regex.findall(r"\d{8}-[nvar]|\w{3,}", lookup_key(label or "")))


def _named(meanings: Meanings, labels: frozenset[str]) -> frozenset[int]:
    return frozenset(position for position, one in enumerate(meanings.each) if one.labels & labels)


@cache
def _sign_table() -> dict[tuple[str, str], frozenset[str]]:
    """The names of meanings, by word and the end of an entry's id."""
    table: dict[tuple[str, str], frozenset[str]] = {}
    for word, meanings in tomllib.loads(Path(__file__).with_name("signs.toml").read_text("utf-8")).items():
        for name, signs in meanings.items():
            for sign in signs.split():
                table[word, sign] = table.get((word, sign), frozenset()) | {name}
    return table
