"""`signloom.client`, in process and against a server."""

import pytest

from signloom.client import Client, SignloomError
from signloom.client import options as takes
from signloom.gateway import messages
from signloom.gateway.composition import flat_model
from signloom.shared.contracts.video import VideoOptions
from signloom.shared.core.errors import InvalidInputError

TEXT, SMALL = "Où est la gare, Zoé ?", {"size": 64, "style": "skeleton"}
SUBTITLES = "1\n00:00:00,000 --> 00:00:02,000\nMerci Zoé.\n"
CALLS = {
    "gloss": lambda c: c.text_to_gloss(TEXT, signed="fsl", glossary={"Zoé": "MAMAN"}),
    "pose": lambda c: c.text_to_pose(TEXT, signed="fsl", speed=2),
    "video": lambda c: b"".join(c.text_to_video(TEXT, signed="fsl", captions="gloss", **SMALL)),
    "animation": lambda c: c.text_to_animation(TEXT, signed="fsl", format="vrma", fps=30),
    "bones": lambda c: c.gloss_to_animation(["GARE"], "fsl", format="bvh", fps=50),
    "edited": lambda c: c.gloss_to_pose(c.text_to_gloss(TEXT, signed="fsl"), dominant_hand="left"),
    "glosses": lambda c: b"".join(c.gloss_to_video(("GARE",), "fsl", format="gif", **SMALL)),
    "notation": lambda c: c.notation_to_pose(hamnosys="hamflathand hamextfingeru hampalmd hamchest hammover"),
    "drawn": lambda c: b"".join(
        c.pose_to_video(c.gloss_to_pose(["GARE"], "fsl").pose, stream=False, **SMALL)
    ),
    "subtitles": lambda c: b"".join(c.subtitles_to_video(SUBTITLES, signed="fsl", **SMALL)),
    "read": lambda c: c.sign_to_text(c.gloss_to_pose(["GARE"], "fsl").pose, signed="fsl", threshold=0.1),
    "text": lambda c: c.text_to_text("Oui.", source="fr", target="fr"),
    "quality": lambda c: c.quality(direction="spoken-to-signed", text=TEXT, signed="fsl", glosses=["GARE"]),
    "languages": lambda c: c.languages(),
    "signs": lambda c: c.signs("gar", signed="fsl", limit=2),
}


@pytest.fixture
def clients(one_process):
    with Client() as local, Client(one_process.url) as remote:
        yield local, remote


@pytest.mark.parametrize("call", CALLS)
def test_a_call_gives_the_same_here_and_against_a_url(clients, call):
    local, remote = map(CALLS[call], clients)
    assert local
    assert local == remote


@pytest.mark.parametrize(
    ("call", "code"),
    [
        (lambda c: c.text_to_pose(TEXT, signed="xx"), "unknown-language"),
        (lambda c: c.text_to_pose(TEXT, signed="fsl", sped=2), "invalid-request"),
        (lambda c: c.text_to_animation(TEXT, signed="fsl", format="fbx"), "invalid-request"),
        (lambda c: next(c.text_to_video(TEXT, signed="fsl", min_quality=100)), "low-quality"),
        (lambda c: c.video_to_pose(b"%PDF-1.7 and so on"), "invalid-video"),
    ],
)
def test_errors_are_the_same_too(clients, call, code):
    for client in clients:
        with pytest.raises(InvalidInputError) as caught:
            call(client)
        assert caught.value.code == code


def test_an_animation_has_the_format_and_rate_asked_for():
    assert b"Frame Time: 0.02" in CALLS["bones"](Client())
    assert b"VRMC_vrm_animation" in CALLS["animation"](Client())


def test_a_wrong_address_is_a_clear_error(free_port):
    with Client(f"http://127.0.0.1:{free_port()}") as client, pytest.raises(SignloomError, match="reached"):
        client.languages()


@pytest.mark.parametrize(
    ("typed", "request_"),
    [
        (takes.TextToVideoArgs, messages.TextToVideo),
        (takes.SubtitlesToVideoArgs, messages.SubtitlesToVideo),
        (takes.SignToTextArgs, messages.SignToText),
        (takes.TextToTextArgs, messages.TextToText),
        (takes.PictureArgs, VideoOptions),
    ],
)
def test_every_option_is_typed(typed, request_):
    assert typed.__annotations__.keys() == flat_model(request_).model_fields.keys() - {"text", "timeline"}
