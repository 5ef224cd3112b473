import re

import pytest

from signloom.gloss2pose.importing.signwriting.ranking import read_choices
from signloom.shared.signs.lexicon.pack import Pack
from signloom.shared.signs.library.installed import SHIPPED, library
from signloom.shared.spoken.folding import lookup_key

PACKS = sorted(SHIPPED.glob("signpuddle-*.pack"))
ADDITIONS = Pack(SHIPPED / "additions-ase.pack")


@pytest.mark.parametrize("path", PACKS, ids=lambda path: path.stem)
def test_a_shipped_pack_holds_our_analysis_and_no_signwriting(path):
    pack = Pack(path)
    assert not re.search(rb"S\w{5}\d{3}x\d{3}", repr(pack.entries).encode() + path.read_bytes())
    assert sum(not entry.hamnosys for entry in pack.entries) < len(pack.entries) / 200
    assert all(entry.credit.licence == "CC BY-SA 3.0" for entry in pack.entries)
    assert all(len(pack.channels(at)) > 2 for at in range(0, len(pack.entries), 150))


def test_the_shipped_packs_are_small():
    assert len(PACKS) == 5
    assert sum(path.stat().st_size for path in PACKS) < 20e6


def test_every_correction_shows_in_the_shipped_asl():
    words = library().lexicon("ase").by_keyword("en")
    corrections = {choice.word: choice.key for choice in read_choices("ase", "corrections")}
    added = {entry.id for entry in ADDITIONS.entries}
    shown = {
        word: next(
            (sign.entry.id[-8:] for sign in words.get(lookup_key(word), ()) if sign.entry.id not in added), ""
        )
        for word in corrections
    }
    assert shown == corrections, "run scripts/build-notated-lexicons"
    assert all(corrections[word] for word in ("not", "no", "what", "where", "who", "why", "Monday"))


def test_no_letter_number_or_other_month_is_given_a_shipped_sign():
    words = library().lexicon("ase").by_keyword("en")
    assert not [word for word in words if len(word) == 1 or word.strip("#").isdigit()]
    assert not [sign for sign in words.get("march", ()) if "January" in sign.entry.keywords["en"]]


def test_lsf_borrows_only_where_it_has_no_sign_of_its_own():
    words = library().lexicon("fsl").by_keyword("fr")
    assert [sign.entry.signed for sign in (words["tisane"][0], words["table"][0])] == ["ssr", "fsl"]
    assert words["table"][0].entry.via == "recording"


def test_added_signs_fill_gaps_of_the_dictionary_and_say_who_wrote_them():
    words = library().lexicon("ase").by_keyword("en")
    added = ADDITIONS.entries
    assert {"SAD", "CHEST"} <= {entry.gloss for entry in added}
    for word in (word for entry in added for word in entry.keywords["en"]):
        assert ["model" in sign.entry.credit.source for sign in words[word]] == [True]
