import hashlib
import io
import json
import tarfile
import zipfile
from urllib.parse import unquote_plus

import pytest
from click.testing import CliRunner

from signloom.gloss2pose.catalogue.names import NAMES
from signloom.gloss2pose.commands.add import add
from signloom.gloss2pose.importing import loading
from signloom.gloss2pose.importing.installing import open_pack, pack_path
from signloom.shared.contracts.credit import Credit
from signloom.shared.core.errors import SignloomError
from signloom.shared.signs.library.installed import library
from signloom.shared.signs.motion.pose_file import write_pose

HAMNOSYS = "hamflathand hamextfingeru hampalmd hamchest hammoveo"


def run(*arguments, typed=None):
    return CliRunner().invoke(add, [*arguments, "--jobs", "1"], input=typed, catch_exceptions=False).output


def fetch(name, *options):
    output = run(name, "--accept-terms", "--name", "fetched", *options)
    return {entry.id: entry for entry in open_pack("fetched").entries}, output


@pytest.fixture
def videos(site, studio, monkeypatch):
    """Every address under /video is a video, whose tracking is stood in for."""
    pytest.importorskip("mediapipe")
    monkeypatch.setattr(loading, "_track", lambda clip: studio.film())
    site.files["/video"] = lambda request: request.path
    return f"{site.url}/video"


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("typed", ["", "\n", "no\n"])
def test_nothing_is_fetched_until_the_terms_are_accepted(site, name, typed):
    with pytest.raises(SignloomError, match="--accept-terms"):
        run(name, typed=typed)
    assert not site.requests


@pytest.mark.parametrize("answer", [403, 404, "<html>Down for maintenance</html>"])
@pytest.mark.parametrize("name", NAMES)
def test_a_missing_index_is_one_clear_error_and_is_asked_for_again(site, videos, name, answer):
    for path in ("/index.php", "/graphql-api", "/concepts/concepts_eng.html", "/static/csv/sign_data.csv"):
        site.files[path] = answer
    for _ in range(2):
        with pytest.raises(SignloomError, match=r"HTTP 40[34]|not in the format"):
            fetch(name)
    assert len(site.requests) == 2
    assert not pack_path("fetched").exists()


def test_wrong_names_and_options_are_named():
    with pytest.raises(SignloomError, match="one of: sgg, ssr, slf"):
        run("signsuisse", "--signed", "bfi")
    with pytest.raises(SignloomError, match="its own labels and credits"):
        run("signsuisse", "--licence", "CC0")
    with pytest.raises(SignloomError, match="one of: dicta-sign"):
        run("signswiss")


def pose_name(uid):
    return f"ss{hashlib.md5(f'signsuisse{uid}isolated'.encode()).hexdigest()}.pose"


def test_signsuisse_from_a_cut_archive_with_unsafe_paths(site, studio, home, tmp_path):
    items = {
        "de": [(1, "BANK"), (2, "BANK"), (3, "NEIN,  DANKE"), (4, "LINK")],
        "fr": [(5, "GARE")],
        "it": [(6, "CASA")],
    }
    for language, rows in items.items():
        sitemap = [
            {"uid": str(uid), "name": name, "kategorie": "", "link": f"/g/{uid}"} for uid, name in rows
        ]
        site.files[f"/index.php?eID=sitemap&lang={language}&format=json"] = json.dumps(sitemap)
    pose, archive = write_pose(studio.film().points), io.BytesIO()
    names = [pose_name(1), f"./{pose_name(2)}", f"../../{pose_name(3)}", f"{tmp_path}/{pose_name(5)}"]
    with tarfile.open(fileobj=archive, mode="w") as tar:
        for name in [*names, f"a/{pose_name(6)}", "../../../escaped.pose", f"{tmp_path}/escaped.pose"]:
            member = tarfile.TarInfo(name)
            member.size = len(pose)
            tar.addfile(member, io.BytesIO(pose))
        link = tarfile.TarInfo(pose_name(4))
        link.type, link.linkname = tarfile.SYMTYPE, str(studio.save(tmp_path / "own.pose"))
        tar.addfile(link)
    site.files["/poses.tar"], site.cuts = archive.getvalue(), 1

    output = run("signsuisse", typed="y\n")

    found = {entry.id: entry for entry in open_pack("signsuisse").entries}
    assert "Swiss Federation of the Deaf" in output
    assert "Skipped LINK (4): The archive has no usable pose" in output
    assert {id_: (entry.signed, entry.keywords, entry.sense) for id_, entry in found.items()} == {
        "1": ("sgg", {"de": ("bank",)}, None),
        "2": ("sgg", {"de": ("bank",)}, None),
        "3": ("sgg", {"de": ("nein danke",)}, None),
        "5": ("ssr", {"fr": ("gare",)}, None),
        "6": ("slf", {"it": ("casa",)}, None),
    }
    assert found["5"].credit == Credit("SignSuisse, SGB-FSS", "© SGB-FSS, no open licence", f"{site.url}/g/5")
    assert [path.name for path in tmp_path.rglob("*.pose")] == ["own.pose"]
    assert not (home / "cache" / "downloads-1" / "signsuisse").exists()


def signdict_item(id_, text, video, licence="by-nc-sa/3.0/de", **more):
    current = video and {"videoUrl": video, "license": licence, "copyright": f"Author {id_}", "user": None}
    item = {"id": id_, "text": text, "description": "", "type": "word", "language": {"iso6393": "gsg"}}
    return item | {"currentVideo": current} | more


def serve_entries(site, items):
    def answer(request):
        return json.dumps({"data": {"search": items}}) if "{ search {" in unquote_plus(request.path) else 400

    site.files["/graphql-api"] = answer


def test_signdict_entries_and_licences(site, videos, tmp_path):
    train = signdict_item(1, "Zug", f"{videos}?1", description="Eisenbahn")
    serve_entries(
        site,
        [
            train,
            signdict_item(2, "Wunsch", None),
            signdict_item(3, "Der Zug kommt", videos, type="example"),
            signdict_item(4, "Haus", f"{videos}?4", "by-sa/4.0"),
            signdict_item(5, "Baum", videos, None),
            signdict_item(6, "Hund", videos, "by-nc-nd/3.0"),
            signdict_item(7, "\x1b[2JTür", tmp_path.as_uri()),
        ],
    )
    found, output = fetch("signdict")
    assert {entry.gloss: (entry.sense, entry.credit) for entry in found.values()} == {
        "ZUG": ("Eisenbahn", Credit("Author 1, SignDict", "CC BY-NC-SA 3.0 DE", f"{site.url}/entry/1")),
        "HAUS": (None, Credit("Author 4, SignDict", "CC BY-SA 4.0", f"{site.url}/entry/4")),
    }
    for reason in ("Baum: It has no licence", "forbids derivatives", "not on the web", "3 skipped"):
        assert reason in output
    assert "\x1b" not in output


def test_a_run_of_refusals_stops_and_later_runs_fetch_only_what_is_missing(site, videos):
    serve_entries(site, [signdict_item(n, f"Wort{n}", f"{videos}?{n}") for n in range(9)])
    site.files |= {f"/video?{n}": 403 for n in range(2, 9)}
    with pytest.raises(SignloomError, match="HTTP 403"):
        fetch("signdict")
    assert site.requests[-1][0] == "/video?6"
    for n in range(2, 8):
        del site.files[f"/video?{n}"]
    assert len(fetch("signdict")[0]) == 8
    del site.files["/video?8"]
    site.requests.clear()
    assert len(fetch("signdict")[0]) == 9
    assert site.requests == [("/video?8", None)]


@pytest.fixture
def concepts(site):
    def section(word, language, video, hamnosys):
        notation = f'<div class="hns">{hamnosys}</div>' if hamnosys else ""
        return (
            f'<div class="title-c">{word}</div><div class="title-l1">{language}&nbsp;</div><video>'
            f'<source src="./../{video}" type="video/webm"></video><div class="gloss">X1</div>{notation}'
        )

    links = (f'<a href="cs/cs_{number}.html"><img src="go.png"></a>' for number in (7, 8))
    site.files["/concepts/concepts_eng.html"] = "".join(links)
    site.files["/concepts/cs/cs_7.html"] = (
        section("school", "BSL", "bsl/7.webm", None)
        + section("Schule", "DGS", "na.webm", HAMNOSYS)
        + section("&eacute;cole", "LSF", "lsf/7.webm", HAMNOSYS)
        + section("σχολείο", "GSL", "gsl/7.webm", "hamchest")
    )
    site.files |= {"/concepts/bsl/7.webm": b"bsl", "/concepts/lsf/7.webm": b"lsf"}


def test_dicta_sign_from_notation(site, concepts):
    found, output = fetch("dicta-sign")
    assert {id_: (entry.via, entry.keywords) for id_, entry in found.items()} == {
        "gsg-7": ("notation", {"de": ("Schule",)}),
        "fsl-7": ("notation", {"fr": ("école",)}),
    }
    assert "SCHOOL (bfi-7): It has no HamNoSys" in output
    assert "concept 8: The publisher does not have it (HTTP 404)" in output
    assert not any(path.endswith(".webm") for path, _ in site.requests)
    assert "dicta-sign-fsl: 1 compiled" in run("dicta-sign", "--signed", "fsl", "--accept-terms")


def test_dicta_sign_from_videos_with_notation_for_the_rest(concepts, videos):
    found, _ = fetch("dicta-sign", "--videos")
    expected = {"bfi-7": "recording", "fsl-7": "recording", "gsg-7": "notation"}
    assert {id_: entry.via for id_, entry in found.items()} == expected


def test_sign_wordnet_keeps_only_words_that_translate_the_sign(site, videos):
    words = {
        "01-n": "Bank Geldinstitut Kasse",
        "02-n": "Bank Sitzbank",
        "03-n": "Kasse",
        "04-v": "laufen rennen",
        "05-n": "Läufer",
        "06-a": "schön",
    }
    lines = [f"{synset}\tdeu:lemma\t{word}\n" for synset, text in words.items() for word in text.split()]
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as files:
        files.writestr("extended_omw/wikt/wn-wikt-deu.tab", "# Wiktionary\tdeu\n" + "".join(lines))
        files.writestr("extended_omw/wikt/wn-wikt-eng.tab", "")
    signs = ["dgs.1,dgs,BANK1", "dgs.2,dgs,BANK2", "dgs.3,dgs,RENNEN1A", "dgs.4,dgs,GUESS", "dgs.5,gsg,NICE"]
    signs += ["bsl.1,bsl,DEAF-CLUB", "pjm.1,pjm,DOM"]
    links = ["dgs.1,omw.01-n,5", "dgs.2,omw.02-n,5", "dgs.3,omw.04-v,5", "dgs.3,omw.05-n,4"]
    links += ["dgs.4,omw.05-n,4", "dgs.5,omw.06-s,5", "bsl.1,custom.1,5"]
    site.files |= {
        "/words.zip": archive.getvalue(),
        "/static/csv/sign_data.csv": "sign_id_wordnet,language,gloss,video,links\n"
        + "".join(f"{sign}, {videos}?{sign[:5]},{site.url}/{sign[:5]}\n" for sign in signs),
        "/static/csv/synset_links_accepted.csv": "\n".join(["sign_id,synset_id,confidence", *links]),
        "/static/csv/custom_synsets.csv": "synset_id,words_english\ncustom.1,Deaf club\n",
    }
    found, output = fetch("sign-wordnet")
    assert {id_: (entry.keywords, entry.sense, entry.part_of_speech) for id_, entry in found.items()} == {
        "bsl-1": ({"en": ("Deaf club",)}, None, None),
        "dgs-1": ({"de": ("Bank", "Geldinstitut")}, "01-n", "NOUN"),
        "dgs-2": ({"de": ("Bank", "Sitzbank")}, "02-n", "NOUN"),
        "dgs-3": ({"de": ("rennen", "laufen")}, None, "VERB"),
        "dgs-5": ({"de": ("schön",)}, None, "ADJ"),
    }
    assert "GUESS (dgs.4): No word is sure" in output
    assert found["dgs-1"].credit.url == f"{site.url}/dgs.1"


def test_signpuddle_takes_the_place_of_the_shipped_sample_and_keeps_its_signwriting(site):
    sign = "M510x530S10040495x500S26500495x480"
    entries = f"<entry><term>{sign}</term><term>Zug_2</term></entry><entry><term>leer</term></entry>"
    site.files["/data/spml/sgn53.spml"] = f'<spml puddle="53">{entries}</spml>'
    output = run("signpuddle", "--signed", "gsg", "--accept-terms")
    assert "CC BY-SA 3.0" in output
    assert "signpuddle-gsg: 1 compiled, 1 skipped" in output
    [found] = library().lexicon("gsg").signs
    assert (found.entry.keywords, found.entry.signwriting) == ({"de": ("Zug",)}, sign)
    assert len(site.requests) == 1
