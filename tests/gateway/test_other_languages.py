"""Signing to and from a spoken language that the lexicon lacks, on t5-small."""

import io
from dataclasses import replace

import av
import pytest
from fastapi.testclient import TestClient

from signloom.gateway import recognition, services
from signloom.gateway.app import app
from signloom.shared.contracts.text import TEXT_TO_TEXT, TextToTextRequest, TranslatedText
from signloom.shared.signs.lexicon.pack import write_pack
from signloom.shared.signs.library.installed import library

JSON = {"Accept": "application/json"}
ENGLISH = {"text": "I do not want a cat.", "spoken": "en", "signed": "fsl"}


@pytest.fixture
def local():
    return TestClient(app, base_url="http://localhost", client=("127.0.0.1", 1))


@pytest.fixture
def translator(monkeypatch):
    """translator({"text": "its translation"}) stands in for text2text, which copies anything else."""

    def answer_with(table):
        def translate(request):
            return TranslatedText(
                text=table.get(request.text, request.text), model="table", gender_applied=False
            )

        monkeypatch.setitem(services.transport("text2text").service.functions, TEXT_TO_TEXT, translate)

    return answer_with


@pytest.fixture
def english_lexicon(home):
    """Three LSF recordings, as an imported sign language whose keywords are English."""
    signs = library().lexicon("fsl").by_gloss
    entries = [
        (replace(sign.entry, signed="xyz", gloss=word.upper(), keywords={"en": (word,)}), sign.motion())
        for word, sign in (
            ("house", signs["maison"][0]),
            ("cat", signs["chat"][0]),
            ("never", signs["jamais"][0]),
        )
    ]
    write_pack(home / "lexicons" / "english.pack", entries)


def test_english_text_gives_lsf_video(t5, local):
    answer = local.post("/v1/text-to-pose", json=ENGLISH, headers=JSON).json()
    assert (answer["spans_refer_to"], answer["translation"]["model"]) == ("translation", t5)
    assert [sign["gloss"] for sign in answer["timeline"]] == ["VOULOIR-PAS", "CHAT"]
    step = answer["translation"]["quality"]["score"]
    assert answer["quality"]["features"]["text_score"] == step > answer["quality"]["score"] > 50
    video = local.post("/v1/text-to-video", json=ENGLISH | {"size": 64, "style": "skeleton"})
    with av.open(io.BytesIO(video.content)) as container:
        assert len(list(container.decode(video=0))) * 40 == answer["duration_ms"]


def test_text_to_text_is_scored_and_filtered(t5, local):
    request = {"text": "The house is small.", "source": "en", "target": "de"}
    quality = local.post("/v1/text-to-text", json=request).json()["quality"]
    assert (quality["calibrated"], "mean_log_probability" in quality["features"]) == (True, True)
    request["text"] = "😀 ?! 漢字"
    assert local.post("/v1/text-to-text", json=request | {"min_quality": 70}).json()["code"] == "low-quality"


def test_a_negation_lost_in_the_text_step_sinks_the_signing(translator, local):
    translator({ENGLISH["text"]: "Je veux un chat."})
    glosses = local.post("/v1/text-to-gloss", json=ENGLISH).json()
    for answer in (glosses, local.post("/v1/gloss-to-pose", json=glosses, headers=JSON).json()):
        reason = answer["quality"]["reasons"][0]
        assert (reason["code"], reason["span"], reason["span_refers_to"]) == (
            "negation-lost",
            [5, 8],
            "input",
        )
        assert answer["quality"]["score"] <= 15


def test_signing_is_read_in_another_language_with_its_gaps(t5, english_lexicon, local):
    request = {"signed": "fsl", "glosses": ["MAISON", "ORDINATEUR", "CHAT", "JAMAIS"]}
    pose = local.post("/v1/gloss-to-pose", json=request).content
    answer = local.post("/v1/sign-to-text?signed=xyz&spoken=fr", content=pose).json()
    assert answer["intermediate_text"] == "house […] cat never"
    assert (answer["spoken"], answer["spans_refer_to"]) == ("fr", "intermediate_text")
    assert answer["text"].lower().startswith("maison […] ")
    assert "jamais" in answer["text"].lower()
    assert (answer["translation"]["model"], "text_score" in answer["quality"]["features"]) == (t5, True)


def test_marks_are_kept_and_a_lost_negation_is_never_shown(translator):
    translator({"maison": "house", "jamais chat": "cat"})
    request, notes = (
        TextToTextRequest(text="maison [non de la tête] […] jamais chat", source="fr", target="en"),
        [],
    )
    translation = recognition._translate_between_marks(request, notes)
    assert translation.text == "house [headshake] […] jamais chat"
    assert ([words.text for words in translation.untranslated], len(notes)) == (["jamais chat"], 1)
