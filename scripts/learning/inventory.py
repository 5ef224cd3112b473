"""The meanings of a language's words and phrases: the table's, and otherwise groups of WordNet senses."""

from collections import Counter, defaultdict

import numpy as np
from tables import Draft, phrase_name, table
from vectors import lemmas, synset_vector, unit, vocabulary, word_vectors
from wordnets import synsets, word_senses

from signloom.text2gloss.senses.model import LITERAL, VECTOR_SIZE

UNNAMED = ("other", LITERAL)
_CLOSE = {"en": 0.3, "fr": 0.2, "de": 0.2}  # the cosine from which two senses share a sign
_RARE = 0.08  # of a word's uses in one class: a rarer meaning is not told apart
_TRANSPARENT = 0.4  # the cosine from which a phrase keeps the meaning of its head
_PARTICLES = {"up", "out", "off", "down", "away", "over"}
_SMALL_WORDS = {"de", "à", "le", "la", "les", "en", "être", "un", "plus", "pas"}  # of French phrases
# WordNet topics.
_MOTION = 38
_PEOPLE_AND_THINGS = {5, 6, 14, 15, 18, 20, 27}  # a "hunter" is not "to hunt"


def inventory(spoken):
    """Each word's and phrase's meanings."""
    words = {}
    for word in word_senses(spoken):
        if " " not in word and (word in vocabulary(spoken) or spoken != "en"):
            words[word] = _grouped(word, spoken)
        elif " " in word and _is_opaque(word, spoken):
            words[phrase_name(word, spoken)] = [Draft(synsets=_weights(word, spoken))]
        elif spoken == "en" and _only_completes(word):
            words[word] = [Draft(synsets=_weights(word, spoken), synonyms=word.split()[:1])]
    for word, drafts in table(spoken).items():
        _place_senses(word, drafts, spoken)
        words[word] = drafts
    return words


def _weights(word, spoken):
    """How common each sense is, in uses. Other languages have only the counts of the synsets in English."""
    senses = word_senses(spoken).get(word, {})
    if spoken != "en":
        total = sum((count + 0.2) ** 0.5 for count in senses.values())
        return {synset: 3 * (count + 0.2) ** 0.5 / total for synset, count in senses.items()}
    numbers = _numbers(word)
    return {synset: 0.2 * count + 0.4 / int(numbers[synset][1:]) ** 2 for synset, count in senses.items()}


def _numbers(word):
    """As the table writes them: "v2"."""
    seen, numbers = Counter(), {}
    for synset in word_senses("en").get(word, ()):
        seen[synset[-1]] += 1
        numbers[synset] = f"{synset[-1]}{seen[synset[-1]]}"
    return numbers


def _grouped(word, spoken):
    weights = _weights(word, spoken)
    groups = []
    for synset in sorted(weights, key=weights.get, reverse=True):
        group = next((group for group in groups if _is_close(synset, group, word, spoken)), None)
        if not group:
            groups.append(group := Draft())
        group.synsets[synset] = weights[synset]
    totals = Counter()
    for synset, weight in weights.items():
        totals[synset[-1]] += weight
    common = [group for group in groups if any(w >= _RARE * totals[s[-1]] for s, w in group.synsets.items())]
    return common or groups[:1]


def _is_close(synset_id, group, word, spoken):
    synset = synsets()[synset_id]
    if not group.synsets.keys().isdisjoint(synset.related("+", "$", "&", "\\", "=", "@", "~", "^", "<")):
        return True
    first = synsets()[group.synset]
    if (
        word in lemmas(synset.definition)
        or synset.topic == first.topic
        or {*synset.words} & {*first.words} - {word}
    ):
        return True
    return synset_vector(synset_id, word) @ synset_vector(first.id, word) > _CLOSE[spoken]


def _is_opaque(phrase, spoken):
    """Whether it is made of common words, and keeps the meaning of none of them, as "hot dog"."""
    senses, known = word_senses(spoken)[phrase], vocabulary(spoken)
    synset = synsets()[max(senses, key=senses.get)]
    parts = phrase_name(phrase, spoken).split()
    if spoken == "en":
        content = _english_content(parts, synset) if phrase in synset.words else []
        broader = [word for other in synset.related("@") for word in synsets()[other].words]
        if {*content} & {*lemmas(" ".join([synset.definition, *broader])), *synset.words}:
            return False
    else:
        content = [part for part in parts if part not in _SMALL_WORDS]
        if len(content) < 2 or {parts[0], parts[-1]} & _SMALL_WORDS or synset.id[-1] not in "nv":
            return False
    return bool(content) and all(
        word in known and known[word][1] @ synset_vector(synset.id, word) < _TRANSPARENT for word in content
    )


def _english_content(parts, synset):
    """Nothing for a phrase that is too often just its words, as "live in" and "walk out" are."""
    content = [part for part in parts if len(part) > 2 and part in vocabulary("en")]
    if synset.id[-1] == "n":
        return content if content == parts else []
    if synset.id[-1] == "v" and len(parts) == 2:
        return (
            parts[:1]
            if parts[1] in _PARTICLES and vocabulary("en").get(parts[0], [0])[0] != _MOTION + 1
            else []
        )
    return content if len(parts) > 2 and len(content) > 1 and parts[0] != "be" else []


def _only_completes(phrase):
    """Whether "up" adds no direction, as in "clean up", so that the verb's sign says it all."""
    verb, _, particle = phrase.partition(" ")
    first = synsets()[next(iter(word_senses("en")[phrase]))]
    return particle == "up" and first.id[-1] == "v" and first.topic != _MOTION and verb in vocabulary("en")


def _place_senses(word, drafts, spoken):
    """Shares a word's WordNet senses among the table's meanings, by number, name, topic and class."""
    numbers = _numbers(word) if spoken == "en" else {}
    for synset, weight in _weights(word, spoken).items():
        names = {name.lower() for name in synsets()[synset].words} - {word if spoken == "en" else ""}
        best = max(_fit(synset, draft, word) for draft in drafts)
        tests = (
            [numbers.get(synset) in draft.numbers for draft in drafts],
            [not names.isdisjoint([draft.name, *draft.translations]) for draft in drafts],
            [synset[-1] in draft.classes and _fit(synset, draft, word) > best - 0.15 for draft in drafts],
            [0.4 < _fit(synset, draft, word) == best for draft in drafts],
            [synset[-1] in draft.classes for draft in drafts],
        )
        drafts[next((test.index(True) for test in tests if any(test)), 0)].synsets[synset] = weight
    for draft in drafts:
        if not draft.synsets and draft.name not in UNNAMED and (named := _weights(draft.name, "en")):
            wanted = [synset for synset in named if synset[-1] in draft.classes] or named
            draft.synsets[max(wanted, key=named.get)] = 0


def _fit(synset, draft, word):
    named = word_vectors().get(draft.name) if draft.name not in UNNAMED else None
    return 0 if named is None else named @ synset_vector(synset, word)


def meaning_vector(word, draft, spoken):
    if draft.name in UNNAMED:
        parts = []
    elif draft.name and draft.name != word and draft.name in word_vectors():
        parts = [word_vectors()[draft.name]]
    else:
        parts = [
            unit(
                sum((weight + 0.01) * synset_vector(s, word) for s, weight in draft.synsets.items())
                + np.zeros(VECTOR_SIZE)
            )
        ]
    cues = [vocabulary(spoken)[cue][1] for cue in draft.cues if cue in vocabulary(spoken)]
    return unit(sum(parts, np.zeros(VECTOR_SIZE)) + (unit(sum(cues)) if cues else 0))


class Lenders:
    """Finds the words whose signs may serve for a meaning."""

    def __init__(self, words, spoken):
        self._words, self._spoken = words, spoken
        # By synset, the words that mostly mean it.
        self._meaning_it = defaultdict(list)
        for word, drafts in words.items():
            for position, draft in enumerate(drafts):
                if draft.name not in UNNAMED and self._mostly(draft):
                    self._meaning_it[draft.synset].append((word, position, draft.synsets[draft.synset]))

    def of(self, word, draft):
        """Each as `model.Lender`, best first."""
        found = [(*self._named(synonym, word, draft), True) for synonym in draft.synonyms]
        if draft.name not in UNNAMED and self._mostly(draft):
            others = sorted(self._meaning_it[draft.synset], key=lambda other: -other[2])
            found += [(other, at, True) for other, at, _ in others if at == 0 and self._agree(word, other)][
                :4
            ]
            if self._spoken == "en":
                found += self._same_root(word, synsets()[draft.synset])
        return list(dict.fromkeys(found))

    def _agree(self, word, other):
        """Wiktionary's translations are loose, so outside English two words must share nearly every sense."""
        own, others = (word_senses(self._spoken).get(one, {}).keys() for one in (word, other))
        is_close = " " not in word and len(own & others) > 0.6 * len(own | others)
        return word != other and (self._spoken == "en" or is_close)

    def _mostly(self, draft):
        same_class = [weight for synset, weight in draft.synsets.items() if synset[-1] == draft.synset[-1]]
        return same_class and max(same_class) > 0.5 * sum(same_class)

    def _named(self, synonym, word, draft):
        other, _, name = synonym.partition(".")
        other = phrase_name(other, self._spoken)
        names = [one.name for one in self._words.get(other, ())]
        if name or (draft.name and draft.name in names):
            return other, names.index(name or draft.name)
        classes = draft.classes | {draft.synset[-1:]}
        fits = (
            position
            for position, one in enumerate(self._words.get(other, ()))
            if one.name not in UNNAMED and classes & {*one.classes, *(synset[-1] for synset in one.synsets)}
        )
        return other, next(fits, 0)

    def _same_root(self, word, synset):
        for symbol, other_id, source, target in synset.pointers:
            other = synsets()[other_id]
            if symbol in "+\\" and source and synset.words[source - 1] == word:
                root = other.words[target - 1]
                if root != word and not {synset.topic, other.topic} & _PEOPLE_AND_THINGS:
                    for position, draft in enumerate(self._words.get(root, ())):
                        same_class = [one for one in draft.synsets if one[-1] == other_id[-1]]
                        if (
                            other_id == max(same_class, key=draft.synsets.get, default="")
                            and draft.name not in UNNAMED
                        ):
                            yield root, position, False
