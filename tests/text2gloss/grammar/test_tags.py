import pytest

from signloom.shared.languages import codes
from signloom.shared.spoken.analysis.analyser import analyse_text
from signloom.text2gloss.grammar.tags import grammar_tagger


@pytest.mark.parametrize("spoken", codes("spoken"))
def test_every_rule_tags_its_example_so_none_is_hidden_by_an_earlier_one(spoken):
    tagger, unused = grammar_tagger(spoken), []
    for table in tagger.data.rules.values():
        for pattern, (_, example) in table.items():
            fitted = [
                rule.pattern for one in analyse_text(example, spoken) for _, rule, _ in tagger.matches(one)
            ]
            if pattern not in fitted:
                unused.append(f"{pattern} on {example!r}, which has: {fitted}")
    assert not unused, "\n".join(unused)
