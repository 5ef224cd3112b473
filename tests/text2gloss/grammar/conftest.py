import pytest


@pytest.fixture
def line(glosses):
    """The glosses as a line. A sign that grammar added has a plus, and an agreeing verb its two places."""

    def name(gloss):
        moves = f"({gloss.agreement.start}>{gloss.agreement.end})" if gloss.agreement else ""
        return "+" * bool(gloss.shows) + gloss.gloss + moves

    return lambda *arguments, **options: " ".join(map(name, glosses(*arguments, **options)))
