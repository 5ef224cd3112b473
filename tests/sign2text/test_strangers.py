"""Signs made by someone who is not in the lexicon."""

import numpy as np
import pytest

from signloom.shared.signs.library.installed import library
from signloom.shared.signs.motion.signer import hand_bones
from signloom.sign2text.observation import Observation, joined
from signloom.sign2text.spotting import whole_sign
from signloom.sign2text.spotting.model import SHIPPED, SpotterModel
from signloom.sign2text.spotting.templates import embed_takes, take_of
from signloom.sign2text.spotting.vocabulary import vocabulary
from signloom.sign2text.training.examples import read_examples
from signloom.sign2text.training.tracker_bias import TrackerBias
from signloom.sign2text.training.variation import vary


@pytest.fixture
def takes():
    return [take_of(sign.pack, sign.position) for sign in library().lexicon("fsl").signs[:400:20]]


def test_a_simulated_stranger_is_looked_up_alike_with_either_hand(takes):
    known, random, found = vocabulary(library().lexicon("fsl")), np.random.default_rng(0), 0
    for take in takes:
        progress = np.linspace(0, 1, len(take.frames))
        frames = vary(take.frames, np.zeros(len(progress), int), progress, random, 1)
        right, left = (known.spotter.look_up(view) for view in (frames, frames.mirrored()))
        assert np.sort(left.confidences)[-3:] == pytest.approx(np.sort(right.confidences)[-3:], abs=0.01)
        best = np.array(right.templates)[np.argsort(-right.confidences)[:5]]
        found += take.label in [known.known[template].gloss for template in best]
    assert found >= 16


def test_real_signs_that_were_never_trained_on_find_each_other(eval_data, tmp_path):
    with np.load(eval_data / "recognition" / "wlasl100-hands.npz") as stored:
        lengths = stored["lengths"][:120]
        np.savez(
            tmp_path / "some.npz",
            hands=stored["hands"][: lengths.sum()],
            lengths=lengths,
            labels=stored["labels"][:120],
        )
    examples = read_examples(tmp_path / "some.npz")["train"]
    wholes = embed_takes(SpotterModel.read(SHIPPED).weights, examples).wholes.astype("f4")
    labels = np.array([take.label for take in examples])
    nearest = (wholes @ wholes.T - 9 * np.eye(len(wholes))).argmax(1)
    assert np.mean(labels[nearest] == labels) > 0.7


def test_a_sign_has_the_same_vector_alone_and_among_others(takes):
    weights = SpotterModel.read(SHIPPED).weights
    together, alone = (
        whole_sign.embed(weights, whole_sign.describe_takes(own)) for own in (takes, takes[3:4])
    )
    assert together[3] == pytest.approx(alone[0], abs=1e-4)
    assert np.linalg.norm(together, axis=1) == pytest.approx(1, abs=1e-3)


def test_a_trackers_steady_error_in_depth_is_learned_from_other_signs(takes):
    def tracked(frames):
        return Observation(frames.hands * (1, 1, 0.5), frames.found, frames.head)

    exact, others = (joined([take.frames for take in own]) for own in (takes[::2], takes[1::2]))
    bones = hand_bones(exact.hands)
    seen = TrackerBias(exact, tracked(others)).applied(bones, exact.raised / 2, np.random.default_rng(0))
    up = exact.raised > 0.9
    assert seen[up].std((0, 1)) / bones[up].std((0, 1)) == pytest.approx([1, 1, 0.5], abs=0.2)
