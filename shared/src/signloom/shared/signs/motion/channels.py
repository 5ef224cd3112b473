"""The numbers that pose the signer in one frame: joint angles in radians, then face weights from 0 to 1.

Between two postures that a body can take, every blend of these numbers is one too. Both arms are described
as a right arm, so equal numbers make a mirror image.
"""

from typing import TypeAlias

from signloom.shared.signs.motion.layout import Floats

# Shape (frames, CHANNELS), at `layout.FPS`. `skeleton.points` gives their `Motion`.
Channels: TypeAlias = Floats

# Each holds TURN (to the signer's left), NOD (forwards) and TILT (to the signer's left). 0 is upright.
SPINE, NECK, HEAD = slice(0, 3), slice(3, 6), slice(6, 9)
TURN, NOD, TILT = range(3)
TRUNK_AND_HEAD = slice(0, 9)
LEFT, RIGHT = slice(9, 39), slice(39, 69)
ARMS = slice(9, 69)
ANGLES = slice(0, 69)
WEIGHTS = slice(69, 121)  # in the order of `face_weights.NAMES`
CHANNELS = 121

# Within an arm.
SHRUG, SHOULDER_FORWARD = 0, 1
# From hanging down: raised forwards and a little outwards, brought across the body, turned inwards.
UPPER_ARM = slice(2, 5)
ELBOW = 5
TWIST = 6  # of the forearm: from the thumb facing the shoulder, towards the palm facing away from it
WRIST = slice(7, 9)  # bent towards the thumb, then towards the palm
REACH = slice(2, 9)  # all that places the hand, but the shoulder
HAND = slice(9, 30)  # as `hand.hand_points` takes them
FINGERS, THUMB_ROLL = slice(9, 29), 29
PER_ARM = 30


def arms(channels: Floats) -> Floats:
    """A view shaped (..., left or right, PER_ARM)."""
    return channels[..., ARMS].reshape(*channels.shape[:-1], 2, PER_ARM)
