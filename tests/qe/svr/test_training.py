import json
from pathlib import Path

import av
import numpy as np
import pytest
from click.testing import CliRunner

from signloom.qe.commands import train_qe
from signloom.qe.inputs.text import Text
from signloom.qe.svr import features
from signloom.qe.svr.rated_files import known_features
from signloom.shared.core.errors import SignloomError
from signloom.shared.signs.motion.pose_file import write_pose
from signloom.shared.signs.motion.signer import resting
from signloom.shared.training.ratings import Rating, read_ratings

pytest.importorskip("sklearn")
WORDS = ["Haus", "Hund", "Katze", "Baum", "Auto", "Sonne"]


def rated(segment, overlap, system):
    """The more of its glosses a text has, the better it is rated."""
    text = " ".join([*WORDS[:overlap], *["und"] * (6 - overlap)])
    glosses = [word.upper() for word in WORDS]
    return {"id": ["doc", segment], "system": system, "text": text, "emsl": glosses, "score": 15 * overlap}


def train(tmp_path, rows, *options):
    (path := tmp_path / "ratings.jsonl").write_text("\n".join(map(json.dumps, rows)))
    return CliRunner().invoke(train_qe, [str(path), *options], catch_exceptions=False)


def test_training_reports_plots_and_then_scores(tmp_path, home, scored):
    request = {"estimator": "svr", "spoken": "de", "glosses": " ".join(WORDS).upper()}
    with pytest.raises(SignloomError, match="signloom train qe"):
        scored("signed-to-spoken", text="Haus", **request)
    rows = [rated(segment, segment % 7, "varied") for segment in range(30)]
    rows += [rated(segment, 6, "human") | {"features": {"frames": 50 + segment}} for segment in range(30)]
    assert "pooled" in train(tmp_path, rows).stdout

    folder = home / "models" / "qe"
    report = json.loads((folder / "svr.signed-to-spoken.report.json").read_text())
    assert (report["features"]["frames"], report["features"]["ppl"]) == (30, 0)
    assert report["within_systems"]["varied"]["pearson"] > 0.95 < report["pooled"]["pearson"]
    assert report["within_systems"]["human"]["spearman"] is None
    assert (folder / "svr.signed-to-spoken.png").read_bytes().startswith(b"\x89PNG")

    train(tmp_path, rows, "--direction", "spoken-to-signed")
    assert json.loads((folder / "svr.json").read_text())["regressors"].keys() == features.NAMES.keys()
    good, poor = (scored("signed-to-spoken", text=rated(0, count, "")["text"], **request) for count in (6, 1))
    assert (good.score, poor.score) == pytest.approx((90, 15), abs=3)
    assert (good.calibrated, good.reasons[0].code) == (True, "feature-absent")


def test_a_segment_is_never_both_learned_and_tested(tmp_path):
    """Here a score can only be had by remembering the segment's frames."""
    random = np.random.default_rng(0)
    rows = []
    for segment in range(10):
        known = dict(zip(features.NAMES["signed-to-spoken"], random.uniform(1, 99, 6), strict=True))
        rows += [rated(segment, 0, "a") | {"features": known, "score": random.uniform(0, 100)}] * 10
    train(tmp_path, rows, "-o", str(tmp_path / "m.json"))
    assert json.loads((tmp_path / "m.signed-to-spoken.report.json").read_text())["pooled"]["pearson"] < 0.6


def test_the_stored_model_predicts_as_scikit_learn_does():
    from sklearn.svm import SVR

    from signloom.qe.svr.training import fit

    values = np.random.default_rng(0).uniform(1, 90, (40, 2))
    rows = [{"tokens": tokens, "frames": frames} for tokens, frames in values]
    ours = fit(["tokens", "frames"], rows, values.mean(1), features.FeatureModels())
    scaled = (values - values.mean(0)) / values.std(0)
    theirs = SVR(C=100, gamma=0.1, epsilon=0.1).fit(scaled, values.mean(1)).predict(scaled)
    assert [ours.predict(row) for row in rows] == pytest.approx(theirs, abs=0.01)


def test_overlap_is_by_lemma_and_by_vectors(monkeypatch):
    table = {"hund": [1, 0, 0], "wagen": [0, 1, 0], "auto": [0, 0.6, 0.8], "der": [0, 0, -1]}
    monkeypatch.setattr(features, "vectors", lambda _, words: np.array([table[word] for word in words]))
    names, models = features.NAMES["signed-to-spoken"], features.FeatureModels(vector="any")
    found = features.compute(names, Text("Hunde, der Wagen", "de"), ["HUND", "AUTO"], {"frames": 60}, models)
    expected = {
        "f1_overlap_string": 0.4,
        "f1_overlap_cosine": 0.8,
        "tokens": 3,
        "frames": 60,
        "frames_per_token": 20,
    }
    assert found == pytest.approx(expected)


def test_frames_come_from_a_local_file_only(tmp_path):
    (tmp_path / "a.pose").write_bytes(write_pose(resting(30)))
    rows = [rated(0, 1, "a") | {"video": video} for video in ("a.pose", "https://example.org/a.mp4")]
    (path := tmp_path / "r.jsonl").write_text("\r\n\r\n".join(map(json.dumps, rows)), "utf-16")
    assert [known_features(rating, tmp_path) for rating in read_ratings(path)] == [{"frames": 30}, {}]


def test_a_video_is_measured_but_a_playlist_is_not_followed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with av.open("a.mp4", "w") as container:
        stream = container.add_stream("mpeg4", 25)
        stream.width = stream.height = 32
        for _ in range(30):
            container.mux(stream.encode(av.VideoFrame.from_ndarray(np.zeros((32, 32, 3), np.uint8))))
        container.mux(stream.encode())
    (tmp_path / "list.mp4").write_text("ffconcat version 1.0\nfile a.mp4\nduration 1.2\n")
    (tmp_path / "empty.mp4").touch()
    video, *others = (
        Rating(**rated(0, 1, "a") | {"video": name}) for name in ("a.mp4", "list.mp4", "empty.mp4")
    )
    assert known_features(video, tmp_path) == {"frames": 30}
    for rating in others:
        with pytest.raises(SignloomError, match=f"{rating.video} is not a video"):
            known_features(rating, tmp_path)


@pytest.mark.parametrize(
    ("last", "cause"),
    [
        (rated(1, 1, "a") | {"score": 101}, "line 2: score"),
        ({"id": 1, "score": 5}, "line 2: text"),
        ("text", "line 2: It is not one JSON object"),
        (rated(1, 1, "a"), "rates 2 source segments"),
    ],
)
def test_bad_ratings_are_refused_with_their_line(tmp_path, last, cause):
    with pytest.raises(SignloomError, match=cause):
        train(tmp_path, [rated(0, 1, "a"), last])


def test_a_spreadsheet_gives_the_same_ratings_as_json_lines(tmp_path):
    row = {"id": 7, "system": "a", "text": "Grüße; gut", "emsl": "GRUSS GUT", "score": 72.5}
    (lines := tmp_path / "r.jsonl").write_text(json.dumps(row | {"features": {"frames": 50}}))
    table = 'Ratings\r\nID;System;Text;Glosses;Score;Frames;ppl\r\n7.0;a;"Grüße; gut";GRUSS GUT;72,5;50;\r\n'
    (sheet := tmp_path / "r.CSV").write_bytes(table.encode("utf-8-sig"))
    found = [
        (one.segment, one.system, one.text, one.glosses, one.score, known_features(one, tmp_path))
        for one in (*read_ratings(lines), *read_ratings(sheet))
    ]
    assert found == [("7", "a", "Grüße; gut", ["GRUSS", "GUT"], 72.5, {"frames": 50})] * 2
    sheet.write_text("id,text,score\n1,Haus,good\n")
    with pytest.raises(SignloomError, match="line 2: score must be a number, not 'good'"):
        read_ratings(sheet)


def test_a_model_of_the_first_release_gives_the_scores_that_it_gave_then(scored, configure):
    configure(qe_svr_model=Path(__file__).with_name("format-1.json"))
    request = {"estimator": "svr", "spoken": "de", "glosses": "HAUS HUND KATZE BAUM"}
    texts = {"Haus Hund": 50, "Haus Hund Katze Bäume Auto": 70}
    found = [scored("signed-to-spoken", text=text, frames=texts[text], **request).score for text in texts]
    assert found == [11.1, 48.6]
