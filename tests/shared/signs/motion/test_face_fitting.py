import numpy as np
from scipy.spatial.transform import Rotation

from signloom.shared.signs.motion import face_weights, layout
from signloom.shared.signs.motion.face_fitting import CENTRE, fit_faces
from signloom.shared.signs.motion.face_weights import COUNT, columns, expression, face_points
from signloom.shared.signs.motion.signer import resting


def random_faces(count):
    random = np.random.default_rng(0)
    weights = (random.random((count, COUNT)) * (random.random((count, COUNT)) < 0.2)).astype(np.float32)
    turns = Rotation.from_rotvec(random.uniform(-0.3, 0.3, (count, 3))).as_matrix()
    return weights, turns, ((face_points(weights) - CENTRE) @ turns + CENTRE + 7).astype(np.float32)


def test_a_turned_face_gives_back_its_turn_and_every_weight():
    weights, turns, faces = random_faces(200)
    head, fitted = fit_faces(faces)
    assert np.abs(head.rotation - turns).max() < 1e-3
    assert np.abs(fitted - weights).max() < 0.02


def test_a_tracked_face_is_matched_closely_and_its_noise_is_no_gaze_or_tongue():
    shown = expression(jawOpen=0.5, mouthPucker=0.4, browDown=0.8, eyeBlink=0.6)
    faces = face_points(shown) + np.random.default_rng(0).normal(0, 0.2, (50, 128, 3))
    _, fitted = fit_faces(faces)
    assert np.abs(fitted.mean(axis=0) - shown).max() < 0.15
    assert not fitted[:, columns("tongueOut", "eyeLookIn", "eyeLookOut", "eyeLookUp", "eyeLookDown")].any()


def test_mirrored_weights_give_the_mirrored_face():
    weights, _, _ = random_faces(20)
    frames = resting(20)
    frames[:, layout.FACE] = face_points(weights)
    mirrored = face_points(weights[:, face_weights.OPPOSITE])
    assert np.abs(layout.mirrored(frames)[:, layout.FACE] - mirrored).max() < 1e-3
