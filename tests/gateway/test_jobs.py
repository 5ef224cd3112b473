"""Jobs, done as their users would from the README."""

import asyncio
import csv
import json
import subprocess
import sys
from pathlib import Path

import av
import httpx
import pytest
from defusedxml import ElementTree
from pose_format import Pose


def signloom(*arguments, status=0):
    done = subprocess.run(
        [Path(sys.executable).with_name("signloom"), *arguments], capture_output=True, text=True
    )
    assert done.returncode == status, done.stderr
    return done.stdout


def read_rows(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_a_web_team_points_a_sign_mt_client_at_the_gateway(one_process):
    sentence = "Où est la gare ?"

    async def type_sentence():
        origin = {"Origin": "https://translate.example"}
        async with httpx.AsyncClient(
            base_url=one_process.url, headers=origin, timeout=60, trust_env=False
        ) as app:

            def ask(text):
                return app.get(
                    "/spoken_text_to_signed_pose", params={"text": text, "spoken": "null", "signed": "fsl"}
                )

            for typed in range(1, len(sentence)):
                abandoned = asyncio.create_task(ask(sentence[:typed]))
                await asyncio.sleep(0.002)
                abandoned.cancel()
            return await ask(sentence), await ask("")

    answer, cleared = asyncio.run(type_sentence())
    assert answer.headers["signloom-coverage"] == "signed=2, spelled=0, missing=0"
    assert len(Pose.read(answer.content).body.data) > 50
    assert (cleared.status_code, bool(cleared.json()["message"])) == (422, True)
    assert (
        answer.headers["access-control-allow-origin"] == cleared.headers["access-control-allow-origin"] == "*"
    )
    assert "Traceback" not in one_process.log.read_text()


def test_a_transport_operator_imports_checks_and_renders(eval_data, tmp_path, monkeypatch):
    pytest.importorskip("mediapipe")
    monkeypatch.chdir(tmp_path)
    Path("clips").mkdir()
    # Any recording can stand in for the operator's own sign.
    Path("clips/IMG 001.webm").write_bytes((eval_data / "lsf-videos/jauvert/pont.webm").read_bytes())
    index = "Signes maison;;\r\n\r\nPath;Words;Glosses\r\nIMG 001.webm;quai;QUAI\r\n;;\r\n"
    Path("clips/index.csv").write_bytes(index.encode("cp1252"))
    Path("annonces.txt").write_bytes(
        "Le TER ne part pas du quai 2.\r\nLe TER est en retard.\r\n".encode("cp1252")
    )
    Path("termes.csv").write_bytes("Words\tGlosses\r\nTER\tTRAIN\r\n".encode("utf-16"))

    def missing(*options):
        return signloom("lexicon", "coverage", "annonces.txt", "--signed", "fsl", *options).upper().split()

    assert {"QUAI", "TER"} <= set(missing())
    signloom("lexicon", "add", "clips", "--signed", "fsl", "--source", "Réseau", "--licence", "CC BY 4.0")
    assert not {"QUAI", "TER"} & set(missing("--glossary", "termes.csv"))

    for output in ("annonces.json", "annonces.mp4"):
        signloom(
            "translate", "-i", "annonces.txt", "--signed", "fsl", "--glossary", "termes.csv", "-o", output
        )
    account = json.loads(Path("annonces.json").read_bytes())
    shown = [sign["gloss"] for sign in account["timeline"] if sign["via"] != "fingerspelling"]
    assert shown == ["TRAIN", "PARTIR", "NON", "QUAI", "2", "TRAIN", "RETARD"]
    assert "Réseau" in [credit["source"] for credit in account["credits"]]
    with av.open("annonces.mp4") as video:
        assert sum(packet.size > 0 for packet in video.demux()) * 40 == account["duration_ms"]


def test_an_avatar_team_fetches_glosses_and_sigml_for_a_long_document(one_process):
    paragraph = (
        "Das Kind geht nicht nach Hause. Wo ist der Arzt? Um 9:15 Uhr kommt <Anna> & bringt 3 Äpfel.\n\n"
    )
    request = {"text": paragraph * 500, "spoken": "de", "signed": "sgg"}
    glossed = one_process.client.post("/v1/text-to-gloss", json=request).raise_for_status().json()
    assert [sentence["type"] for sentence in glossed["sentences"]] == [
        "statement",
        "wh-question",
        "statement",
    ] * 500
    glosses = [gloss for sentence in glossed["sentences"] for gloss in sentence["glosses"]]
    negations = [gloss for gloss in glosses if gloss["negation"]]
    assert [request["text"][slice(*gloss["span"])] for gloss in negations] == ["nicht"] * 500
    assert all(
        gloss["entry"] and gloss["hamnosys"] and "headshake" in gloss["non_manual"] for gloss in negations
    )

    sigml = one_process.client.post(
        "/v1/text-to-gloss", json=request, headers={"Accept": "application/sigml+xml"}
    )
    assert [sign.get("gloss") for sign in ElementTree.fromstring(sigml.content)].count("NICHT") == 500


def test_an_avatar_team_gets_a_long_french_document_whole_from_the_command_line(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("long.txt").write_bytes(("Le train ne part pas demain.\r\n" * 1500).encode("utf-16"))
    translate = ["translate", "-i", "long.txt", "--signed", "fsl"]
    glossed = json.loads(signloom(*translate, "--gloss-json"))
    negated = [any(gloss["negation"] for gloss in one["glosses"]) for one in glossed["sentences"]]
    assert negated == [True] * 1500

    signloom(*translate, "-o", "long.sigml")
    signs = ElementTree.parse("long.sigml").getroot()
    # The shipped LSF signs are recordings, which an avatar cannot perform.
    assert all(len(sign.find("hamnosys_manual")) for sign in signs)
    assert "".join(sign.get("gloss") for sign in signs) == "TRAINPARTIRNONDEMAIN" * 1500


def test_a_hospital_corrects_its_notices_and_publishes_them(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("notices.txt").write_text("Dogs are not allowed.\nWait at least 5 minutes.\nCall a nurse.\n")
    signloom("phrasebook", "check", "notices.txt", "-o", "draft.csv", "--signed", "ase", status=1)
    draft = read_rows("draft.csv")
    assert "<headshake: NOT[negation] ALLOW>" in draft[0]["suggestion"]
    draft[0]["approved_by"] = draft[1]["approved_by"] = "Sam"
    draft[2]["glosses"] = "NURSE, ASK"
    with Path("draft.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([draft[0], *(row.values() for row in draft)])
    signloom("phrasebook", "add", "draft.csv", "--signed", "ase")

    options = ["--signed", "ase", "--approved-only", "--gloss-file", "vtt", "--size", "256", "--jobs", "1"]
    signloom("batch", "notices.txt", "-o", "site", *options)
    manifest = read_rows("site/manifest.csv")
    assert [(row["status"], row["source"]) for row in manifest] == [("written", "phrasebook")] * 3
    assert [word for word in Path("site/3.vtt").read_text().split() if word in ("NURSE", "ASK")] == [
        "NURSE",
        "ASK",
    ]
    with av.open("site/3.mp4") as video:
        assert sum(packet.size > 0 for packet in video.demux()) * 40 == int(manifest[2]["duration_ms"])


def test_a_railway_fills_templates_with_an_imported_dictionary(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    entry = "<entry><term>M510x530S10040495x500S26500495x480</term><term>Verspätung</term></entry>"
    Path("bahn.spml").write_text(f"<spml>{entry}</spml>", encoding="utf-8")
    signloom("lexicon", "add", "bahn.spml", "--signed", "gsg", "--source", "Bahn", "--licence", "CC BY 4.0")
    Path("vorlagen.csv").write_text(
        "text;glosses;list\n"
        "Der Zug nach {o:orte} hat {n:number} Minuten Verspätung.;ZUG {o} VERSPÄTUNG {n};\n"
        "Ulm;fs-ULM;orte\n",
        encoding="cp1252",
    )
    signloom("phrasebook", "add", "vorlagen.csv", "--signed", "gsg")

    Path("tag.csv").write_text(
        "id;text\n0605;Der Zug nach Ulm hat 15 Minuten Verspätung.\n"
        "0610;Der Zug nach Ulm hat keine Verspätung.\n",
        encoding="cp1252",
    )
    options = ["--signed", "gsg", "--approved-only", "--format", "json", "--jobs", "1"]
    signloom("batch", "tag.csv", "-o", "tag", *options, status=1)
    written, refused = read_rows("tag/manifest.csv")
    timeline = json.loads(Path("tag", written["file"]).read_bytes())["timeline"]
    assert [sign["gloss"] for sign in timeline] == ["ZUG", "ULM", "VERSPÄTUNG", "15"]
    assert "Bahn" in written["credits"]
    assert refused["error"].startswith(
        "The sentence 'Der Zug nach Ulm hat keine Verspätung.' is not approved"
    )
