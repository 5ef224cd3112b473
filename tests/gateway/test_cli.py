import json
import subprocess
import sys

import av
import pytest
from pose_format import Pose

from signloom.gateway.cli import main
from signloom.gateway.messages import GlossToPose
from signloom.shared.core import progress


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main(list(arguments))
        return stop.value.code, *capsys.readouterr()

    return run


def test_each_kind_of_output(run, tmp_path):
    for name in ("a.MP4", "a.pose", "a.json"):
        status, _, told = run("translate", "Merci Zoé.", "--signed", "fsl", "-o", name, "--size", "128")
        assert (status, "Spelled: ZOÉ" in told, "Credit: Laura Jauvert" in told) == (0, True, True)
    frames = len(Pose.read((tmp_path / "a.pose").read_bytes()).body.data)
    assert json.loads((tmp_path / "a.json").read_text())["duration_ms"] == frames * 40
    with av.open(str(tmp_path / "a.MP4")) as video:
        assert len(list(video.decode(video=0))) == frames


def test_without_an_output_the_glosses_are_printed(run, tmp_path):
    (tmp_path / "in.txt").write_bytes("Merci Zoé.\r\nTu manges ?".encode("cp1252"))
    assert run("translate", "--input", "in.txt", "--signed", "fsl")[:2] == (
        0,
        "MERCI fs-ZOÉ[name]\nTOI[index at=addressee] MANGER ?\n",
    )


def test_explain_names_the_rule_behind_each_reading(run):
    told = run("translate", "Un pas.", "--signed", "fsl", "--explain")[2]
    assert told.splitlines()[-1].split()[:5] == ["pas", "pas", "NOUN", "DET|grands|petits|faux", "ADJ*"]


def test_gloss_json_is_given_for_a_text_too_long_to_sign(run, tmp_path, configure):
    configure(max_pose_seconds=1)
    command = ["translate", "Merci Zoé. Tu manges ?", "--signed", "fsl", "--gloss-json"]
    status, printed, _ = run(*command)
    sentences = json.loads(printed)["sentences"]
    assert (status, [len(sentence["glosses"]) for sentence in sentences]) == (0, [2, 2])
    assert run(*command, "-o", "a.json")[0] == 0
    assert (tmp_path / "a.json").read_text("utf-8") == printed
    assert GlossToPose.model_validate_json(printed).signing.signed == "fsl"
    assert "with one of: .json" in run(*command, "-o", "a.mp4")[2]


@pytest.mark.parametrize("source", ["in.txt", "in.vtt"])
def test_a_long_job_logs_its_progress_and_a_short_one_does_not(run, tmp_path, monkeypatch, source):
    (tmp_path / "in.txt").write_text("Merci.")
    (tmp_path / "in.vtt").write_text("WEBVTT\n\n00:00.000 --> 00:02.000\nMerci.\n")
    command = "translate", "-i", source, "--signed", "fsl", "-o", "out.mp4"
    monkeypatch.setattr(progress, "LOGGED_SECONDS", 1e9)
    assert "%" not in run(*command)[2]
    monkeypatch.setattr(progress, "LOGGED_SECONDS", 0)
    status, _, told = run(*command)
    assert (status, "Signing: 100%" in told, "Writing: 100%" in told) == (0, True, True)


def test_late_subtitles_are_listed(run, tmp_path):
    (tmp_path / "in.vtt").write_text("WEBVTT\n\n00:01.000 --> 00:01.500\nDemain maman mange.\n")
    status, _, told = run("translate", "-i", "in.vtt", "--signed", "fsl", "-o", "out.pose")
    assert (status, "Line 3 runs" in told) == (0, True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["", "--signed", "fsl"], "text"),
        (["Oui", "--signed", "xx"], "Unknown sign language"),
        (["Oui", "--signed", "fsl", "--speed", "99"], "speed"),
        (["Oui", "--signed", "fsl", "--skin", "nope"], "nope"),
        (["Oui", "--signed", "fsl", "-o", "out.avi"], ".mp4"),
        (["Oui", "--signed", "fsl", "-o", "no/out.mp4"], "does not exist"),
        (["Oui\udce9", "--signed", "fsl"], "Unicode"),
        (["--signed", "fsl"], "TEXT"),
        (["Oui"], "--signed"),
    ],
)
def test_a_failure_is_one_line_and_keeps_the_old_output(run, tmp_path, arguments, cause):
    (tmp_path / "out.mp4").write_bytes(b"old")
    status, _, told = run("translate", "-o", "out.mp4", *arguments)
    assert (status != 0, told.count("\n"), cause in told) == (True, 1, True)
    assert (tmp_path / "out.mp4").read_bytes() == b"old"


@pytest.mark.parametrize("group", [[], ["lexicon"], ["train"], ["models"]])
def test_every_command_loads(run, group):
    status, listed, _ = run(*group, "--help")
    assert (status, "Commands:" in listed) == (0, True)


def test_translating_imports_nothing_heavy(tmp_path):
    arguments = ["translate", "Merci Zoé.", "--signed", "fsl", "-o", str(tmp_path / "a.mp4")]
    program = f"""
import atexit, sys
from signloom.gateway.cli import main
atexit.register(lambda: print(*sys.modules))
main({arguments!r})
"""
    loaded = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    ).stdout
    assert not {"torch", "mediapipe", "scipy", "spacy", "fastapi", "httpx", "aiohttp"} & set(loaded.split())


def test_the_score_is_printed_and_a_low_one_writes_nothing(run, tmp_path):
    assert "Quality: 100 of 100" in run("translate", "Merci.", "--signed", "fsl")[2]
    status, _, told = run("translate", "Quiproquo.", "--signed", "fsl", "--min-quality", "50", "-o", "a.pose")
    assert (status, "below min_quality 50" in told, (tmp_path / "a.pose").exists()) == (1, True, False)
