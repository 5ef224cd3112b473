import json
from hashlib import sha256

import pytest

from signloom.client import Client
from signloom.gateway import pipelines
from signloom.gateway.access.keys import issue_key
from signloom.gateway.messages import TextToGloss
from signloom.shared.core.errors import SignloomError

LANGUAGES = {"spoken": "de", "signed": "sgg"}
ROW = {**LANGUAGES, "text": "Der Zug fällt aus.", "glosses": "BAHN <headshake: ANKOMMEN>"}
TEXT = {**LANGUAGES, "text": ROW["text"]}
LISTING = "/v1/phrasebook?spoken=de&signed=sgg"


def bearer(key):
    return {"Authorization": f"Bearer {key}"}


@pytest.fixture
def post(ask):
    editor = bearer(issue_key("editor", ["phrasebook"]))
    return lambda path, body: ask("POST", f"/v1/{path}", json=body, headers=editor)


def test_only_a_key_with_the_right_writes(ask, home, configure):
    def statuses(key=None):
        headers = bearer(key) if key else {}
        writes = [
            ask("POST", f"/v1/phrasebook/{verb}", json=body, headers=headers)
            for verb, body in (("save", ROW), ("remove", TEXT | {"revision": "r"}))
        ]
        return [answer.status_code for answer in (ask("GET", LISTING, headers=headers), *writes)]

    assert statuses() == [200, 403, 403]
    old = {"sha256": sha256(b"old").hexdigest(), "issued": "2026-01-01"}
    (home / "keys.json").write_text(json.dumps({"version": 1, "keys": {"old": old}}))
    editor = issue_key("editor", ["phrasebook"])
    configure(public=True)
    assert statuses() == [401, 401, 401]
    assert statuses("old") == [200, 403, 403]
    assert statuses(editor) == [200, 200, 409]


def test_a_saved_row_changes_the_next_answer_and_only_its_revision_replaces_it(post):
    before = post("text-to-gloss", TEXT)
    revision = post("phrasebook/save", ROW).json()["row"]["revision"]
    after = post("text-to-gloss", TEXT)
    assert [one.json()["sentences"][0]["source"] for one in (before, after)] == ["machine", "phrasebook"]
    assert before.headers["etag"] != after.headers["etag"]
    assert post("phrasebook/save", ROW | {"glosses": "BAHN"}).json()["code"] == "edit-conflict"
    newer = post("phrasebook/save", ROW | {"glosses": "BAHN", "revision": revision}).json()["row"]["revision"]
    assert post("phrasebook/save", ROW | {"revision": revision}).status_code == 409
    assert post("phrasebook/remove", TEXT | {"revision": newer}).status_code == 200
    assert post("text-to-gloss", TEXT).json()["sentences"][0]["source"] == "machine"


def test_an_approved_wording_is_not_marked_down_and_the_rest_still_is(post):
    scored = {**TEXT, "direction": "spoken-to-signed", "glosses": "BAHN ANKOMMEN"}
    assert post("quality", scored).json()["score"] < 50
    post("phrasebook/save", ROW)
    assert post("quality", scored).json()["score"] == 100
    assert post("quality", scored | {"glosses": "BAHN UNFALL"}).json()["score"] < 50
    assert Client().text_to_pose(**TEXT).quality.score > 75
    mixed = Client().text_to_gloss("Der Zug fällt aus. Er schnabuliert.", **LANGUAGES).quality
    assert [reason.code for reason in mixed.reasons] == ["spelled"]


def test_an_edited_sentence_no_longer_counts_as_approved(post):
    text = "Die Bahn kommt nicht an."
    post("phrasebook/save", ROW | {"text": text, "glosses": "BAHN ANKOMMEN NICHT"})
    glossed = Client().text_to_gloss(text, **LANGUAGES)
    scored = {**LANGUAGES, "direction": "spoken-to-signed", "text": text, "sentences": glossed.sentences}

    def scores():
        return Client().gloss_to_pose(glossed).quality.score, Client().quality(**scored).score

    assert min(scores()) > 75
    glossed.sentences[0].glosses.pop()
    assert max(scores()) < 50


def test_approved_only_refuses_before_the_first_picture(post):
    post("phrasebook/save", ROW)
    options = {**LANGUAGES, "approved_only": True}
    assert Client().text_to_gloss(ROW["text"], **options).sentences[0].source == "phrasebook"
    long = post("text-to-video", {"text": f"{ROW['text']} " * 200 + "Danke.", **options})
    assert (long.status_code, long.json()["code"]) == (422, "not-approved")
    subtitles = (
        "1\n00:00:01,000 --> 00:00:03,000\nDer Zug fällt\naus.\n\n2\n00:00:09,000 --> 00:00:10,000\nDanke.\n"
    )
    with pytest.raises(SignloomError, match=r"'Danke\.' is not approved"):
        next(Client().subtitles_to_video(subtitles, **options))
    assert (
        post("text-to-gloss", options | {"text": "Thanks.", "spoken": "en"}).json()["code"] == "not-approved"
    )


def test_a_format_that_must_spell_an_approved_sign_is_not_approved(post):
    text = {"text": "Le train.", "spoken": "fr", "signed": "fsl"}
    post("phrasebook/save", text | {"glosses": "lsf:train"})
    assert pipelines.text_to_sigml(TextToGloss(**text))[1].sentences[0].source == "machine"
    with pytest.raises(SignloomError, match="cannot write every sign"):
        pipelines.text_to_sigml(TextToGloss(**text, approved_only=True))
