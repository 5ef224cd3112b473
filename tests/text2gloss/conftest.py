import numpy as np
import pytest

from signloom.shared.contracts.credit import Credit
from signloom.shared.contracts.glosses import TextRequest
from signloom.shared.contracts.sigml import SigmlRequest
from signloom.shared.contracts.signing import GlossRequest
from signloom.shared.signs.lexicon.entry import Entry
from signloom.shared.signs.lexicon.pack import write_pack
from signloom.shared.signs.library import installed as library_module
from signloom.shared.signs.motion.signer import REST
from signloom.text2gloss.parsing.spacy_parser import installed_spacy_model
from signloom.text2gloss.service import gloss_to_sigml, text_to_gloss

# Sign languages with no shipped lexicon where there is one, so that tests see only the signs they add.
SIGNED = {"de": "gsg", "fr": "fsl", "it": "ise", "en": "bfi", "nl": "dse", "el": "gss"}


@pytest.fixture
def glossing():
    def run(text, spoken, signed=None, **options):
        if options.get("glosser") == "rules" and spoken in ("de", "fr", "it", "en"):
            pytest.importorskip("spacy")
            if not installed_spacy_model(spoken):
                pytest.skip(f"no spaCy model for {spoken}: see scripts/install-spacy-models")
        return text_to_gloss(
            TextRequest(text=text, spoken=spoken, signed=signed or SIGNED[spoken], **options)
        )

    return run


@pytest.fixture
def glosses(glossing):
    def run(*arguments, **options):
        return [gloss for sentence in glossing(*arguments, **options).sentences for gloss in sentence.glosses]

    return run


@pytest.fixture
def gloss_line(glosses):
    """The glosses as one line: a lexicon's signs in capitals, what is spelled in small letters."""

    def run(*arguments, **options):
        found = glosses(*arguments, **options)
        return " ".join(gloss.gloss if gloss.entry else gloss.gloss.lower() for gloss in found)

    return run


@pytest.fixture
def signs_for(home):
    """signs_for("fr", "chat", ("or", {"sense": "métal"})) installs the sign language "xts", and names it."""

    def install(spoken, *signs):
        entries = []
        for number, sign in enumerate(signs):
            keyword, fields = (sign, {}) if isinstance(sign, str) else sign
            fields = {"gloss": keyword.upper().replace(" ", "-"), **fields}
            credit = Credit("tests", "MIT")
            entries.append(
                Entry(str(number), signed="xts", keywords={spoken: (keyword,)}, credit=credit, **fields)
            )
        write_pack(home / "lexicons" / "test.pack", [(entry, np.stack([REST] * 2)) for entry in entries])
        return "xts"

    return install


@pytest.fixture(autouse=True)
def without_small_samples(monkeypatch):
    """Glossing is tested on the recorded, HamNoSys and ASL lexicons: the other packs are random samples."""
    packs = [pack for pack in library_module._pack_files() if pack.name in ("lsf", "signpuddle-ase")]
    monkeypatch.setattr(library_module, "_pack_files", lambda: packs)


@pytest.fixture
def sigml_of():
    def write(**fields):
        glossing = text_to_gloss(TextRequest(**fields))
        return gloss_to_sigml(SigmlRequest(request=GlossRequest(**dict(glossing)), text=fields["text"]))

    return write
