import re
from itertools import repeat

import pytest

from signloom.shared.languages import codes, language_data
from signloom.shared.languages.schemas import Readings
from signloom.shared.spoken.analysis.analyser import analyser
from signloom.shared.spoken.analysis.patterns import ANY, PatternReader, parse_reading
from signloom.shared.spoken.scanning.scanner import scanner
from signloom.shared.spoken.tagger import tagger


def words_of(example, spoken, pattern):
    """Where no tagger gives it, a rule finds the tag that it asks for on every word."""
    tag = re.search(":(GLOSS)" if tagger(spoken) else ":([A-Z]+)", pattern)
    for words in scanner(spoken).sentences(example):
        yield from analyser(spoken).analyse(words, tag and repeat(tag[1])).words


@pytest.mark.parametrize("spoken", codes("spoken"))
def test_every_rule_reads_its_example_so_none_is_hidden_by_an_earlier_one(spoken):
    data = language_data(spoken, Readings)
    unused = {}
    for pattern, (_, example) in data.readings.items():
        words = list(words_of(example, spoken, pattern))
        if not any(pattern in word.rules for word in words):
            unused[pattern] = [(word.text, *word.rules) for word in words] or "no example"
    assert unused == {}


@pytest.mark.parametrize("spoken", codes("spoken"))
def test_every_spoken_language_knows_its_negations_and_questions(spoken):
    data = language_data(spoken, Readings)
    reader = PatternReader(data.classes)
    assert all(map(reader.word_class, data.classes))
    assert {"negation", "denial", "ask", "condition"} <= {
        flag for reading, _ in data.readings.values() for flag in parse_reading(reading).flags
    }


@pytest.mark.parametrize(
    ("pattern", "sentence", "fits"),
    [
        ("a [x] b", "a x b", True),
        ("a [x] b", "b x a", False),
        ("@letter c* [x]", "b c c x", True),
        ("a ... [x]", "a b c x", True),
        ("a ... [x]", "a , c x", False),
        ("[x] !a|b", "x b", False),
        ("[x] @letter&!a", "x b", True),
    ],
)
def test_patterns(pattern, sentence, fits):
    features = [frozenset([ANY, word]) for word in sentence.split()]
    rule = PatternReader({"letter": ["a", "b"]}).rule(pattern)
    assert rule.fits(features, sentence.split().index("x")) == fits


@pytest.mark.parametrize(
    ("pattern", "reading", "fault"),
    [
        ("[x]", "ADV negaton", "negaton"),
        ("[x]", "NOUM", "NOUM"),
        *(
            (f"[x] {token}", "ADV", token)
            for token in ("?verbb", "NOUM", "+negaton", ":NOUM", "@absent", "a=b")
        ),
    ],
)
def test_an_unknown_token_is_refused(pattern, reading, fault):
    with pytest.raises(ValueError, match=re.escape(fault)):
        _ = PatternReader({}).rule(pattern), parse_reading(reading)
