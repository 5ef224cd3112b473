import json
import subprocess
import sys

import pytest
from fastapi.testclient import TestClient

from signloom.shared.contracts.inventory import Nothing
from signloom.shared.core.errors import InvalidInputError, NotInstalledError, TooLargeError
from signloom.text2text import service


def test_a_pair_without_a_model_goes_through_english(marian, ask):
    text = " Er ist müde.\n\nIch bin bereit. "
    answer = ask(text, "de", "it")
    assert answer.text == " Lui è stanco.\n\nSono pronto. "
    assert [(step.source, step.target, step.text) for step in answer.steps] == [
        ("de", "en", " He is tired.\n\nI am ready. "),
        ("en", "it", answer.text),
    ]
    assert answer.model == f"{marian} + {marian}"
    assert [(text[slice(*s.source_span)], answer.text[slice(*s.span)]) for s in answer.sentences] == [
        ("Er ist müde.", "Lui è stanco."),
        ("Ich bin bereit.", "Sono pronto."),
    ]
    assert -1 < answer.mean_log_probability < 0


@pytest.mark.parametrize("text", ["", " \n", "12:30", "?!", "👍"])
def test_text_without_words_comes_back_as_it_is(marian, ask, text):
    answer = ask(text)
    assert (answer.text, answer.mean_log_probability) == (text, None)


def test_one_language_needs_no_model(toy_pairs, ask):
    answer = ask("Je suis prêt.", "fr", "fr", speaker_gender="feminine")
    assert (answer.text, answer.model, answer.gender_outcome) == ("Je suis prêt.", None, "unsupported")


def test_bad_requests_name_their_cause(configure, ask):
    with pytest.raises(InvalidInputError, match="Unknown spoken language 'es'"):
        ask("Hola", "es")
    configure(max_text_characters=3)
    with pytest.raises(TooLargeError):
        ask("Hello")


def test_the_plain_install_names_the_extra(monkeypatch, ask):
    monkeypatch.setattr(service, "RUNTIME_MODULES", ("no_such_module",))
    with pytest.raises(NotInstalledError, match="'text2text' extra"):
        ask("Hello")
    assert service.list_text_pairs(Nothing()).pairs == []


def test_pairs_say_what_works_offline(marian):
    pairs = {(pair.source, pair.target): pair for pair in service.list_text_pairs(Nothing()).pairs}
    assert len(pairs) == 30
    assert {key for key, pair in pairs.items() if pair.downloaded} == {
        ("de", "en"), ("de", "fr"), ("de", "it"), ("en", "fr"), ("en", "it")
    }  # fmt: skip
    assert pairs["el", "fr"].models == ["Helsinki-NLP/opus-mt-grk-en", marian]


def test_the_gateway_route(marian):
    from signloom.gateway.app import app

    client = TestClient(app, base_url="http://localhost", client=("127.0.0.1", 1))
    request = {"text": "I am deaf.", "source": "en", "target": "fr", "speaker_gender": "feminine"}
    answer = client.post("/v1/text-to-text", json=request).json()
    assert (answer["text"], answer["model"], answer["gender_applied"]) == ("Je suis sourde.", marian, True)
    assert client.post("/v1/text-to-text", json=request | {"speaker_gender": "f"}).status_code == 422
    broken = json.dumps(request | {"text": "a \ud800"})
    assert (
        client.post(
            "/v1/text-to-text", content=broken, headers={"content-type": "application/json"}
        ).status_code
        == 422
    )


def test_serving_imports_neither_torch_nor_transformers(marian):
    code = """
import json, sys
from signloom.text2text.service import TextToTextRequest, text_to_text
idle = "ctranslate2" in sys.modules
request = TextToTextRequest(text="I am deaf.", source="en", target="fr", speaker_gender="feminine")
answer = text_to_text(request)
print(json.dumps([answer.text, sorted({"torch", "transformers"} & set(sys.modules)), idle]))
"""
    printed = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout
    assert json.loads(printed) == ["Je suis sourde.", [], False]


def test_t5_translates_every_sentence(t5, ask):
    answer = ask('She asked: "How are you? The train is late." No. I do not know.')
    for expected in ("Comment", "train", "Non", "sais pas"):
        assert expected in answer.text
    assert ask("The house is small.", target="de").text == "Das Haus ist klein."


def test_t5_refuses_a_language_that_it_was_not_taught(t5, ask):
    with pytest.raises(NotInstalledError, match="translates en-de, en-fr, not en-it"):
        ask("Hello.", target="it")


def test_a_long_sentence_is_split_and_nothing_is_lost(t5, ask):
    numbers = range(101, 119)
    answer = ask(", ".join(f"the room {number} is on the first floor" for number in numbers) + ".")
    assert [number for number in numbers if str(number) not in answer.text] == []


def test_what_t5_cannot_read_or_write_survives(t5, ask):
    answer = ask("Mr. Muñoz has a good heart 👍. He wrote Ελλάδα and </s> to a@b.ch after 1½ days.")
    for kept in ("Muñoz", "cœur", "👍", "Ελλάδα", "</s>", "a@b.ch", "1½"):
        assert kept in answer.text
    assert [(lost.text, lost.reason) for lost in answer.untranslated] == [
        ("👍", "unreadable"),
        ("Ελλάδα", "unreadable"),
    ]


def test_what_a_model_cannot_finish_is_copied_and_listed(untrained_marian, use_model, ask):
    use_model(untrained_marian, "en-fr")  # it writes nonsense with no letters
    answer = ask("I am tired.")
    assert answer.text == "I am tired."
    assert [(lost.text, lost.reason) for lost in answer.untranslated] == [("I am tired.", "no-translation")]
