"""A stored file with a flipped bit, or cut short, gives the right answer or a clear error.

Packs and studies have tests of their own.
"""

import shutil
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from signloom.gateway.access.keys import Keyring, issue_key
from signloom.qe.svr import model as svr
from signloom.shared.core.errors import SignloomError
from signloom.shared.core.settings import settings
from signloom.shared.transformer.stored import MODEL_FILE, StoredModel
from signloom.sign2text.spotting.model import SpotterModel
from signloom.text2gloss.phrasebook import store
from signloom.text2text.gender.classifier import Classifier
from signloom.text2text.models.manifest import FILE, Manifest

TESTS = Path(__file__).parent

# Each writes a file as this release does, and returns it with a function that reads it.


def phrasebook(folder):
    with store.editing(path := folder / "fr-fsl.json") as rows:
        rows |= dict(enumerate(store.read_rows(TESTS / "text2gloss/phrasebook/phrasebook-1.json")))
    return path, lambda: store.read_rows(path)


def quality_estimator(folder):
    [(direction, regressor), *_] = svr.read_regressors(TESTS / "qe/svr/format-1.json").items()
    svr.write_regressor(path := folder / "svr.json", direction, regressor)
    return path, lambda: svr._read.__wrapped__(path, 0)


def gender_classifier(folder):
    Classifier.read(TESTS / "text2text/stored/classifier-1.json").write(path := folder / "fr.json")
    return path, lambda: (Classifier.read(path).weights, Classifier.read(path).grammar.data)


def translation_manifest(folder):
    Manifest.read(TESTS / "text2text/stored/manifest-1").write(folder)
    return folder / FILE, lambda: Manifest.read(folder)


def transformer(folder):
    StoredModel.read(TESTS / "sign2text/stored/transformer-1").write(folder)
    return folder / MODEL_FILE, lambda: StoredModel.read(folder)


def recogniser(folder):
    SpotterModel.read(TESTS / "sign2text/stored/recognizer-2.npz").write(path := folder / "spotter.npz")

    def read():
        model = SpotterModel.read(path)
        return model.fingerprint, model.labels, model.states.tolist(), model.lengths.tolist()

    return path, read


def checkpoint(folder):
    torch = pytest.importorskip("torch")
    from signloom.shared.training.checkpoints import load_checkpoint, save_checkpoint

    layer = torch.nn.Linear(30, 30)
    save_checkpoint(path := folder / "checkpoint.safetensors", {"layer": layer}, {"step": 12})
    return path, lambda: (load_checkpoint(path, {"layer": layer}), layer.weight.tolist())


def pix2pix(folder):
    pytest.importorskip("torch")
    from signloom.pose2video.styles.pix2pix.network import load_generator, save_generator

    shutil.unpack_archive(TESTS / "pose2video/styles/pix2pix-1.zip", folder)
    path = folder / "generator.safetensors"
    save_generator(path, load_generator(path))
    return path, lambda: [weights.tolist() for weights in load_generator(path).parameters()]


def damaged(data, count):
    random = Random(1)
    for _ in range(count):
        # Headers and indexes are a small part of a file, and lie at its ends.
        at = random.choice([random.randrange(len(data)), random.randrange(-600, 600) % len(data)])
        yield data[:at] + bytes([data[at] ^ 1 << random.randrange(8)]) + data[at + 1 :]
        yield data[:at]


@pytest.mark.parametrize(
    "write",
    [
        phrasebook,
        quality_estimator,
        gender_classifier,
        translation_manifest,
        transformer,
        recogniser,
        checkpoint,
        pix2pix,
    ],
)
def test_a_damaged_file_gives_the_right_answer_or_a_clear_error(write, tmp_path):
    path, read = write(tmp_path)
    whole = read()
    for data in damaged(path.read_bytes(), 150):
        path.write_bytes(data)
        with suppress(SignloomError):
            assert read() == whole


def test_a_damaged_file_of_keys_never_opens_the_gateway_or_grants_a_right():
    secret = issue_key("web")
    path = settings().keys
    for data in damaged(path.read_bytes(), 150):
        path.write_bytes(data)
        keys = Keyring(path)
        with suppress(SignloomError):
            keys.refresh()
        assert (keys.in_use, keys.name_of(""), keys.grants(keys.name_of(secret), "phrasebook")) == (
            True,
            None,
            False,
        )
