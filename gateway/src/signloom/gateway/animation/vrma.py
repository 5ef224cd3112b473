"""`.vrma`: VRM Animation 1.0, which holds no figure and plays on any VRM avatar."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from signloom.gateway.animation import bones
from signloom.gateway.animation.fitting.arms import fitted
from signloom.gateway.animation.fitting.vrm import read_physique
from signloom.gateway.animation.gltf import Gltf
from signloom.gateway.animation.joint_keys import joint_keys
from signloom.gateway.animation.keyframes import WEIGHT_TOLERANCE, Keys, Tracks
from signloom.shared.contracts.signing import Report
from signloom.shared.signs.motion import face_weights, humanoid
from signloom.shared.signs.motion.channels import WEIGHTS, Channels
from signloom.shared.signs.motion.face_weights import columns, expression, gaze
from signloom.shared.signs.motion.layout import Floats
from signloom.shared.signs.motion.mouthing import SHAPES

_EXTENSION = "VRMC_vrm_animation"
# How VRM's own expressions look in ARKit's weights. VRM has none for the brows alone, so a question's brows
# come out as half of "surprised" or "angry". An avatar's full emotion is stronger than the signer ever shows.
_LOOKS = {
    **{name: SHAPES[sound] for name, sound in zip(("aa", "ih", "ou", "ee", "oh"), "aiueo", strict=True)},
    "happy": expression(mouthSmile=1.4, cheekSquint=1.2),
    "sad": expression(browInnerUp=0.8, mouthFrown=1.2),
    "angry": expression(browDown=1, noseSneer=0.7, eyeSquint=0.7),
    "surprised": expression(browInnerUp=1, browOuterUp=1, eyeWide=1.3),
}
_PRESETS = (*_LOOKS, "blink", "blinkLeft", "blinkRight")
_MIXES = np.array(list(_LOOKS.values()))
_OVERLAPS = _MIXES @ _MIXES.T
_FITTING_ROUNDS = 8
_GAZE_RADIANS = np.radians(30)  # of eyes that have turned all the way
# From weights to the turn towards the signer's left, and the one downwards.
_GAZE_TURNS = np.array([(gaze(1, 0) - gaze(-1, 0)) / 2, (gaze(0, -1) - gaze(0, 1)) / 2]).T * _GAZE_RADIANS


def write_vrma(
    blocks: Iterable[Channels], fps: int, report: Report, avatar: Path | None = None
) -> Iterator[bytes]:
    """`avatar` is a `.vrm` file, to whose body the arms are fitted."""
    physique = read_physique(avatar) if avatar else None
    names = (*_PRESETS, *face_weights.NAMES)
    joints, faces, eyes = Tracks(fps), Tracks(fps), Tracks(fps)
    for block in blocks:
        weights = block[:, WEIGHTS]
        rotations = humanoid.rotations(block)
        joints.add(joint_keys(fitted(rotations, physique) if physique else rotations))
        faces.add(
            Keys.of(np.c_[preset_weights(weights), weights][..., None], np.full(len(names), WEIGHT_TOLERANCE))
        )
        eyes.add(Keys.of(_gaze(weights)[:, None], np.array([0.005])))

    gltf = Gltf()
    gltf.animate_joints(joints)
    expressions: dict[str, dict[str, dict[str, int]]] = {}
    for name, (times, values) in zip(names, faces, strict=True):
        if values.any():
            node = gltf.add_root({"name": name})
            expressions.setdefault("preset" if name in _PRESETS else "custom", {})[name] = {"node": node}
            gltf.animate(node, "translation", times, values * np.array([1, 0, 0], np.float32))
    look_at = gltf.add_root({"name": "lookAt"})
    gltf.animate(look_at, "rotation", *next(iter(eyes)))
    gltf.json["extensionsUsed"] = [_EXTENSION]
    gltf.json["extensions"] = {
        _EXTENSION: {
            "specVersion": "1.0",
            "humanoid": {"humanBones": {name: {"node": node} for name, node in bones.INDEX.items()}},
            "expressions": expressions,
            "lookAt": {"node": look_at},
        }
    }
    yield from gltf.file(report)


def preset_weights(weights: Floats) -> Floats:
    """The mix of VRM's expressions that is nearest to each face, by least squares within 0 and 1."""
    wanted = _MIXES @ weights.T
    # Vowels are so alike that a mix of them would settle slowly, so it starts as the nearest look alone.
    alone = wanted / _OVERLAPS.diagonal()[:, None]
    mix = alone * (np.arange(len(_MIXES))[:, None] == (alone * wanted).argmax(axis=0))
    for _ in range(_FITTING_ROUNDS):
        for look, overlaps in enumerate(_OVERLAPS):
            better = mix[look] + (wanted[look] - overlaps @ mix) / overlaps[look]
            np.minimum(np.maximum(better, 0), 1, out=mix[look])
    lids = weights[:, columns("eyeBlink")]
    both = lids.min(axis=1, keepdims=True)
    return np.hstack([mix.T, both, lids - both])


def _gaze(weights: Floats) -> Floats:
    """Quaternions that turn +Z to where the eyes look."""
    halves = (weights @ _GAZE_TURNS).T / 2
    (left, down), (ahead, level) = np.sin(halves), np.cos(halves)
    return np.asarray(np.stack([ahead * down, left * level, -left * down, ahead * level], -1), np.float32)
