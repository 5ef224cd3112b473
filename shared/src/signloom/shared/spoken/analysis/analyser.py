"""Gives each word of a sentence its reading, from left to right: the first rule that fits wins."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import chain, repeat

from signloom.shared.languages import language_data
from signloom.shared.languages.schemas import Formats, Readings
from signloom.shared.spoken.analysis.number_words import join_number_words, number_value
from signloom.shared.spoken.analysis.patterns import (
    ANY,
    Endings,
    Features,
    PatternReader,
    Rule,
    RuleTable,
    first_fitting,
    parse_reading,
)
from signloom.shared.spoken.analysis.sentence import AnalysedSentence, mark_sentence, negates, plain_clauses
from signloom.shared.spoken.folding import lookup_key
from signloom.shared.spoken.morphology import LONGEST_WORD, REMEMBERED_FORMS, WordForm, morphology
from signloom.shared.spoken.scanning.scanner import scanner
from signloom.shared.spoken.tagger import tagger
from signloom.shared.spoken.word import UNREAD, VERBS, Reading, Tag, Word

_START, _END = frozenset([ANY, "^", ","]), frozenset([ANY, "$", ","])
_OTHER_KINDS = {
    "punctuation": frozenset([ANY, ","]),
    "symbol": frozenset([ANY, ","]),
    "number": frozenset([ANY, "#", "NUM"]),
    "letters": frozenset([ANY, "?name", "PROPN"]),
}
_CLOSED = frozenset(["ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "PART", "PRON", "SCONJ"])
_JOINED = Reading(flags=frozenset(["joined"]))


@dataclass(frozen=True, slots=True)
class _KnownForm:
    """What is known of a written form before its context is."""

    key: str
    form: WordForm
    noun: WordForm  # differs where nouns have a capital that this word's place hides
    features: Features
    rules: tuple[Rule, ...]


class Analyser:
    def __init__(self, spoken: str) -> None:
        self.spoken = spoken
        self.morphology = morphology(spoken)
        self._formats = language_data(spoken, Formats)
        data = language_data(spoken, Readings)
        patterns = PatternReader(data.classes)
        self.word_class = patterns.word_class
        self._readings = {pattern: parse_reading(text) for pattern, (text, _) in data.readings.items()}
        self._table = RuleTable(patterns, self._readings)
        self._rules_for = lru_cache(REMEMBERED_FORMS)(self._table.rules_for)
        self._endings = Endings(chain(*data.classes.values(), self._readings))
        self._closed_words = {
            atom
            for pattern, reading in self._readings.items()
            if reading.pos in _CLOSED
            for group in self._table.targets[pattern].wanted
            for atom in group
        }
        self._known_form = lru_cache(REMEMBERED_FORMS)(self._describe)
        self._flags = {flag for reading in self._readings.values() for flag in reading.flags}

    def analyse(self, words: Sequence[Word], tags: Iterable[str] | None = None) -> AnalysedSentence:
        """Sets each word's tag, lemma and reading. `tags` are parts of speech that overrule the tagger's."""
        if model := tagger(self.spoken):
            for word, tag in zip(words, model.tag(words), strict=True):
                word.tag = tag
        cased = _case_is_telling(words)
        forms: list[_KnownForm | None] = []
        features = [_START]
        initial = True
        for word, pos in zip(words, tags or repeat(""), strict=False):
            if word.kind == "word":
                tag = word.tag._replace(pos=pos) if pos else word.tag
                # Cut short, so that what is remembered stays small. Such a word is only ever spelled.
                written = self._known_form(
                    word.text[: LONGEST_WORD + 1], initial, cased, word.hyphenated, tag
                )
                word.key = written.key
                forms.append(written)
                features.append(written.features)
                initial = False
            else:
                word.key = word.lemma = word.lemma_key = word.text.casefold()
                forms.append(None)
                features.append(_OTHER_KINDS[word.kind])
                if word.kind == "letters" and word.key in self._formats.clock_words:
                    features[-1] |= {"?time"}  # as "pm"
                elif ":" in word.text:
                    features[-1] |= {"?time" if word.kind == "number" else "?colon"}
                initial = word.text in "\n:–—-(" or (initial and word.kind != "number")
        features.append(_END)

        joined_until = 0
        for position, (word, found) in enumerate(zip(words, forms, strict=True), 1):
            if found is None:
                continue
            reading = _JOINED if position < joined_until else UNREAD
            if reading is UNREAD and (rule := first_fitting(found.rules, features, position)):
                reading, joined_until = self._readings[rule.pattern], position + rule.length
                word.rules = (rule.pattern,)
            word.reading = reading
            form = found.noun if reading.pos == "NOUN" else found.form
            word.lemma = form.verb if form.verb and reading.pos in VERBS else form.lemma
            word.lemma_key = _lemma_key(word.lemma)
            if reading.pos == "NOUN" and form.plural and "singular" not in reading.flags:
                word.reading = reading = _with_flag(reading, "plural")
            if reading is not UNREAD:
                features[position] |= _marks(reading)
        join_number_words(words, self.spoken)
        if "particle" in self._flags:
            self._rejoin_particles(words)
        if "awaits" in self._flags and any("+awaits" in found for found in features):
            _keep_negations(words)
        return mark_sentence(words, features, self._formats, self.word_class("negation_particle"))

    def _describe(self, text: str, initial: bool, cased: bool, hyphenated: bool, tag: Tag) -> _KnownForm:
        key, lower = lookup_key(text), text.lower()
        features = {ANY, key, ":" + tag.pos, ":" + tag.form, *(["?hyphenated"] if hyphenated else [])}
        if len(text) > LONGEST_WORD:
            bare = WordForm(text, None, False, False)
            return _KnownForm(key, bare, bare, frozenset(features), ())
        form = noun = self.morphology.form(lower)
        capital = text[0].isupper()
        marked = capital and cased and not initial and not (text.isupper() and len(text) > 3)
        if capital or not cased:
            features.add("?capital" if cased else "?uncased")
        if self._formats.capitalises_nouns:
            noun = self.morphology.form(text.capitalize())
            if marked or (not form.known and (noun.known or capital)):
                features.add("?noun")
                form = noun
            elif noun.known:
                features.add("?also-noun")
        elif key not in self._closed_words:
            unknown = capital and not form.known and (cased or self.morphology.lookup(text.capitalize()))
            if marked or unknown:
                features.add("?name")
        if cased and text.isupper() and 1 < len(text) <= 3:
            features.add("?acronym")
        if marked and len(text) == 1:
            features.add("?letter")
        features.add("=" + _lemma_key(form.lemma))
        if form.verb:
            features |= {"?verb", "=" + _lemma_key(form.verb)}
            if form.verb == lower:
                features.add("?infinitive")
            if form.verb == form.lemma:
                features.add("?surely-verb")
            if form.verb.startswith(lower[:-1]):
                features.add("?one-letter-ending")
        if form.lemma.lower() != lower:
            features.add("?inflected")
        if not form.known:
            features.add("?unknown")
        if form.plural:
            features.add("?plural")
        if number_value(lower, self.spoken) is not None:
            features.add("?number")
        features |= self._endings.of(key)
        frozen = frozenset(features)
        return _KnownForm(key, form, noun, frozen, self._rules_for(frozen & self._table.tested))

    def _rejoin_particles(self, words: Sequence[Word]) -> None:
        """In "mach das Licht an" the verb is "anmachen", and must never be signed as "machen"."""
        verbs: list[Word] = []
        for word in words:
            if word.has("particle"):
                for verb in reversed(verbs):
                    whole = word.text.lower() + (self.morphology.form(verb.text.lower()).verb or "")
                    if self.morphology.lookup(whole):
                        verb.lemma, verb.lemma_key = whole, lookup_key(whole)
                        verb.reading = Reading("VERB", verb.reading.flags - {"omit"})
                        word.reading = _with_flag(word.reading, "omit")
                        break
                verbs = []
            elif word.reading.pos == "VERB" and not word.has("participle"):
                verbs = [*verbs[-2:], word]


analyser = cache(Analyser)
_lemma_key = lru_cache(REMEMBERED_FORMS)(lookup_key)


def analyse_text(text: str, spoken: str) -> list[AnalysedSentence]:
    return [analyser(spoken).analyse(words) for words in scanner(spoken).sentences(text)]


def _keep_negations(words: Sequence[Word]) -> None:
    """French "ne" leaves negating to a later word. Where that proves to be no negation, "ne" does it."""
    for clause in plain_clauses(words):
        for position in clause:
            word = words[position]
            if word.has("awaits") and not any(map(negates, words[position : clause.stop])):
                word.reading = Reading("ADV", frozenset(["negation"]), word.reading.names)


@cache
def _marks(reading: Reading) -> Features:
    """What later rules can see of a reading."""
    return frozenset([*(f"+{flag}" for flag in reading.flags), *([reading.pos] if reading.pos else [])])


@cache
def _with_flag(reading: Reading, flag: str) -> Reading:
    return replace(reading, flags=reading.flags | {flag})


def _case_is_telling(words: Sequence[Word]) -> bool:
    """Capitals mark names and nouns, but not in a sentence that is all in one case."""
    long_words = [word.text for word in words if word.kind == "word" and len(word.text) > 3]
    if all(word.text.islower() for word in words if word.kind == "word"):
        return False
    return not long_words or not all(map(str.isupper, long_words))
