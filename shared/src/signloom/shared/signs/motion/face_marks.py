"""Grammar on the face: brows and the headshake, laid over whatever a motion shows."""

import numpy as np

from signloom.shared.signs.motion.channels import HEAD, TURN, WEIGHTS, Channels
from signloom.shared.signs.motion.face_weights import columns, expression
from signloom.shared.signs.motion.layout import FPS
from signloom.shared.signs.motion.timing import ease

ONSET_FRAMES = 3

_SHAKES_PER_SECOND = 2.4
_SHAKE_RADIANS = 0.27
_BROW_WEIGHTS = columns("browInnerUp", "browOuterUp", "browDown", "eyeWide", "eyeSquint")
_BROWS = {
    "brows-up": expression(browInnerUp=0.8, browOuterUp=0.7, eyeWide=0.5)[_BROW_WEIGHTS],
    "brows-down": expression(browDown=0.85, eyeSquint=0.35)[_BROW_WEIGHTS],
}
MARKS = {*_BROWS, "headshake"}


def show_mark(mark: str, frames: Channels) -> None:
    """Bring the face to the mark from whatever the signs show, which could otherwise cancel it."""
    count = len(frames)
    steps = np.arange(1, count + 1, dtype=np.float32)
    onset = ease(np.minimum(np.minimum(steps, steps[::-1]) / (ONSET_FRAMES + 1), 1))
    if mark == "headshake":
        swings = max(3, round(2 * _SHAKES_PER_SECOND * count / FPS))
        turn = frames[:, HEAD.start + TURN]
        turn += onset * (_SHAKE_RADIANS * np.sin(steps * (np.pi * swings / (count + 1))) - turn)
    else:
        weights = frames[:, WEIGHTS]
        weights[:, _BROW_WEIGHTS] += onset[:, None] * (_BROWS[mark] - weights[:, _BROW_WEIGHTS])
