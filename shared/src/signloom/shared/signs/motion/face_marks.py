"""Grammar on the face: brows and the headshake, laid over whatever a motion shows."""

from functools import lru_cache

import numpy as np

from signloom.shared.signs.motion.channels import HEAD, TURN, WEIGHTS, Channels
from signloom.shared.signs.motion.face_weights import columns, expression
from signloom.shared.signs.motion.layout import FPS, Floats
from signloom.shared.signs.motion.timing import ease

ONSET_FRAMES = 3
BROWS = {
    "brows-up": expression(browInnerUp=0.8, browOuterUp=0.7, eyeWide=0.5),
    "brows-down": expression(browDown=0.85, eyeSquint=0.35),
}
# The weights that move the brows, and the lids that go with them.
BROW_WEIGHTS = np.array(columns("browInnerUp", "browOuterUp", "browDown", "noseSneer"))
_MARKED_WEIGHTS = np.append(BROW_WEIGHTS, columns("eyeWide", "eyeSquint"))

_SHAKES_PER_SECOND = 2.4
_SHAKE_RADIANS = 0.27


def show_mark(mark: str, frames: Channels) -> None:
    """Bring the face to the mark from whatever the signs show, which could otherwise cancel it."""
    onset = _onset(len(frames))
    if mark == "headshake":
        turn = frames[:, HEAD.start + TURN]
        turn += onset * (headshake(len(frames)) - turn)
    else:
        weights = frames[:, WEIGHTS]
        weights[:, _MARKED_WEIGHTS] += onset[:, None] * (BROWS[mark] - weights)[:, _MARKED_WEIGHTS]


def headshake(frames: int) -> Floats:
    """The head's turn in each frame: three swings at least, since fewer are a glance."""
    swings = max(3, round(2 * _SHAKES_PER_SECOND * frames / FPS))
    phases = np.linspace(0, np.pi * swings, frames + 2)[1:-1]
    return np.asarray(_SHAKE_RADIANS * np.sin(phases), np.float32)


@lru_cache(maxsize=256)
def _onset(frames: int) -> Floats:
    steps = np.arange(1, frames + 1, dtype=np.float32)
    return ease(np.minimum(np.minimum(steps, steps[::-1]) / (ONSET_FRAMES + 1), 1))
