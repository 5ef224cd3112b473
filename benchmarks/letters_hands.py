"""Synthesised hands, as another person might shape and turn them."""

import numpy as np

from signloom.shared.signs.motion.geometry import length, rotated, unit
from signloom.shared.signs.motion.hand import hand_angles, hand_points, palm_axes
from signloom.shared.signs.motion.signer import hand_bones, hand_from_bones

# In radians.
_JOINT_SPREAD = np.radians([9, 8, 9, 14, *[1.5, 4, 5, 5] * 4, 15])
_TURN_SPREAD = np.array([0.24, 0.38, 0.17])  # about the picture's x and y, and within it
_THUMB = [0, 1, 2, 3, 20]


class Hands:
    """Right hands: `local` is their points in their palms' `axes`."""

    def __init__(self, hands):
        self.axes = palm_axes(hands)
        self.local = (hands - hands[:, :1]) @ self.axes.swapaxes(1, 2)

    def deviations(self, chosen, random, strength):
        """For each chosen hand: what to add to its `local` points, and a turn, as a vector."""
        count, angles, axes = len(chosen), hand_angles(self.local[chosen]).astype("f"), self.axes[chosen]
        amounts = (strength * random.uniform(0.4, 1.4, count))[:, None]
        changes = random.standard_normal((count, 21)) * _JOINT_SPREAD
        # The fingers change together too: curled ones loosen, and straight ones lean or arch.
        flexion, changed = (values[:, 4:20].reshape(count, 4, 4)[..., 1:] for values in (angles, changes))
        curled = flexion.sum(-1, keepdims=True) / 4
        changed += random.normal((-0.15, -0.05, -0.1), 0.17, (count, 1, 3)) * curled
        changed += random.normal((0.08, 0.05, 0.03), (0.17, 0.08, 0.05), (count, 1, 3)) * (1 - curled)
        # Where a hand does not point up, the wrist bends less than is written, and the knuckles more.
        lowered = (1 + axes[:, 1, 1:2]).clip(0, 1)
        eased = lowered * random.uniform(-0.1, 0.6, (count, 1))
        changed[..., 0] += eased * (1 - curled[..., 0]).clip(0, 1)
        # A thumb that a letter does not need may lie anywhere.
        stray = (random.random((count, 1)) < 0.06) * random.uniform(0.3, 0.9, (count, 1))
        changes[:, _THUMB] += stray * (random.permutation(angles) - angles)[:, _THUMB]

        bones = hand_bones(hand_points((angles + amounts * changes).astype("f"))).reshape(-1, 5, 4, 3)
        builds = random.normal(0, 0.05, (count, 5, 1, 1)) + random.normal(0, 0.08, (count, 1, 4, 1))
        bones *= np.exp(amounts[..., None, None] * (builds + random.normal(0, 0.07, (count, 1, 1, 3))))
        offsets = hand_from_bones(bones.reshape(-1, 20, 3)) - hand_points(angles)
        # The tracker puts the wrist towards the forearm, which is below.
        sinking = random.normal(0, 3, (count, 3))
        sinking[:, 1:2] = lowered * (sinking[:, 1:2] + 6 + 20 * eased)
        offsets[:, 0] += amounts * np.einsum("nij,nj->ni", axes, sinking)
        turns = random.standard_t(10, (count, 3)) * _TURN_SPREAD - eased * axes[:, 0]
        return offsets, (turns * amounts).astype("f")

    def varied(self, chosen, random, strength):
        offsets, turns = self.deviations(chosen, random, strength)
        hands = turned((self.local[chosen] + offsets) @ self.axes[chosen], turns)
        noise = random.uniform(0, 0.8, len(hands)) * strength
        hands += random.standard_normal(hands.shape, "f") * noise[:, None, None]
        return hands * np.exp(random.normal(0, (0.07, 0.03, 0), (len(hands), 1, 3)))


def turned(hands, turns):
    return hands @ rotated(np.eye(3, dtype="f"), unit(turns)[:, None], length(turns)[:, None, None])
