"""Uses of each word in context, with the meaning that an annotation, a translation or the table gives."""

import random
from collections import defaultdict
from typing import NamedTuple

from corpora import analysed, semcor
from inventory import UNNAMED
from wordnets import sense_keys, synsets, word_senses

from signloom.shared.spoken.analysis.analyser import analyse_text
from signloom.shared.spoken.morphology import morphology
from signloom.text2gloss.senses.context import part_of_speech, word_class
from signloom.text2gloss.senses.model import LITERAL
from signloom.text2gloss.senses.sentence import SentenceSenses

_SEMCOR = 0.3  # old written prose counts for less than everyday sentences
_GUESSED = 0.4  # a use that nothing labels is probably of its class's usual meaning
_EXAMPLE = 3
_MOST = 1500  # of one word from one corpus


class Use(NamedTuple):
    meaning: int
    word_class: str
    features: list[str]
    vectors: object
    weight: float  # in learning what the context tells
    frequency: float  # in learning how common the meaning is

    @property
    def is_guessed(self):
        return self.weight == _GUESSED


def uses(words, model, spoken):
    """By word, for those with several meanings. Outside the table, they settle which is usual."""
    collector = _Collector(words, model, spoken)
    if spoken == "en":
        collector.annotated()
    if spoken in ("en", "fr", "de"):
        collector.translated()
    collector.examples()
    for word, found in collector.found.items():
        if not words[word][0].name:
            _put_commonest_first(words[word], found)
    return collector.found


def _put_commonest_first(drafts, found):
    """In SemCor a "table" mostly holds figures, but a dictionary's sign is for the everyday one."""
    counts = [sum(draft.synsets.values()) / 4 for draft in drafts]
    for use in found:
        counts[use.meaning] += 0 if use.is_guessed else use.frequency
    order = sorted(range(len(drafts)), key=lambda position: -counts[position])
    drafts[:] = [drafts[position] for position in order]
    found[:] = [use._replace(meaning=order.index(use.meaning)) for use in found]


class _Collector:
    def __init__(self, words, model, spoken):
        self._words, self._model, self._spoken = words, model, spoken
        self.found = defaultdict(list)
        self._others = defaultdict(list)  # contexts of any word, by class

    def annotated(self):
        for sentences, (_, keys) in zip(analysed("semcor"), semcor(), strict=True):
            for name, span, words, senses in self._ambiguous(sentences):
                key = keys.get(words[span.start].start)
                if key in sense_keys() and key[0] == name and len(self.found[name]) < _MOST:
                    meant = [sense_keys()[key][0] in draft.synsets for draft in self._words[name]]
                    if any(meant):
                        self._add(name, meant.index(True), span, words, senses, _SEMCOR)

    def translated(self):
        other = {"en": "fr", "fr": "en"}.get(self._spoken)
        texts = analysed(self._spoken)
        translations = self._translations(other)
        for sentences, parallel in zip(texts, analysed(other) if other else [[]] * len(texts), strict=True):
            said = {key for words in parallel for word in words for key in (word.key, word.lemma_key)}
            for name, span, words, senses in self._ambiguous(sentences):
                drafts, kind = self._words[name], word_class(part_of_speech(words[span.start]))
                usual = _usual_for(drafts, kind)
                meant = [
                    position
                    for position, draft in enumerate(drafts)
                    if not said.isdisjoint(translations[draft])
                    and (draft.name or any(synset[-1] == kind for synset in draft.synsets))
                ]
                if len(meant) == 1:
                    self._add(name, meant[0], span, words, senses, 1)
                elif not meant and usual is not None and " " not in name:
                    self._add(name, usual, span, words, senses, _GUESSED)

    def examples(self):
        for name, drafts in self._words.items():
            if len(drafts) > 1 and drafts[0].name:
                for position, draft in enumerate(drafts):
                    for example in draft.examples:
                        sentences = [sentence.words for sentence in analyse_text(example, self._spoken)]
                        if found := list(self._ambiguous(sentences, name)):
                            self._add(name, position, *found[0][1:], _EXAMPLE, frequency=0.4)
                            if position:
                                self._add_collocation(name, self.found[name][-1])
                        else:
                            print(f"{name}: not found in '{example}'")
                    cues = [Use(position, "", [f"with {cue}"], [], _EXAMPLE, 0) for cue in draft.cues]
                    self.found[name] += cues
                self._add_any_contexts(name, drafts)

    def _add_collocation(self, name, example):
        """The noun or adjective next to an unusual meaning should tell it alone, as in "plage horaire"."""
        kinds = (">NOUN ", ">ADJ ", "<ADJ ") + (("<NOUN ",) if example.word_class in "av" else ())
        for feature in example.features:
            if feature.startswith(kinds):
                self.found[name].append(
                    example._replace(features=[feature], vectors=[], weight=1.5, frequency=0)
                )

    def _add_any_contexts(self, name, drafts):
        """So that what a few examples share with any sentence, such as an article, tells nothing."""
        for kind in {use.word_class for use in self.found[name]} - {""}:
            lacking = 30 - sum(use.word_class == kind for use in self.found[name])
            others, usual = self._others[kind], _usual_for(drafts, kind)
            if usual is not None and " " not in name:
                for use in random.Random(name).sample(others, min(max(lacking, 0), len(others))):
                    self.found[name].append(
                        use._replace(meaning=usual, vectors=[], weight=0.3, frequency=0.1)
                    )

    def _ambiguous(self, sentences, only=None):
        for words in sentences:
            senses = SentenceSenses(self._model, words)
            for position, word in enumerate(words):
                names = [(name, range(position, rest.stop)) for name, rest in senses.phrases_at(position)]
                in_idiom = names and self._words[names[0][0]][0].name != LITERAL
                if only and only in (word.key, word.lemma_key, morphology(self._spoken).form(word.key).verb):
                    names.append((only, range(position, position + 1)))
                elif word.kind == "word" and not (
                    in_idiom or word.has("omit") or word.reading.pos == "PROPN"
                ):
                    names.append((senses.headword(position), range(position, position + 1)))
                for name, span in names:
                    if len(self._words.get(name, ())) > 1 and only in (None, name):
                        yield name, span, words, senses

    def _add(self, name, meaning, span, words, senses, weight, frequency=None):
        kind = word_class(part_of_speech(words[span.start])) if len(span) == 1 else ""
        use = Use(meaning, kind, *senses.evidence(span), weight, weight if frequency is None else frequency)
        self.found[name].append(use)
        self._others[kind].append(use)

    def _translations(self, other):
        foreign = defaultdict(set)
        for word, senses in word_senses("fr").items() if other == "fr" else ():
            for synset in senses:
                foreign[synset].add(word)
        found = {}
        for drafts in self._words.values():
            for draft in drafts:
                if draft.name:
                    named = {draft.name} if other == "en" and draft.name not in UNNAMED else set()
                    found[draft] = draft.translations | named
                else:
                    words = (foreign[s] if other == "fr" else synsets()[s].words for s in draft.synsets)
                    found[draft] = set().union(*words)
        return found


def _usual_for(drafts, kind):
    """The position of the meaning that a word of this class has, if nothing says otherwise."""
    if drafts[0].name:
        return next((position for position, draft in enumerate(drafts) if kind in draft.classes), None)
    weights = [sum(w for synset, w in draft.synsets.items() if synset[-1] == kind) for draft in drafts]
    return weights.index(max(weights)) if any(weights) else None
