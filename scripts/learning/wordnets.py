"""Princeton WordNet 3.0, and Wiktionary's words for its synsets in other languages."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cache

from corpora import NLTK, kept

from signloom.shared.spoken.folding import lookup_key

_FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
_WIKTIONARY = {"fr": "fra", "de": "deu"}


@dataclass
class Synset:
    id: str  # as "02870092-n"
    topic: int  # the number of its lexicographer's file, such as noun.food
    words: list[str]
    definition: str
    examples: list[str]
    # The relation's symbol and the other synset, then the numbers of the two words, or 0 for all of them.
    pointers: list[tuple[str, str, int, int]]

    def related(self, *symbols):
        return [other for symbol, other, _, _ in self.pointers if symbol in symbols]


@kept
def synsets():
    found = {}
    for pos, name in _FILES.items():
        for line in (NLTK / f"wordnet/data.{name}").read_text().splitlines():
            if not line.startswith(" "):
                head, _, gloss = line.partition(" | ")
                offset, topic, _, count, *rest = head.split()
                size = 2 * int(count, 16)
                words = [re.sub(r"\(\w+\)", "", word).replace("_", " ") for word in rest[:size:2]]
                starts = range(size + 1, size + 1 + 4 * int(rest[size]), 4)
                pointers = [_pointer(*rest[at : at + 4]) for at in starts]
                definition, examples = gloss.split('"')[0].strip("; "), re.findall(r'"([^"]+)"', gloss)
                found[f"{offset}-{pos}"] = Synset(
                    f"{offset}-{pos}", int(topic), words, definition, examples, pointers
                )
    return found


def _pointer(symbol, offset, pos, words):
    return symbol, f"{offset}-{pos.replace('s', 'a')}", int(words[:2], 16), int(words[2:], 16)


@kept
def sense_keys():
    """By (lemma, rest of the key): the synset, its rank among the word's senses, and its count in SemCor."""
    keys = {}
    for line in (NLTK / "wordnet/index.sense").read_text().splitlines():
        key, offset, rank, count = line.split()
        lemma, rest = key.split("%")
        keys[lemma, rest] = f"{offset}-{' nvara'[int(rest[0])]}", int(rank), int(count)
    return keys


@cache
def word_senses(spoken):
    """By word or phrase, each synset's count in SemCor. English synsets are in WordNet's order."""
    senses = defaultdict(dict)
    totals = defaultdict(int)
    for (lemma, _), (synset, _, count) in sorted(sense_keys().items(), key=lambda item: item[1][1]):
        totals[synset] += count
        if spoken == "en":
            senses[lemma.replace("_", " ")][synset] = count
    if spoken in _WIKTIONARY:
        for line in (
            (NLTK / f"extended_omw/wikt/wn-wikt-{_WIKTIONARY[spoken]}.tab").read_text().splitlines()[1:]
        ):
            synset, kind, word = line.split("\t")[:3]
            if kind.endswith(":lemma") and (synset := synset.replace("s", "a")) in totals:
                senses[lookup_key(word)][synset] = totals[synset]
    return dict(senses)


def verb_forms():
    """Each English verb form's infinitive. A form of two verbs, as "found" is, goes to the commoner."""
    irregular = defaultdict(list)
    for line in (NLTK / "wordnet/verb.exc").read_text().splitlines():
        form, *verbs = line.split()
        for verb in verbs:
            irregular[verb].append(form)
    counts = {
        word: sum(count for synset, count in senses.items() if synset[-1] == "v")
        for word, senses in word_senses("en").items()
        if word.isalpha() and any(synset[-1] == "v" for synset in senses)
    }
    forms = {}
    for verb in sorted(counts, key=counts.get):
        stem = re.sub("(?<![eoy])e$", "", verb)
        third = re.sub("(?<=[^aeiou])y$", "ie", verb) + ("es" if re.search("(sh|ch|[sxzo])$", verb) else "s")
        regular = {"ing": stem + "ing", "ed": verb.removesuffix("e") + "ed"}
        regular = [
            form for ending, form in regular.items() if verb + verb[-1] + ending not in irregular[verb]
        ]
        is_irregular = any(not form.endswith(("ing", "ed", "s")) for form in irregular[verb])
        made = [form for form in regular if not (is_irregular and form in counts)]  # "seed" is not of "see"
        forms |= dict.fromkeys([verb, third, *made, *irregular[verb]], verb)
    return forms
