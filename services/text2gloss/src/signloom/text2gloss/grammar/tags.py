"""Tags words by the rules in their language's `grammar.toml`: in each table, the first that fits wins."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import chain
from typing import TypeAlias

from signloom.shared.languages import language_data
from signloom.shared.languages.schemas import GrammarTag, Readings, SpokenGrammar
from signloom.shared.spoken.analysis.patterns import (
    Endings,
    Features,
    PatternReader,
    Rule,
    RuleTable,
    first_fitting,
)
from signloom.shared.spoken.analysis.sentence import AnalysedSentence
from signloom.shared.spoken.folding import lookup_key
from signloom.shared.spoken.morphology import LONGEST_WORD, REMEMBERED_FORMS, morphology

Tags: TypeAlias = frozenset[GrammarTag]

NO_TAGS: Tags = frozenset()
_QUESTION = "=in_question"


class GrammarTagger:
    def __init__(self, spoken: str) -> None:
        self.data = data = language_data(spoken, SpokenGrammar)
        self._form = morphology(spoken).form
        self._probes = [(name, *probe.split(">")) for name, probes in data.forms.items() for probe in probes]
        classes = language_data(spoken, Readings).classes | data.classes | {"question": (_QUESTION,)}
        patterns = PatternReader(classes | {name: (f"={name}",) for name in data.forms})
        self._tables = [
            (RuleTable(patterns, table), {pattern: frozenset(tags) for pattern, (tags, _) in table.items()})
            for table in data.rules.values()
        ]
        self._tested = frozenset().union(*(table.tested for table, _ in self._tables))
        self._endings = Endings(chain(*classes.values(), *data.rules.values()))
        self._form_features = lru_cache(REMEMBERED_FORMS)(self._describe)
        self._tables_for = lru_cache(REMEMBERED_FORMS)(self._find_rules)

    def tags(self, sentence: AnalysedSentence) -> list[Tags]:
        found = [NO_TAGS] * len(sentence.words)
        for position, _, tags in self.matches(sentence):
            found[position] |= tags
        return found

    def matches(self, sentence: AnalysedSentence) -> Iterator[tuple[int, Rule, Tags]]:
        """The position of each word that a rule fits, with that rule and its tags."""
        features, asked = list(sentence.features), sentence.type.endswith("question")
        for position, word in enumerate(sentence.words, 1):
            if word.kind == "word":
                reading = word.reading
                # Italian "mangio" and "sono" stand for "io".
                pronoun = reading.subject or (
                    reading.names[0] if reading.names and reading.pos == "PRON" else ""
                )
                features[position] |= self._form_features(word.text[:LONGEST_WORD].lower(), pronoun, asked)
        for position in range(1, len(features) - 1):
            for rules, tags in self._tables_for(features[position] & self._tested):
                if rule := first_fitting(rules, features, position):
                    yield position - 1, rule, tags[rule.pattern]

    def _describe(self, text: str, pronoun: str, asked: bool) -> Features:
        key, verb = lookup_key(text), self._form(text).verb
        features = {*self._endings.of(key)}
        # "tirerait" has the stem of the future, since "tireront" exists; "tirait" has not.
        for name, ending, other in self._probes if verb else ():
            sibling = text.removesuffix(ending) + other
            if text.endswith(ending) and sibling != verb and self._form(sibling).verb == verb:
                features.add(f"={name}")
        return frozenset([*features, f"={lookup_key(pronoun)}", *([_QUESTION] if asked else [])])

    def _find_rules(self, features: Features) -> list[tuple[tuple[Rule, ...], dict[str, Tags]]]:
        return [(rules, tags) for table, tags in self._tables if (rules := table.rules_for(features))]


grammar_tagger = cache(GrammarTagger)
