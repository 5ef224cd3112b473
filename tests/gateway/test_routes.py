import base64
import csv
import io

import av
import pytest
from defusedxml import ElementTree
from pose_format import Pose

TEXT = "Bonjour ! Demain je mange au restaurant avec maman."
FRENCH = {"text": TEXT, "spoken": "fr", "signed": "fsl"}
SHORT = FRENCH | {"text": "Merci."}
JSON = {"Accept": "application/json"}
HAMNOSYS = "hamflathand hamextfingeru hampalmd hamchest hammover"


def frames_of(video):
    with av.open(io.BytesIO(video)) as container:
        return [(frame.width, frame.height) for frame in container.decode(video=0)]


def test_text_becomes_a_pose_with_its_account(client):
    binary = client.post("/v1/text-to-pose", json=FRENCH)
    answer = client.post("/v1/text-to-pose", json=FRENCH, headers=JSON).json()
    assert binary.headers["content-type"] == "application/pose"
    assert binary.headers["signloom-coverage"] == "signed=7, spelled=0, missing=0"
    assert base64.b64decode(answer["pose"], validate=True) == binary.content
    assert len(Pose.read(binary.content).body.data) * 40 == answer["duration_ms"]
    assert [(sign["gloss"], TEXT[slice(*sign["span"])]) for sign in answer["timeline"]] == [
        ("BONJOUR", "Bonjour"),
        ("DEMAIN", "Demain"),
        ("MOI", "je"),
        ("MANGER", "mange"),
        ("RESTAURANT", "restaurant"),
        ("AVEC", "avec"),
        ("MAMAN", "maman"),
    ]
    assert "CC BY 3.0" in [credit["licence"] for credit in answer["credits"]]


def test_long_pose_json_streams_the_same_pose(client):
    long = FRENCH | {"text": f"{TEXT} " * 16}
    answer = client.post("/v1/text-to-pose", json=long, headers=JSON | {"Accept-Encoding": "identity"})
    assert "content-length" not in answer.headers
    pose = base64.b64decode(answer.json()["pose"], validate=True)
    assert pose == client.post("/v1/text-to-pose", json=long).content


def test_gloss_json_as_returned_gives_the_same_pose(client):
    glosses = client.post("/v1/text-to-gloss", json=FRENCH).json()
    pose = client.post("/v1/text-to-pose", json=FRENCH).content
    assert client.post("/v1/gloss-to-pose", json=glosses).content == pose


def test_plain_glosses_are_signed_numbered_or_spelled(client):
    request = {"glosses": ["gare", "12", "ZOÉ"], "signed": "ssr"}
    timeline = client.post("/v1/gloss-to-pose", json=request, headers=JSON).json()["timeline"]
    assert [sign["via"] for sign in timeline] == ["recording", "number", "fingerspelling"]
    assert {sign["language"] for sign in timeline} == {"fsl"}


def test_sigml_is_served_on_request(client):
    request = {"text": "Das Kind.", "signed": "sgg"}
    answer = client.post("/v1/text-to-gloss", json=request, headers={"Accept": "application/sigml+xml"})
    assert [sign.get("gloss") for sign in ElementTree.fromstring(answer.content)] == ["KIND"]
    assert answer.headers["signloom-coverage"] == "signed=1, spelled=0, missing=0"


def test_a_pose_becomes_video_from_a_body_or_a_form(client):
    pose = client.post("/v1/text-to-pose", json=SHORT).content
    query = {"style": "skeleton", "size": 128}
    video = client.post("/v1/pose-to-video", params=query, content=pose)
    assert video.headers["content-type"] == "video/mp4"
    assert frames_of(video.content) == [(128, 128)] * len(Pose.read(pose).body.data)
    assert client.post("/v1/pose-to-video", params=query, files={"file": pose}).content == video.content


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("/v1/text-to-gloss", FRENCH),
        ("/v1/text-to-pose", FRENCH | {"speed": 1.3, "dominant_hand": "left"}),
        ("/v1/text-to-video", SHORT | {"captions": "sentence", "skin": "#8d5524"}),
        ("/v1/text-to-video", SHORT | {"style": "skeleton", "format": "webm", "size": 128}),
        ("/v1/gloss-to-video", {"glosses": ["GARE"], "signed": "fsl", "captions": True, "size": 128}),
        ("/v1/notation-to-pose", {"hamnosys": HAMNOSYS}),
        ("/v1/notation-to-pose", {"signwriting": "M515x530S10020490x470S22a04490x505"}),
    ],
)
def test_both_shapes_give_the_same_bytes(one_process, separate_services, path, body):
    first, second = (gateway.client.post(path, json=body) for gateway in (one_process, separate_services))
    assert first.status_code == second.status_code == 200
    assert first.content == second.content


def test_the_sign_mt_client_is_served_across_origins(client):
    query = {"text": "Merci.", "spoken": "null", "signed": "fsl", "unknown": "1"}
    pose = client.get("/spoken_text_to_signed_pose", params=query, headers={"Origin": "https://app.example"})
    assert pose.content == client.post("/v1/text-to-pose", json=SHORT).content
    assert pose.headers["access-control-allow-origin"] == "*"
    assert "Signloom-Coverage" in pose.headers["access-control-expose-headers"]
    assert frames_of(client.get("/spoken_text_to_signed_video", params=query).content)[0] == (512, 512)


@pytest.mark.parametrize(
    ("spoken", "signed", "text"),
    [
        ("de", "sgg", "Morgen geht das Kind nicht nach Zürich."),
        ("de", "gsg", "Die Straße ist um 9:15 Uhr frei."),
        ("fr", "fsl", "L’œuf coûte 2,50 €."),
        ("it", "ise", "Dov'è l'ospedale numero 7?"),
        ("en", "bfi", "We don't pay £3.20."),
        ("nl", "dse", "Ik heb geen 12 ideeën."),
        ("el", "gss", "Δεν έχω 3 email."),
    ],
)
def test_every_pair_shows_every_word(one_process, spoken, signed, text):
    request = {"text": text, "spoken": spoken, "signed": signed}
    answer = one_process.client.post("/v1/text-to-pose", json=request)
    assert answer.headers["signloom-coverage"].endswith("missing=0")


@pytest.mark.parametrize("glosser", ["lemma", "rules"])
def test_meaning_survives_in_poses(one_process, eval_data, glosser):
    with (eval_data.parent / "cases" / "meaning.tsv").open(encoding="utf-8") as file:
        cases = list(csv.DictReader(file, delimiter="\t"))
    for case in cases:
        request = {"spoken": case["spoken"], "signed": case["signed"], "glosser": glosser}
        a, b = (one_process.client.post("/v1/text-to-pose", json=request | {"text": case[k]}) for k in "ab")
        if (glosser, case["spoken"]) == ("rules", "it") and a.status_code == 400:
            continue  # the Italian model is non-commercial, and never fetched unasked
        assert a.headers["signloom-coverage"].endswith("missing=0"), case
        assert b.headers["signloom-coverage"].endswith("missing=0"), case
        assert a.content != b.content, case


def test_the_inventory_is_truthful(client):
    signed = {language["code"]: language for language in client.get("/v1/languages").json()["signed"]}
    lexicons = {
        lexicon["name"]: lexicon["signs"] for lexicon in client.get("/v1/lexicons").json()["lexicons"]
    }
    assert signed["fsl"]["recorded"] == lexicons["lsf"] > 600
    assert signed["ssr"]["borrowed_signs"] == signed["fsl"]["signs"]
    assert signed["fsl"]["borrowed_signs"] == signed["ssr"]["signs"] == lexicons["signpuddle-ssr"]
    assert signed["sgg"]["notated"] == lexicons["dsgs"] + lexicons["signpuddle-sgg"] > 2000
    assert (signed["ise"]["signs"], signed["ise"]["fingerspelling"]) == (0, True)
    assert (
        client.get("/v1/signs", params={"signed": "fsl", "q": "ECOLE"}).json()["signs"][0]["gloss"] == "ÉCOLE"
    )
    assert client.get("/readyz").status_code == client.get("/openapi.json").status_code == 200


@pytest.mark.parametrize(
    ("path", "body", "status", "advice"),
    [
        ("/v1/text-to-pose", {"json": FRENCH | {"text": " "}}, 422, "text"),
        ("/v1/text-to-pose", {"json": FRENCH | {"spoken": "xx"}}, 422, "Use one of"),
        ("/v1/text-to-video", {"json": FRENCH | {"signed": "xx"}}, 422, "Use one of"),
        ("/v1/text-to-pose", {"json": FRENCH | {"text": "a " * 26000}}, 413, "limit"),
        ("/v1/text-to-pose", {"json": FRENCH | {"sped": 2}}, 422, "sped"),
        ("/v1/text-to-pose", {"content": b"{", "headers": {"Content-Type": "application/json"}}, 422, "JSON"),
        (
            "/v1/text-to-pose",
            {
                "content": rb'{"text": "a\ud800", "signed": "fsl"}',
                "headers": {"Content-Type": "application/json"},
            },
            422,
            "text",
        ),
        ("/v1/text-to-pose", {"content": b" " * 9_000_000}, 413, "limit"),
        ("/v1/text-to-pose", {"content": (b" " * 10**6,) * 9}, 413, "limit"),
        ("/v1/text-to-video", {"json": SHORT | {"style": "pix2pix"}}, 400, "signloom train pix2pix"),
        ("/v1/gloss-to-pose", {"json": {"signed": "fsl", "glosses": []}}, 422, "at least one gloss"),
        ("/v1/notation-to-pose", {"json": {"hamnosys": "hamflathand hamnonsense"}}, 422, "position"),
        ("/v1/notation-to-pose", {"json": {"signwriting": "M515x530S1002"}}, 422, "position 9"),
        ("/v1/pose-to-video", {"content": b"not a pose"}, 422, ".pose"),
        ("/v1/pose-to-video", {"files": {"other": b"x"}}, 422, "'file'"),
        ("/v1/nowhere", {}, 404, "/docs"),
    ],
)
def test_errors_share_one_shape_and_say_what_to_do(client, path, body, status, advice):
    answer = client.post(path, **body)
    assert (answer.status_code, sorted(answer.json())) == (status, ["code", "message", "request_id"])
    assert advice in answer.json()["message"]
    assert answer.json()["request_id"] == answer.headers["x-request-id"]


def test_users_text_is_not_logged(gateway):
    gateway.client.get("/spoken_text_to_signed_pose", params={"text": "Confidentiel", "signed": "fsl"})
    for log in gateway.log.parent.glob("*.log"):
        assert "confidentiel" not in log.read_text().lower()
