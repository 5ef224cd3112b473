"""A stored file with a flipped bit, or cut short, gives the right answer or a clear error."""

import os
import re
import shutil
from contextlib import suppress
from itertools import chain
from pathlib import Path
from random import Random
from unittest.mock import patch

import numpy as np
import pytest

from signloom.gateway.access.keys import Keyring, issue_key
from signloom.gateway.studies.store import DATABASE, Contents, Judgement, connected
from signloom.gloss2pose.importing.exporting import export_pack
from signloom.gloss2pose.importing.index import Defaults
from signloom.gloss2pose.importing.sources import find_clips
from signloom.qe.svr import model as svr
from signloom.shared.contracts.credit import Credit
from signloom.shared.core.array_cache import cached_arrays
from signloom.shared.core.checksums import LIST_NAME, list_checksums
from signloom.shared.core.errors import SignloomError
from signloom.shared.core.settings import settings
from signloom.shared.signs.lexicon.pack import Pack
from signloom.shared.transformer.stored import MODEL_FILE, StoredModel
from signloom.sign2text.spotting.model import SpotterModel
from signloom.text2gloss.phrasebook import store
from signloom.text2text.gender.classifier import Classifier
from signloom.text2text.models import pool
from signloom.text2text.models.manifest import FILE, Manifest

TESTS = Path(__file__).parent

# Each writes a file as this release does, and returns it with a function that reads it.


def pack(folder):
    """It holds frames and a sign model."""
    path = Path(shutil.copy(TESTS / "shared/signs/lexicon/version-2.pack", folder))

    def read():
        opened = Pack(path)
        return opened.entries, [opened.motion(at).tobytes() for at in range(len(opened.entries))]

    return path, read


def exported_pose(folder):
    export_pack(Pack(TESTS / "shared/signs/lexicon/version-2.pack"), folder := folder / "export")

    def read():
        clips = find_clips(folder, Defaults(None, None, Credit("", "")), None, lambda *_: None)
        return [(clip, clip.path.read_bytes()) for clip in clips if clip.path.is_file()]

    return min(folder.glob("poses/*")), read


def exported_checksums(folder):
    pose, read = exported_pose(folder)
    return pose.parents[1] / LIST_NAME, read


def study(folder):
    shutil.copy(TESTS / "gateway/studies/study-1.sqlite", folder / DATABASE)
    with connected(folder) as old:
        secret = old.new_link("rater-1")
        old.rate("rater-1", 0, Judgement(score=12))

    def read():
        with connected(folder) as opened:
            tasks = opened.tasks()
            outputs = [opened.output(one.task.system, one.task.shown) for one in tasks]
            return opened.contents(), tasks, outputs, opened.tasks(opened.rater_of(secret))

    return folder / DATABASE, read


def study_video(folder):
    (path := folder / "a.mp4").write_bytes(Random(1).randbytes(2000))
    with connected(folder) as old:
        contents = Contents(
            direction="spoken-to-signed", signed="fsl", spoken="fr", instructions=None, sentences=[]
        )
        old.fill(contents, {}, {})

    def read():
        with connected(folder) as opened:
            return opened.video(path.name).read_bytes()

    return path, read


def translation_weights(folder):
    (path := folder / "model.bin").write_bytes(Random(1).randbytes(2000))
    list_checksums(folder, [path])

    def read():
        with patch.object(pool, "Engine", lambda _: path.read_bytes()):
            return pool._load(folder)

    return path, read


def cache(folder):
    path, made = folder / "kept.npz", {"states": np.arange(3000), "lengths": np.arange(5)}
    cached_arrays(path, lambda: made)
    return path, lambda: {name: kept.tolist() for name, kept in cached_arrays(path, lambda: made).items()}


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
    SpotterModel.read(TESTS / "sign2text/stored/recognizer-4.npz").write(path := folder / "spotter.npz")

    def read():
        model = SpotterModel.read(path)
        return model.fingerprint, model.labels, [values.tolist() for values in vars(model.examples).values()]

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
    random = Random(os.environ.get("FUZZ_SEED", 1))
    for _ in range(count):
        # Headers and indexes are a small part of a file, and lie at its ends.
        at = random.choice([random.randrange(len(data)), random.randrange(-600, 600) % len(data)])
        yield data[:at] + bytes([data[at] ^ 1 << random.randrange(8)]) + data[at + 1 :]
        yield data[:at]


# By the row of the table in docs/architecture.md.
FORMATS = {
    "Lexicon pack": [pack],
    "A sign model in a pack": [pack],
    "Lexicon export": [exported_pose],
    "List of checksums": [exported_checksums],
    "Phrasebook": [phrasebook],
    "API keys": [],  # below
    "Rating study": [study, study_video],
    "Training checkpoint": [checkpoint],
    "Gloss and sign-to-text Transformer": [transformer],
    "Sign recogniser": [recogniser],
    "pix2pix model": [pix2pix],
    "Converted translation model": [translation_manifest, translation_weights],
    "Gender classifier": [gender_classifier],
    "`svr` quality estimator": [quality_estimator],
}


def test_every_stored_format_is_damaged_here():
    table = (TESTS.parent / "docs/architecture.md").read_text("utf-8").partition("## Stored formats")[2]
    assert set(re.findall(r"^\| ([^|(]+?) (?:\(.*\) )?\| \d", table, re.MULTILINE)) == set(FORMATS)


@pytest.mark.parametrize("write", [*dict.fromkeys(chain(*FORMATS.values())), cache])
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


def test_a_damaged_table_of_an_export_is_named_since_it_may_have_been_edited(tmp_path, caplog):
    pose, read = exported_pose(tmp_path)
    whole, table = read(), pose.parents[1] / "index.csv"
    assert not caplog.text
    for data in damaged(table.read_bytes(), 150):
        caplog.clear()
        table.write_bytes(data)
        with suppress(SignloomError):
            assert read() == whole or "has changed since it was exported" in caplog.text
