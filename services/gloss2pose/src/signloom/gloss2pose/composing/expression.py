"""What the face adds to one sign: the mouthed word, a look at what is pointed at, and an emotion."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from signloom.gloss2pose.composing.clip import Clip
from signloom.shared.contracts.glosses import Emotion, Place
from signloom.shared.signs.motion import skeleton
from signloom.shared.signs.motion.channels import HEAD, WEIGHTS, Channels
from signloom.shared.signs.motion.face_marks import BROW_WEIGHTS
from signloom.shared.signs.motion.face_weights import columns, expression, gaze
from signloom.shared.signs.motion.layout import FACE, Floats
from signloom.shared.signs.motion.mouthing import MOUTH, mouthed

# Eyes and mouth carry these. Their brows stay under half of a question's, and never rise as a whole.
_EMOTIONS: dict[Emotion, Floats] = {
    "happy": expression(mouthSmile=0.8, cheekSquint=0.7, eyeSquint=0.15),
    "sad": expression(browInnerUp=0.4, eyeBlink=0.25, mouthFrown=0.7, mouthShrugLower=0.25),
    "angry": expression(noseSneer=0.6, eyeSquint=0.5, mouthFrown=0.45, mouthPress=0.7),
    "worried": expression(browInnerUp=0.4, browDown=0.15, eyeWide=0.3, mouthFrown=0.35, mouthStretch=0.4),
    "surprised": expression(eyeWide=0.9, jawOpen=0.3, mouthFunnel=0.35),
}
_SMILE = columns("mouthSmile")
_CORNERS = columns("mouthSmile", "mouthFrown")
_ROUNDING = columns("mouthPucker", "mouthFunnel")
_CORNERS_WHILE_SPEAKING = 0.7

# To the signer's left, and up. Pointing at the signer or the viewer keeps the eyes on the viewer.
_LOOKS: dict[Place, tuple[float, float]] = {
    "right": (-0.6, -0.15),
    "left": (0.6, -0.15),
    "far-right": (-0.9, 0),
    "far-left": (0.9, 0),
    "here": (0, -0.7),
    "there": (-0.2, 0.6),
}
_GAZE = columns("eyeLookIn", "eyeLookOut", "eyeLookUp", "eyeLookDown")
_HEAD_FOLLOWS = 0.1  # radians, for eyes that have turned all the way
_MOST_KEPT = 4  # for one clip


class FaceCue(NamedTuple):
    sounds: str | None = None  # IPA. Empty closes the mouth.
    overrides: bool = False  # the sounds replace what the sign's own mouth does, and do not yield to it
    strength: float = 1
    drawn_out: bool = False
    looks_at: Place | None = None


NO_CUE = FaceCue()
_expressed: WeakKeyDictionary[Clip, dict[tuple[FaceCue, Emotion, bool], Clip]] = WeakKeyDictionary()


def expressed(clip: Clip, cue: FaceCue, emotion: Emotion, brows_reserved: bool) -> Clip:
    """The clip with that face, kept for as long as `clip` is. Grammar may have reserved the brows."""
    emotes = emotion != "neutral"
    if cue.sounds is None and cue.looks_at not in _LOOKS and not emotes:
        return clip
    kept, key = _expressed.setdefault(clip, {}), (cue, emotion, emotes and brows_reserved)
    if (shown := kept.get(key)) is None:
        channels, motion = _with_cue(clip, cue), clip.motion.copy()
        if emotes:
            _emote(channels[:, WEIGHTS], _EMOTIONS[emotion], brows_reserved)
        motion[:, FACE] = skeleton.face_points(channels)
        if len(kept) >= _MOST_KEPT:
            kept.clear()
        shown = kept[key] = Clip(channels, clip.lead, clip.tail, motion)
    return shown


def _with_cue(clip: Clip, cue: FaceCue) -> Channels:
    channels = clip.channels.copy()
    weights = channels[:, WEIGHTS]
    proper = channels[clip.entries[0] : clip.exits[0] + 1]
    if cue.sounds is not None and (cue.overrides or not weights[:, MOUTH].any()):
        weights[:, MOUTH] = 0
        # The last frame is left free, since it may be held.
        proper[:-1, WEIGHTS] += cue.strength * mouthed(cue.sounds, len(proper) - 1, cue.drawn_out)
    if cue.looks_at in _LOOKS and not weights[:, _GAZE].any():
        _look(proper, *_LOOKS[cue.looks_at])
    return channels


def _look(frames: Channels, left: float, up: float) -> None:
    """The eyes are there as the hand starts, and back on the viewer as it ends."""
    away = np.clip(np.arange(len(frames))[::-1] / 2, 0, 1)[:, None]
    frames[:, WEIGHTS] += away * gaze(left, up)
    frames[:, HEAD] += _HEAD_FOLLOWS * np.array((left, -up, 0))


def _emote(weights: Floats, emotion: Floats, brows_reserved: bool) -> None:
    """Add an emotion that yields to the sign's own brows and mouth."""
    added = np.repeat(emotion[None], len(weights), axis=0)
    if not emotion[_SMILE].any():
        weights[:, _SMILE] = 0  # a recorded signer's, which would contradict it
    added[:, BROW_WEIGHTS] *= 0 if brows_reserved else max(1 - 2 * weights[:, BROW_WEIGHTS].max(), 0)
    if weights[:, MOUTH].any():
        unrounded = (1 - weights[:, _ROUNDING].sum(axis=1, keepdims=True)).clip(0)
        added[:, MOUTH] = 0
        added[:, _CORNERS] = _CORNERS_WHILE_SPEAKING * unrounded * emotion[_CORNERS]
    np.minimum(weights + added, 1, out=weights)
