import shutil
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random
from zipfile import ZipFile

import numpy as np
import pytest
import torch
from filelock import FileLock

from signloom.shared.core.errors import InvalidInputError, TooLargeError, UnavailableError
from signloom.shared.transformer.batches import Example, encode, stack
from signloom.shared.transformer.export import restore
from signloom.shared.transformer.recipe import Recipe
from signloom.shared.transformer.runs import train_model
from signloom.shared.transformer.stored import CHECKPOINT_FILE, MODEL_FILE, StoredModel
from signloom.shared.transformer.translator import Translator
from signloom.sign2text.wording.greedy import decode

WORDS = ["sun", "rain", "wind", "snow", "fog", "hail", "frost", "storm"]
TINY = Recipe(width=32, hidden_width=32, heads=2, encoder_layers=1, decoder_layers=1, epochs=3)
EASY = replace(
    TINY, epochs=10, dropout=0, inner_dropout=0, piece_dropout=0, piece_splitting=0, learning_rate=0.02
)


def sentences(count):
    """All different, so that a slice is unseen by the rest."""
    random, found = Random(0), {}
    while len(found) < count:
        found[" ".join(random.sample(WORDS, random.randint(2, 4)))] = None
    return list(found)


def backwards(sentence):
    return " ".join(reversed(sentence.split()))


def two_tasks(texts):
    return [Example(text, text, "same") for text in texts] + [
        Example(text, backwards(text), "back") for text in texts
    ]


def share_right(outputs, expected):
    return np.mean([output == target for output, target in zip(outputs, expected, strict=True)])


SMALL = two_tasks(sentences(30))


class Killed(BaseException):
    pass


def kill_after_epoch_two(line):
    if line.startswith("epoch 2/"):
        raise Killed


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder, texts = tmp_path_factory.mktemp("model"), sentences(300)
    train_model(folder, replace(EASY, epochs=16), two_tasks(texts[60:]), two_tasks(texts[30:60]))
    return StoredModel.read(folder)


def test_the_tag_steers_the_output_on_unseen_sentences(model):
    unseen = sentences(30)
    for tag, expected in ("same", unseen), ("back", list(map(backwards, unseen))):
        found = Translator(model).candidates(unseen, tag, beam=2, max_pieces=10)
        assert share_right([options[0].text for options in found], expected) >= 0.8


def test_ctranslate2_computes_what_torch_does(model, float32):
    network, vocabulary = restore(model)
    source, target = "sun rain fog", "fog wind hail sun"
    batch = stack([encode([Example(source, target, "back")], vocabulary, model.recipe)], "cpu")
    with torch.no_grad():
        loss = torch.nn.functional.cross_entropy(
            network(batch)[0], batch.labels[0], ignore_index=0, reduction="sum"
        )
    (scored,) = Translator(model).score([source], [target], "back")
    assert scored.log_probability == pytest.approx(-float(loss), rel=1e-4)
    assert loss > 3


def test_examples_packed_in_a_row_do_not_see_each_other(model):
    network, vocabulary = restore(model)
    first, second = encode(SMALL[:2], vocabulary, model.recipe)
    start, length = first.lengths[1], second.lengths[1]
    with torch.no_grad():
        alone, packed = (network(stack([row], "cpu"))[0] for row in ([second], [first, second]))
    torch.testing.assert_close(packed[start : start + length], alone[:length], atol=1e-4, rtol=0)


def test_nothing_is_cut_short_in_silence(model):
    translator = Translator(model)
    with pytest.raises(TooLargeError):
        translator.candidates(["sun " * 1024], "same", beam=1, max_pieces=10)
    (options,) = translator.candidates(["sun rain fog hail"], "same", beam=2, max_pieces=3)
    assert all(option.pieces == len(option.text.split()) + 1 <= 3 for option in options)
    assert decode(*restore(model), ["sun rain fog hail"], "same", max_pieces=3) == [None]


def test_continuous_features_are_learned_through_the_projection(tmp_path):
    random = np.random.default_rng(0)
    shapes = dict(zip(WORDS, random.normal(size=(len(WORDS), 12)), strict=True))

    def frames(text):
        held = np.concatenate([[shapes[word]] * random.integers(2, 4) for word in text.split()])
        return (held + random.normal(scale=0.3, size=held.shape)).astype(np.float32)

    examples = [Example(frames(text), text, "text") for text in sentences(400)]
    train_model(tmp_path, replace(EASY, feature_size=12, epochs=14), examples[60:], examples[30:60])
    restored = restore(StoredModel.read(tmp_path))
    sources, expected = [example.source for example in examples[:30]], sentences(30)
    assert share_right(decode(*restored, sources, "text", 10), expected) >= 0.8
    noise = [random.normal(size=source.shape).astype(np.float32) for source in sources]
    assert share_right(decode(*restored, noise, "text", 10), expected) <= 0.1


def test_a_killed_run_keeps_the_old_model_and_resumes_to_the_same_weights(tmp_path, model):
    # A GPU has a random state that checkpoints do not hold, and adds numbers in no fixed order.
    train = partial(train_model, device="cpu")
    whole = train(tmp_path / "whole", TINY, SMALL, SMALL[:5])
    folder, said = tmp_path / "killed", []
    model.write(folder)
    with pytest.raises(Killed):
        train(folder, TINY, SMALL, SMALL[:5], say=kill_after_epoch_two)
    assert StoredModel.read(folder) == model
    with pytest.raises(InvalidInputError, match="other data or options"):
        train(folder, TINY, SMALL, SMALL[:6])
    assert train(folder, TINY, SMALL, SMALL[:5], say=said.append).weights == whole.weights
    assert [line[:9] for line in said] == ["Resuming ", "epoch 3/3"]
    assert not (folder / CHECKPOINT_FILE).exists()


def test_a_run_that_the_first_release_began_is_resumed(tmp_path):
    shutil.copy(Path(__file__).with_name("checkpoint-1.safetensors"), tmp_path / CHECKPOINT_FILE)
    recipe = replace(TINY, width=4, hidden_width=4, heads=1)
    examples, said = [Example("sun", "sun sun", "x"), Example("rain", "rain rain", "x")] * 8, []
    train_model(tmp_path, recipe, examples, examples[:2], device="cpu", say=said.append)
    assert said[0].startswith("Resuming after epoch 2")
    assert float(said[1].split()[-1]) == pytest.approx(2.22, abs=0.02)  # the validation loss


def test_restart_discards_a_checkpoint(tmp_path):
    (tmp_path / CHECKPOINT_FILE).write_bytes(b"damaged")
    said = []
    train_model(tmp_path, replace(TINY, epochs=1), SMALL, SMALL[:5], restart=True, say=said.append)
    assert said[0].startswith("Starting")


def test_training_stops_when_validation_gets_no_better(tmp_path):
    said = []
    training = [Example(text, "sun", "same") for text in sentences(30)]
    contrary = [Example("sun", "rain wind", "same")]
    train_model(tmp_path, replace(EASY, epochs=30, patience=2), training, contrary, say=said.append)
    epochs = len(said) - 1
    assert epochs < 30
    assert said[-1].endswith(f"(best: epoch {epochs - 2})")


def test_fine_tuning_starts_from_the_given_model(tmp_path, model):
    tuned = train_model(tmp_path, Recipe(epochs=1, learning_rate=1e-5), SMALL, SMALL[:5], start=model)
    assert decode(*restore(tuned), ["sun rain"], "back", 10) == ["rain sun"]


def test_two_runs_cannot_share_a_folder(tmp_path):
    with FileLock(tmp_path / ".training.lock"), pytest.raises(InvalidInputError, match="Another run"):
        train_model(tmp_path, TINY, SMALL, SMALL)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (np.zeros((5, 3), np.float32), "not frames x 4"),
        (np.full((5, 4), np.nan, np.float32), "not finite"),
        (np.zeros((1024, 4), np.float32), "longer than 1023"),
    ],
)
def test_a_bad_example_is_named(tmp_path, source, cause):
    bad = Example(source, "sun", "same", "clips.csv line 9")
    with pytest.raises(InvalidInputError, match=f"clips.csv line 9 .*{cause}"):
        train_model(tmp_path, replace(TINY, feature_size=4), [*SMALL, bad], SMALL)


def test_a_damaged_or_newer_model_is_refused(tmp_path, model):
    model.write(tmp_path)
    path = tmp_path / MODEL_FILE
    content = bytearray(path.read_bytes())
    content[content.index(model.weights) + len(model.weights) // 2] ^= 1
    path.write_bytes(content)
    with pytest.raises(UnavailableError, match="cannot be read"):
        StoredModel.read(tmp_path)
    with ZipFile(path, "w") as archive:
        archive.writestr("manifest.json", '{"format": 2}')
    with pytest.raises(UnavailableError, match="format 2"):
        StoredModel.read(tmp_path)
