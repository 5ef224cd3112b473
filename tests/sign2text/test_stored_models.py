"""Models that the first release wrote still open, and give what they gave then."""

import shutil
from pathlib import Path

import numpy as np
import pytest

from signloom.shared.signs.library.installed import library
from signloom.shared.signs.motion.pose_file import write_pose
from signloom.shared.signs.motion.signer import resting
from signloom.shared.transformer.stored import StoredModel
from signloom.sign2text.observation import HEAD, RELAXED, Observation
from signloom.sign2text.spotting.meanings import Meanings
from signloom.sign2text.spotting.model import SpotterModel
from signloom.sign2text.spotting.spotter import Spotter
from signloom.sign2text.spotting.vocabulary import vocabulary
from signloom.sign2text.wording.sources import pose_source

STORED = Path(__file__).with_name("stored")


def waving(turns):
    angles = np.linspace(0, 2 * np.pi * turns, 30)
    hands = np.tile(RELAXED + np.array([[[330, 330, 0]], [[180, 260, 0]]]), (30, 1, 1, 1))
    hands[:, 1, :, :2] += 50 * np.c_[np.sin(angles), np.cos(angles / 2)][:, None]
    return Observation(hands.astype("f4"), np.ones((30, 2), bool), np.tile(HEAD, (30, 1)))


def test_a_recogniser_of_format_2():
    """Narrow random networks, with `waving(1)` and `waving(2)` as their examples."""
    model = SpotterModel.read(STORED / "recognizer-2.npz")
    (found,) = Spotter(model.weights, model.examples, Meanings(model.labels)).spot(waving(1.9)).matches
    assert [model.labels[one] for one in found.templates] == ["TWICE", "ONCE"]
    assert found.confidences == pytest.approx([0.2016, 0.2197], abs=0.001)


def test_a_recogniser_of_format_2_serves_a_language_without_its_written_signs(home, recognise):
    (folder := home / "models" / "recognizer" / "ase").mkdir(parents=True)
    shutil.copy(STORED / "recognizer-2.npz", folder / "spotter.npz")
    known = vocabulary(library().lexicon("ase")).known
    assert [one.gloss for one in known[-2:]] == ["ONCE", "TWICE"]
    assert {one.sign.pack.name for one in known[:-2]} == {"additions-ase"}  # which is in HamNoSys
    assert recognise(write_pose(resting(9)), "ase").reason.startswith("Nobody was signing")


def test_a_recogniser_of_format_3():
    """The same, with a weight for each of the later cues."""
    model = SpotterModel.read(STORED / "recognizer-3.npz")
    spotter = Spotter(model.weights, model.examples, Meanings(model.labels))
    (found,) = spotter.spot(waving(1.9)).matches
    assert model.reads_written_signs
    assert found.confidences == pytest.approx([0.2049, 0.2068], abs=0.001)


def test_a_recogniser_of_format_4():
    """The same, with a narrow network for whole signs."""
    model = SpotterModel.read(STORED / "recognizer-4.npz")
    found = Spotter(model.weights, model.examples, Meanings(model.labels)).look_up(waving(1.9))
    assert [model.labels[one] for one in found.templates] == ["TWICE", "ONCE"]
    assert found.confidences == pytest.approx([0.5153, 0.4298], abs=0.001)


def test_a_transformer_of_format_1_in_torch_and_in_ctranslate2(float32):
    pytest.importorskip("torch")
    from signloom.shared.transformer.translator import Translator
    from signloom.sign2text.wording.trained import TrainedModel

    stored = StoredModel.read(STORED / "transformer-1")
    model = TrainedModel(stored)
    texts, chances = zip(*model.translate([pose_source(waving(turns)) for turns in (0.3, 3)]), strict=True)
    assert (texts, model.notes.input) == (("slow", "fast"), "poses")
    assert [*chances, model.notes.lowest_probability] == pytest.approx([0.9850, 0.9878, 0.9848], abs=0.0005)
    (scored,) = Translator(stored).score(["fast"], ["slow slow"], "text")
    assert scored.log_probability == pytest.approx(-13.108, abs=0.001)  # as its weights give in torch
