from xml.etree.ElementTree import fromstring

import pytest

from signloom.shared.contracts.credit import Credit
from signloom.shared.contracts.glosses import Gloss, Sentence, TextRequest
from signloom.shared.contracts.signwriting import SignWritingRequest
from signloom.shared.core.errors import NotInstalledError
from signloom.shared.signs.lexicon.entry import Entry
from signloom.shared.signs.lexicon.pack import write_pack
from signloom.shared.signs.motion.signer import resting
from signloom.shared.signs.notation.signwriting.symbols import read_symbols, split_signs
from signloom.text2gloss.service import text_to_gloss, text_to_signwriting
from signloom.text2gloss.signwriting.fsw import to_fsw

EAT, TWELVE, BIG_A = (f"M520x520{symbol}490x490" for symbol in ("S18510", "S10e00", "S1f520"))


@pytest.fixture
def install(home):
    def run(signed, spoken, **signs):
        credit, entries = Credit("Us", "CC0"), []
        for word, fsw in signs.items():
            via = "notation" if fsw else "recording"
            words = {spoken: (word.strip(),)}
            entries.append(Entry(word, word.strip().upper(), signed, words, credit, via, signwriting=fsw))
        write_pack(home / "lexicons" / "mine.pack", [(entry, resting(3)) for entry in entries])

    return run


def write(text, signed="bfi", spoken="en", **options):
    return text_to_signwriting(SignWritingRequest(text=text, spoken=spoken, signed=signed, **options))


def test_signs_spelling_numbers_and_punctuation(install):
    install("bfi", "en", eat=EAT, **{"#12": TWELVE})
    eat, twelve, figs, stop, again, question = write("Eat 12 figs. Eat?").fsw.split()
    assert (eat, twelve, again, stop[:6], question[:6]) == (EAT, TWELVE, EAT, "S38800", "S38900")
    assert len(read_symbols(figs)) >= 4
    glossing = text_to_gloss(TextRequest(text="Eat.", spoken="en", signed="bfi"))
    assert glossing.sentences[0].glosses[0].signwriting == EAT


def test_a_recording_gives_way_to_a_written_sign_or_else_is_spelled(install):
    install("bfi", "en", eat=None, fig=None, **{"eat ": EAT})
    eat, fig = write("Eat fig").glossing.sentences[0].glosses
    assert (eat.signwriting, fig.step, bool(fig.signwriting)) == (EAT, "fingerspelling", True)


def test_pointing_and_long_words_are_valid_signwriting(install):
    install("bfi", "en", eat=EAT)
    written = write("We eat. They eat your floccinaucinihilipilification.")
    assert not [each for each in written.glossing.omitted if each.reason == "no-sign"]
    places = [symbol.centre for sign in split_signs(written.fsw) for symbol in read_symbols(sign)]
    assert all(250 <= place.real < 750 and 250 <= -place.imag < 750 for place in places)
    assert written.fsw.count("S100") >= 2


def test_letters_come_from_the_lexicon_where_the_package_has_none_and_a_gap_is_listed(install):
    install("dse", "nl", eten=EAT, **{"#a": BIG_A})
    written = write("Aa eten. Bb eten.", "dse", "nl")
    assert written.fsw.count("S1f520") == 2
    assert [each.text for each in written.glossing.omitted] == ["Bb"]


def test_a_sign_for_several_letters_is_written_as_those_letters():
    assert len(read_symbols(write("Schq", "sgg", "de").fsw.split()[0])) == 4


def test_a_negation_that_only_the_head_shows_is_written():
    shaken = Gloss(gloss="EAT", signwriting=EAT, non_manual=["headshake"])
    assert to_fsw([Sentence(glosses=[shaken])]).startswith("M518x524S30122")


def test_without_signwriting_the_error_names_the_command():
    with pytest.raises(NotInstalledError, match="signloom lexicon add signpuddle --signed ase"):
        write("Hello", "ase")


def test_the_picture_draws_every_symbol_in_columns():
    written = write("Das Kind kommt nicht. " * 6, "sgg", "de", svg=True)
    svg = fromstring(written.svg)
    outlines = {f"#{group.get('id')}": group[1].get("d") for group in svg.iterfind(".//{*}g")}
    uses = svg.findall("{*}use")
    assert len(uses) == sum(len(read_symbols(sign)) for sign in written.fsw.split())
    assert all(outlines[use.get("href")] for use in uses)
    assert int(svg.get("height")) < 800
    assert int(svg.get("width")) > 200


def test_avatars_get_a_shipped_asl_sign_as_one_sign(sigml_of):
    sigml = sigml_of(text="Book", spoken="en", signed="ase")
    [sign] = fromstring(sigml.document)
    assert sign.get("gloss") == "BOOK"
    assert sign.find("hamnosys_manual/hamflathand") is not None
