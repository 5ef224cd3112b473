"""Gloss JSON, edited or not, as avatars get it."""

from xml.etree import ElementTree

import pytest

from signloom.shared.signs.motion.pose_file import read_motion

GESTURAL = {"Accept": "application/sigml-gestural+xml"}
TEXT = {"text": "Das Kind kommt nicht.", "spoken": "de", "signed": "sgg"}
FIST = "hamfist hamextfingeru hampalmd hamchest hammoved"


def signs_of(client, glosses, headers=None, **sentence):
    body = {"signed": "sgg", "sentences": [{"glosses": glosses, **sentence}]}
    answer = client.post("/v1/gloss-to-sigml", json=body, headers=headers)
    return list(ElementTree.fromstring(answer.raise_for_status().content))


@pytest.mark.parametrize("accept", ["application/sigml+xml", GESTURAL["Accept"]])
def test_gloss_json_as_returned_gives_the_sigml_of_its_text(client, accept):
    glossed = client.post("/v1/text-to-gloss", json=TEXT).json()
    direct = client.post("/v1/text-to-gloss", json=TEXT, headers={"Accept": accept})
    again = client.post("/v1/gloss-to-sigml", json=glossed, headers={"Accept": accept})
    assert (again.headers["content-type"], again.text) == (accept, direct.text)
    assert again.headers["signloom-coverage"] == direct.headers["signloom-coverage"]
    signed = client.post("/v1/notation-to-pose", json={"sigml": again.text})
    assert len(read_motion(signed.content)) > 40


def test_edits_reach_the_avatar(one_process):
    [[child, *_]] = [
        one["glosses"] for one in one_process.client.post("/v1/text-to-gloss", json=TEXT).json()["sentences"]
    ]
    [house] = signs_of(one_process.client, [{"gloss": "Haus"}])
    glosses = [
        child | {"gloss": "HAUS", "non_manual": []},  # beside the entry and notation of KIND
        {"gloss": "MEIN", "hamnosys": FIST, "mouthing": "/bam/"},
        {"gloss": "GESCHRIEBEN", "signwriting": "M507x515S10000492x485", "mouthing": ""},
        {"gloss": "IX-2"},
        {"gloss": "Ulm"},
    ]
    signs = signs_of(one_process.client, glosses, type="polar-question")
    assert [sign.get("gloss") for sign in signs[1:]] == ["MEIN", "GESCHRIEBEN", "IX-2", "U", "L", "M"]
    manuals = [[symbol.tag for symbol in sign.find("hamnosys_manual")] for sign in (house, *signs)]
    assert (manuals[1], manuals[2], manuals[3][0]) == (manuals[0], FIST.split(), "hamfinger2")
    mouthed = ["".join(one.get("picture") for one in sign.iter("hnm_mouthpicture")) for sign in signs]
    assert (mouthed[0][:2], mouthed[1:4], "".join(mouthed[4:])[1:]) == ("ha", ["bam", "", ""], "lm")
    assert {sign.find(".//hnm_eyebrows").get("tag") for sign in signs} == {"RB"}


def test_the_gestural_form_has_the_face_in_tiers(one_process):
    gloss = {"gloss": "NEIN", "hamnosys": FIST, "non_manual": ["headshake", "brows-down"], "mouthing": "/ʃa/"}
    [sign] = signs_of(one_process.client, [gloss], GESTURAL)
    tiers = {(tier.tag, tier[0].tag, *tier[0].attrib.values()) for tier in sign.find("sign_nonmanual")}
    assert tiers == {
        ("head_tier", "head_movement", "SH"),
        ("facialexpr_tier", "eye_brows", "FU"),
        ("mouthing_tier", "mouth_picture", "Sa"),
    }
    assert sign.find("sign_manual/directedmotion").attrib == {"direction": "d"}


@pytest.mark.parametrize(
    ("fields", "code", "named"),
    [
        (
            {"sentences": [{"glosses": [{"gloss": "A", "hamnosys": "hamfrog"}]}]},
            "invalid-notation",
            "gloss A",
        ),
        ({"glosses": ["Haus"], "dominant_hand": "left"}, "invalid-request", "dominant_hand"),
        ({"glosses": ["東京"]}, "nothing-to-sign", "東京"),
        ({"glosses": []}, "empty-input", "nothing"),
    ],
)
def test_what_sigml_cannot_hold_is_refused(one_process, fields, code, named):
    answer = one_process.client.post("/v1/gloss-to-sigml", json={"signed": "sgg", **fields})
    assert (answer.status_code, answer.json()["code"]) == (422, code)
    assert named in answer.json()["message"]


@pytest.mark.parametrize("path", ["/v1/gloss-to-pose", "/v1/gloss-to-sigml"])
@pytest.mark.parametrize(
    ("sentence", "named"),
    [
        ({"glosses": [{"gloss": "HAUS", "nonmanual": ["headshake"]}]}, "nonmanual"),
        ({"glosses": [{"gloss": "GEBEN", "agreement": {"from": "left"}}]}, "from"),
        ({"glosses": [{"gloss": "HAUS"}], "kind": "polar-question"}, "kind"),
    ],
)
def test_an_unknown_field_is_refused(one_process, path, sentence, named):
    answer = one_process.client.post(path, json={"signed": "sgg", "sentences": [sentence]})
    assert (answer.status_code, named in answer.json()["message"]) == (422, True)


def test_every_field_of_release_0_2_0_is_known(one_process):
    gloss = {"gloss": "GARE", "span": [3, 7], "step": "form", "entry": "lsf:gare", "hamnosys": None}
    gloss |= {"non_manual": [], "plural": False, "negation": False}
    sentence = {"span": [0, 8], "type": "statement", "glosses": [gloss], "glosser": "lemma", "fallback": None}
    body = {"text": "La gare.", "spoken": "fr", "signed": "fsl", "sentences": [sentence]}
    body |= {"omitted": [{"text": "La", "span": [0, 2], "reason": "grammar"}]}
    body |= {"spans_refer_to": "input", "translation": None, "quality": None}
    assert one_process.client.post("/v1/gloss-to-pose", json=body).status_code == 200
