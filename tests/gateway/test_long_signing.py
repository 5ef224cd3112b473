"""Long texts: glossed in rounds, signed in pieces and streamed."""

import base64
import io
from unittest.mock import Mock

import av
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from signloom.gateway import long_text, pieces, pipelines, videos
from signloom.gateway.messages import GlossToPose, TextToGloss, TextToPose, TextToVideo
from signloom.gateway.services import transport
from signloom.shared.contracts.text import TEXT_TO_TEXT, AlignedSentence, TranslatedText
from signloom.shared.core.errors import SignloomError
from signloom.shared.signs.motion.pose_file import read_motion

SENTENCES = "Maman ne mange pas demain. Tu viens ? "
SMALL = {"signed": "fsl", "style": "skeleton", "size": 64}
LONG = SMALL | {"text": SENTENCES * 27, "speed": 3}
WORDS = [
    *[
        "merci",
        "Maman",
        "ne",
        "pas",
        "-2",
        "3",
        "000",
        "M.",
        "etc.",
        "!",
        "?",
        ".",
        ".",
        "…",
        "«",
        "»",
        "-",
        "🙂",
        "la",
        "\n",
        "\n\n",
    ],
    "train rouge " * 95,
]
WORDS += [
    "Papa a mangé.",
    "Maman viendra.",
    "Il mange.",
    "Elle aide.",
    "Les chats dorment.",
    "Ils partent.",
] * 3


def names(sentences):
    return [sentence.model_dump() for sentence in sentences]


def pictures(video):
    with av.open(io.BytesIO(video)) as container:
        return len(list(container.decode(video=0)))


@settings(max_examples=100)
@given(st.lists(st.sampled_from(WORDS), max_size=40), st.integers(3, 60))
def test_rounds_give_the_sentences_of_the_whole(words, first):
    request = TextToGloss(text=" ".join(["Oui", *words]), signed="fsl")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(long_text, "_FIRST_CHARACTERS", first)
        patch.setattr(long_text, "_GROWTH", 2)
        found = [sentence for sentence, _ in long_text.glossed_sentences(request)]
    assert names(found) == names(pipelines.gloss(request, request.text, {}).sentences)


def test_rounds_of_a_translated_text_lose_and_repeat_no_sentence(monkeypatch):
    def translate(request):
        """Each "Cat N." becomes two sentences."""
        whole, at = TranslatedText(text="", model="table", gender_applied=False), 0
        for sentence in filter(None, request.text.split(". ")):
            start, written = len(whole.text), f"Chat. Bus {sentence[4:].strip('.')} demain. "
            whole.text += written
            spans = {"source_span": (at, at + len(sentence)), "span": (start, len(whole.text))}
            whole.sentences.append(AlignedSentence(**spans, mean_log_probability=None))
            at += len(sentence) + 2
        return whole

    monkeypatch.setitem(transport("text2text").service.functions, TEXT_TO_TEXT, translate)
    request = TextToGloss(text="".join(f"Cat {n}. " for n in range(300)), spoken="en", signed="fsl")
    found = [sentence for sentence, _ in long_text.glossed_sentences(request)]
    assert names(found) == names(pipelines.gloss(request, request.text, {}).sentences)
    assert len(found) == 600


@pytest.mark.parametrize("speed", [0.5, 1])
def test_pieces_are_timed_and_scored_like_the_whole(monkeypatch, speed):
    request = TextToPose(text=SENTENCES * 3, signed="fsl", speed=speed)
    whole = pipelines.text_to_pose(request)
    monkeypatch.setattr(pieces, "_PIECE_FRAMES", 1)
    monkeypatch.setattr(pieces, "_ALWAYS_KEPT_BYTES", 1)
    monkeypatch.setattr(pieces, "spare_bytes", lambda: 0)
    cut = pipelines.text_to_pose(request)
    for one, other in zip(whole.timeline, cut.timeline, strict=True):
        assert (one.gloss, one.span, one.sentence) == (other.gloss, other.span, other.sentence)
        assert abs(one.start_ms - other.start_ms) <= 400 * one.sentence / speed
    motion = read_motion(cut.pose)
    assert (len(motion) * 40, cut.omitted, cut.credits) == (cut.duration_ms, whole.omitted, whole.credits)
    assert cut.quality.score == pytest.approx(whole.quality.score, abs=1)
    leaps = [np.abs(np.diff(frames, axis=0)).max() for frames in (motion, read_motion(whole.pose))]
    assert leaps[0] <= 1.1 * leaps[1]


def test_a_sentence_left_out_of_a_later_piece_has_its_own_number(monkeypatch):
    monkeypatch.setattr(pieces, "_PIECE_FRAMES", 1)
    sentences = [{"glosses": [{"gloss": "MERCI"}]}, {"glosses": [{"gloss": "🙂", "negation": True}]}]
    [note] = pipelines.gloss_to_pose(GlossToPose(signed="fsl", sentences=sentences)).notes
    assert note.startswith("Sentence 2 ")


def test_the_limit_holds_for_the_pieces_together(configure):
    configure(max_pose_seconds=100)
    with pytest.raises(SignloomError, match="over 100 seconds"):
        pipelines.text_to_pose(TextToPose(text=SENTENCES * 40, signed="fsl"))


def test_the_first_bytes_of_the_longest_text_need_little_of_it(monkeypatch):
    monkeypatch.setattr(long_text, "gloss", glossed := Mock(wraps=long_text.gloss))
    monkeypatch.setattr(pieces, "call", signed := Mock(wraps=pieces.call))
    planned, chunks = videos.video(TextToVideo(**SMALL, text=SENTENCES * 1300))
    assert (planned, b"moof" in next(chunks) + next(chunks)) == (None, True)
    assert sum(len(asked.args[1]) for asked in glossed.call_args_list) < 2500
    assert signed.call_count <= 2


def test_a_long_video_matches_its_timeline_and_has_headers_only_when_planned(client):
    video = client.post("/v1/text-to-video", json=LONG | {"captions": "sentence"})
    timeline = client.get("/spoken_text_to_signed_video", params=LONG | {"timeline": True}).json()
    assert ("pose" in timeline, len(timeline["sentences"])) == (False, 54)
    assert pictures(video.content) * 40 == timeline["duration_ms"]
    assert "signloom-quality" not in video.headers
    with client.stream("POST", "/v1/text-to-video", json=LONG | {"min_quality": 0}) as planned:
        assert planned.headers["signloom-coverage"].startswith(f"signed={len(timeline['timeline'])},")
        assert planned.headers["signloom-quality"].startswith(f"score={timeline['quality']['score']:g},")
    assert client.post("/v1/text-to-video", json=LONG | {"min_quality": 100}).json()["code"] == "low-quality"


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"signed": "xx"}, "unknown-language"),
        ({"text": ". " * 1000}, "empty-text"),
        ({"text": "a" * 50_001}, "text-too-long"),
        ({"skin": "nope"}, "invalid-colour"),
    ],
)
def test_a_long_video_is_refused_before_it_begins(client, change, code):
    assert client.post("/v1/text-to-video", json=LONG | change).json()["code"] == code


def test_a_short_video_streams_unless_told_not_to(client):
    short = SMALL | {"text": "Merci."}
    streamed, finished = (client.post("/v1/text-to-video", json=short | {"stream": s}) for s in (True, False))
    assert (b"moof" in streamed.content, b"moof" in finished.content) == (True, False)
    assert pictures(streamed.content) == pictures(finished.content)
    assert streamed.headers["content-disposition"] == 'attachment; filename="signing.mp4"'


def test_a_long_pose_is_chunked_and_the_same_in_json(client):
    request = {"text": SENTENCES * 19, "signed": "fsl", "speed": 0.25}
    pose = client.post("/v1/text-to-pose", json=request)
    headers = {"Accept": "application/json", "Accept-Encoding": "identity"}
    answer = client.post("/v1/text-to-pose", json=request, headers=headers).json()
    assert (len(pose.content) > 19 * 2**20, "content-length" in pose.headers) == (True, False)
    assert base64.b64decode(answer["pose"], validate=True) == pose.content
    assert len(read_motion(pose.content)) * 40 == answer["duration_ms"]
