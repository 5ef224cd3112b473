import gzip
from random import Random

import pytest
from click.testing import CliRunner

from signloom.gloss2pose.commands.add import add
from signloom.gloss2pose.commands.manage import export
from signloom.gloss2pose.importing.installing import open_pack
from signloom.gloss2pose.importing.signwriting import ranking, records
from signloom.shared.core.errors import InvalidInputError
from signloom.shared.signs.library.installed import library

# An index finger that moves forward, the same turned a little, and a fist that moves down.
POINT, TURNED = "M510x530S10040495x500S26500495x480", "M510x530S10041495x500S26500495x480"
FIST = "M510x530S20300495x480S22a04495x500"


def spml(*entries):
    body = "".join(
        f'<entry id="{number}" usr="192.0.2.1">{"".join(f"<term>{term}</term>" for term in terms)}</entry>'
        for number, terms in enumerate(entries, 1)
    )
    return f'<?xml version="1.0"?><!DOCTYPE spml SYSTEM "spml_1.6.dtd"><spml>{body}</spml>'.encode()


def run(command, *arguments):
    return CliRunner().invoke(command, list(map(str, arguments)), catch_exceptions=False).output


def imported(path, data, *options):
    path.write_bytes(data)
    return run(add, path, "--name", "mine", *(options or ["--signed", "nzs"]))


def written(word, signed="nzs"):
    return [sign.entry.signwriting for sign in library().lexicon(signed).by_keyword("en").get(word, ())]


@pytest.mark.parametrize(("name", "encode"), [("a.spml", bytes), ("A.SPML.gz", gzip.compress)])
def test_spml_gives_its_single_signs_and_the_reason_for_each_other(tmp_path, name, encode):
    data = spml(
        [POINT, "go"],
        [f"{POINT} {FIST}", "go home"],
        ["word"],
        ["M500x500S10040495", "cut"],
        [POINT, "leave"],
    )
    output = imported(tmp_path / name, encode(data))
    assert "1 compiled, 3 skipped" in output
    assert "entry 2 (go home): This sign cannot be realised" in output
    pack = open_pack("mine")
    [entry] = pack.entries
    assert (entry.gloss, entry.keywords, entry.via) == ("GO", {"en": ("go", "leave")}, "notation")
    assert entry.hamnosys
    assert len(pack.motion(0)) > 5
    assert "192.0.2" not in repr(entry)


def test_a_table_may_give_each_sign_its_language(tmp_path):
    imported(
        tmp_path / "a.csv", f"Signed;Word;FSW\nnzs;go;{POINT}\nasf;go;{POINT}\n".encode(), "--licence", "CC0"
    )
    assert written("go") == written("go", "asf") == [POINT]


def test_the_variant_that_agrees_with_others_comes_first_for_each_word(tmp_path):
    imported(
        tmp_path / "a.spml", spml([FIST, "can", "go"], [POINT, "go"], [TURNED, "go"], [POINT, "you", "can"])
    )
    assert (written("go")[-1], written("can")[0]) == (FIST, FIST)


def test_signers_outweigh_agreement_and_corrections_outweigh_signers(tmp_path, monkeypatch):
    data = spml([FIST, "go", "not"], [POINT, "go"], [TURNED, "go"])
    imported(tmp_path / "a.spml", data)
    keys = {entry.signwriting: entry.id[-8:] for entry in open_pack("mine").entries}
    monkeypatch.setattr(ranking, "CHOICES", tmp_path)
    (tmp_path / "nzs-signers.csv").write_text(f"word,sign\ngo,{keys[FIST]}\nnot,00000000\n")
    imported(tmp_path / "a.spml", data)
    assert written("go")[0] == written("not")[0] == FIST
    (tmp_path / "nzs-corrections.csv").write_text(
        f"word,sign,hamnosys\ngo,{keys[TURNED]}\nnot,\nyou,{keys[POINT]},hamfist hamchin\n"
    )
    imported(tmp_path / "a.spml", data, "--signed", "nzs", "--replace")
    assert (written("go")[:2], written("not"), written("you")) == ([TURNED, FIST], [], [POINT])
    assert library().lexicon("nzs").by_gloss["you"][0].entry.hamnosys == "\ue000\ue04d"


def test_an_export_keeps_the_signwriting_and_the_order_of_each_word(tmp_path):
    imported(
        tmp_path / "a.spml", spml([FIST, "can", "go"], [POINT, "go"], [TURNED, "go"], [POINT, "you", "can"])
    )
    before = written("go"), written("can")
    run(export, "mine", tmp_path / "out")
    run(add, tmp_path / "out", "--name", "mine")
    assert (written("go"), written("can")) == before


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no element found"),
        (b"<html></html>", "it holds <html>"),
        (b'<!DOCTYPE spml [<!ENTITY a "b">]><spml>&a;</spml>', "EntitiesForbidden"),
        (spml(*[[POINT, "go"]] * 500), "larger than"),
    ],
)
def test_what_is_not_spml_is_named(tmp_path, monkeypatch, data, cause):
    monkeypatch.setattr(records, "MAX_SPML_BYTES", 1000)
    with pytest.raises(InvalidInputError, match=f"a.spml is not valid SPML.*{cause}"):
        imported(tmp_path / "a.spml", data)


@pytest.mark.parametrize(("name", "encode"), [("a.spml", bytes), ("a.spml.gz", gzip.compress)])
def test_damaged_spml_is_read_or_refused(tmp_path, name, encode):
    whole, random, refused = encode(spml([POINT, "go"], [FIST, "can"])), Random(1), 0
    for _ in range(150):
        at = random.randrange(len(whole))
        (tmp_path / name).write_bytes(
            whole[:at] + random.randbytes(1) + whole[at + random.choice([1, 9, 999]) :]
        )
        try:
            assert len(records.read_spml(tmp_path / name)) <= 2
        except InvalidInputError:
            refused += 1
    assert refused > 50
