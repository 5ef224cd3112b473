import pytest

from signloom.shared.contracts.phrasebook import Row
from signloom.text2gloss.phrasebook.book import Phrasebook


@pytest.fixture
def approve():
    """approve({text: glosses}) adds rows, by default for French and LSF, and returns their phrasebook."""

    def add(rows, spoken="fr", signed="fsl", list_name="", **options):
        book = Phrasebook(spoken, signed)
        written = {text: Row(text=text, glosses=line, list_name=list_name) for text, line in rows.items()}
        book.add(written, **options)
        return book

    return add


@pytest.fixture
def approved(glossing):
    """The glosses of a text that the phrasebook covers whole, or else None."""

    def run(text, spoken="fr", signed="fsl", **options):
        sentences = glossing(text, spoken, signed, allow_empty=True, **options).sentences
        if not sentences or any(sentence.source != "phrasebook" for sentence in sentences):
            return None
        return " ".join(gloss.gloss for sentence in sentences for gloss in sentence.glosses)

    return run
