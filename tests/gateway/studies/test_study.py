import csv
import json
import shutil
import sqlite3
from pathlib import Path
from random import Random

import av
import pytest

from signloom.gateway import pipelines
from signloom.gateway.access.keys import issue_key
from signloom.gateway.cli import _run
from signloom.gateway.messages import TextToGloss
from signloom.gateway.studies.store import DATABASE, Judgement, open_study, study_folder
from signloom.shared.signs.glossary import read_glossary


def test_a_link_opens_its_own_study_and_nothing_else(ask, links, plan, study_command):
    issue_key("team")
    link = links["rater-1"]
    secret = link.split("/")[-2]
    study_command("create", plan, "--name", "other")
    assert ask("GET", link + "items").status_code == 200
    for path in (link.replace("pilot", "other"), link.replace(secret, "x" * 32), link.replace("pilot", "no")):
        for route in ("items", "items/0/video", "instructions"):
            assert ask("GET", path + route).json()["code"] == "unknown-study"
        assert ask("POST", path + "items/0", json={"score": 1}).status_code == 404
    assert ask("GET", "/v1/languages", headers={"Authorization": f"Bearer {secret}"}).status_code == 401
    assert secret.encode() not in (study_folder("pilot") / DATABASE).read_bytes()

    assert ask("POST", link + "items/0", json={"score": 101}).status_code == 422
    assert ask("POST", link + "items/999", json={"score": 1}).status_code == 404
    assert ask("POST", link + "items/0", json={"score": 7}).status_code == 204
    assert ask("GET", links["rater-2"] + "items").json()["items"][0]["judgement"] is None
    renewed = study_command("link", "pilot", "rater-1", "--url", "").split()[1]
    assert ask("GET", link + "items").status_code == 404
    assert ask("GET", renewed + "items").json()["items"][0]["judgement"]["score"] == 7


def test_nothing_that_a_rater_gets_names_the_system(ask, links):
    link = links["rater-1"]
    answer = ask("GET", link + "items")
    assert not any(word in answer.text for word in ("ours", "human", "sticks", "damaged", "repeated", "mp4"))
    videos = [ask("GET", f"{link}items/{position}/video") for position in (0, 6, 12)]
    assert len({video.content for video in videos}) == 3
    assert len({video.headers["last-modified"] for video in videos}) == 1
    tags = set()
    for path in study_folder("pilot").glob("*.mp4"):
        with av.open(path) as video:
            tags.add(str(video.metadata))
    assert len(tags) == 1
    assert ask("GET", link + "items/0/video", headers={"Range": "bytes=0-1"}).status_code == 206


def test_marks_become_a_glossary_and_comments_stay_text(links, study_command, tmp_path):
    with open_study("pilot") as study:
        [gare] = [sign for sign in study.output("ours", 5).signs if sign.gloss == "GARE"]
        for position, (_, task, *_) in enumerate(study.tasks("rater-1")):
            marks = [gare.start_ms + 1, gare.end_ms + 200] if task[1:3] == ("ours", 5) else []
            score = 0 if task.kind == "damaged" else 60
            study.rate(
                "rater-1", position, Judgement(score=score, marks=marks, comment="=1+1\n<b>", seconds=2)
            )
    report = study_command("report", "pilot", "-o", tmp_path)
    assert "GARE (lsf:gare): 1 of 2 times" in report
    assert ["rater-1", "24", "of", "24", "0.0", "2", "of", "2"] in map(str.split, report.splitlines())
    glossary = read_glossary(tmp_path / "corrections.csv")
    [gloss] = (
        pipelines.text_to_gloss(TextToGloss(text="gare", signed="fsl", glossary=glossary))
        .sentences[0]
        .glosses
    )
    assert (gloss.gloss, gloss.step) == ("GARE", "fingerspelling")

    study_command("export", "pilot", "-o", tmp_path)
    with (tmp_path / "comments.csv").open(encoding="utf-8-sig", newline="") as file:
        assert {row["comment"] for row in csv.DictReader(file)} == {"'=1+1\n<b>"}
    rows = list(csv.reader((tmp_path / "scores.csv").read_text().splitlines()))
    assert [rows[0][0], *rows[0][2:10]] == ["rater-1", "0", "TGT", "fra", "fsl", "60", "1", "False", "[]"]
    assert float(rows[0][11]) - float(rows[0][10]) == pytest.approx(2, abs=0.01)
    assert {row[3] for row in rows} == {"TGT", "CHK", "BAD"}
    ratings = [json.loads(line) for line in (tmp_path / "ratings.jsonl").read_text().splitlines()]
    assert (len(ratings), {rating["score"] for rating in ratings}) == (18, {60})
    ours = next(rating for rating in ratings if rating["system"] == "ours")
    assert ours["emsl"] == ["BONJOUR", "MAMAN"]
    assert ours["features"]["frames"] > 25


def test_signing_into_text_with_a_filmed_source(ask, plan, study_command, tmp_path):
    film = ask(
        "POST", "/v1/text-to-video", json={"text": "merci", "signed": "fsl", "format": "webm", "size": 96}
    )
    (tmp_path / "film.webm").write_bytes(film.content)
    (tmp_path / "theirs.csv").write_text("ID;Text\n" + "".join(f"{n};phrase {n}\n" for n in range(6, 0, -1)))
    plan.write_text(
        'direction = "signed-to-spoken"\nsigned = "fsl"\nsources = "human"\nraters = 1\n'
        'instructions = "film.webm"\nfigure = { size = 96 }\n'
        '[systems.ours]\n[systems.theirs]\noutput = "theirs.csv"'
    )
    link = study_command("create", plan, "--url", "").split()[1]
    view = ask("GET", link + "items").json()
    assert {item["translation"] for item in view["items"][:12:6]} == {"bonjour", "phrase 1"}
    assert "grammaire" in view["levels"][2]
    assert ask("GET", link + "items/0/video").content == ask("GET", link + "items/6/video").content
    assert b"avc1" in ask("GET", link + "instructions").content


def test_a_system_may_use_another_installations_lexicons(plan, study_command, tmp_path, configure, home):
    (tmp_path / "own.csv").write_text("gloss,hamnosys\nGARE,hamfist hamextfingeru hampalmd hamchest")
    configure(home=tmp_path / "other")
    assert not _run(
        ["lexicon", "add", str(tmp_path / "own.csv"), "--signed", "fsl", "--name", "lsf", "--replace"]
    )
    configure(home=home)
    plan.write_text(plan.read_text().split("[systems")[0] + '[systems.a]\nhome = "other"\n[systems.b]')
    study_command("create", plan)
    with open_study("pilot") as study:
        entries = {name: study.output(name, 1).signs[0].entry for name in "ab"}
    assert entries["b"] == "lsf:merci" != entries["a"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("raters = 2", "raters = ", "not valid TOML"),
        ("raters = 2", "raters = 2\nrater = 3", "rater"),
        ("raters = 2", "raters = 2\nraters_per_sentence = 1", "nothing to rate"),
        ('"human"', '"humans"', "humans does not exist"),
        ('"human"', '"home"', "no translation with the id 1, 2"),
        ("speed", "sped", "sped"),
        ("speed = 0.8", 'captions = "gloss"', "give the system away"),
    ],
)
def test_a_bad_plan_is_named_and_leaves_nothing(plan, study_command, home, old, new, message):
    plan.write_text(plan.read_text().replace(old, new))
    assert message in study_command("create", plan, fails=True)
    assert not list(home.glob("studies/*"))


def test_a_study_is_never_replaced(links, plan, study_command):
    assert "exists" in study_command("create", plan, fails=True)
    assert "Nobody has rated" in study_command("report", "pilot", fails=True)


@pytest.fixture
def stored():
    study_folder("old").mkdir(parents=True)
    return Path(shutil.copy(Path(__file__).with_name("study-1.sqlite"), study_folder("old") / DATABASE))


def test_format_1_opens_and_a_newer_one_is_refused(stored, study_command, tmp_path):
    lines = study_command("report", "old", "-o", tmp_path).splitlines()
    assert lines[1].split()[:4] == ["1", "good", "10", "84.5"]
    with sqlite3.connect(stored) as database:
        database.execute("PRAGMA user_version = 3")
    assert "Upgrade Signloom" in study_command("report", "old", fails=True)


def test_a_cut_file_is_named_as_damaged(stored, study_command):
    whole = stored.read_bytes()
    for length in [0, *Random(1).sample(range(len(whole) - 4096), 10)]:
        stored.write_bytes(whole[:length])
        assert "cannot be read" in study_command("export", "old", fails=True)


def test_format_2_opens_and_a_changed_rating_is_refused_until_it_is_accepted(stored, study_command, tmp_path):
    shutil.copy(Path(__file__).with_name("study-2.sqlite"), stored)
    assert "1 good 10 84.5" in " ".join(study_command("report", "old", "-o", tmp_path).split())
    with sqlite3.connect(stored) as database:
        database.execute("""UPDATE tasks SET rating = '{"score": 0}' WHERE position = 0""")
    assert "PRAGMA user_version = 1" in study_command("export", "old", "-o", tmp_path, fails=True)
    database.execute("PRAGMA user_version = 1")
    study_command("export", "old", "-o", tmp_path)
