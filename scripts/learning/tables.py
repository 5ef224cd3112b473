"""Reads the model-labelled tables in meanings/. A line is one meaning of a word or phrase:

    word: name marks | example; example | words of its topic

A word's first line is its usual meaning, which a sign has if nothing says otherwise. The name is an English
word for the meaning, "other" for what no sign should serve, or "literal" for a phrase that means just what
its words do. Marks are:

    v2          WordNet's second verb sense of an English word
    n v a r x   the meaning of a noun, verb, adjective, adverb or grammatical word, if nothing says otherwise
    =word       a true synonym, which may lend its sign; "=" is the name, and "=word.name" picks its meaning
    #word       a label that lexicons give to this meaning
    word        a translation, which tells the meaning in Tatoeba's pairs

An underscore stands for a space.
"""

import re
from dataclasses import dataclass, field
from pathlib import Path

from signloom.shared.spoken.folding import lookup_key
from signloom.shared.spoken.scanning.scanner import scanner


@dataclass(eq=False)
class Draft:
    """A meaning while it is being built."""

    name: str = ""
    synsets: dict[str, float] = field(default_factory=dict)  # with how common each is
    numbers: set[str] = field(default_factory=set)
    classes: set[str] = field(default_factory=set)
    synonyms: list[str] = field(default_factory=list)
    labels: set[str] = field(default_factory=set)
    translations: set[str] = field(default_factory=set)
    examples: list[str] = field(default_factory=list)
    cues: list[str] = field(default_factory=list)

    @property
    def synset(self):
        return max(self.synsets, key=self.synsets.get, default="")


def phrase_name(text, spoken):
    """As the scanner cuts it: "coup d'œil" is "coup de oeil"."""
    return " ".join(lookup_key(word.text) for word in scanner(spoken).words(text)) if " " in text else text


def table(spoken):
    words = {}
    for line in Path(__file__).with_name("meanings").joinpath(f"{spoken}.txt").read_text().splitlines():
        if line and line[0] != "#":
            word, _, rest = line.partition(": ")
            marks, examples, cues = (*rest.split("|"), "", "")[:3]
            name, *marks = (mark.replace("_", " ") for mark in lookup_key(marks).split())
            draft = Draft(name, examples=re.findall(r"[^;\s][^;]*", examples), cues=lookup_key(cues).split())
            for mark in marks:
                if mark[0] == "=":
                    draft.synonyms.append(mark[1:] or name)
                elif mark[0] == "#":
                    draft.labels.add(mark[1:])
                elif re.fullmatch(r"[nvarx]\d*", mark):
                    (draft.numbers if mark[1:] else draft.classes).add(mark)
                else:
                    draft.translations.add(mark)
            words.setdefault(phrase_name(lookup_key(word), spoken), []).append(draft)
    return words
