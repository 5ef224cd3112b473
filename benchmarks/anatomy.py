"""Whether a body could do what the signer does, measured from the points alone.

python benchmarks/anatomy.py [SENTENCES]
"""

import sys
from itertools import pairwise

import numpy as np
from pace import PAIRS, everyday

from signloom.gateway.messages import TextToPose
from signloom.gateway.pipelines import text_to_pose
from signloom.shared.languages import codes
from signloom.shared.signs.library.installed import library
from signloom.shared.signs.motion import layout
from signloom.shared.signs.motion.geometry import angle_between, cross, dot, length, unit
from signloom.shared.signs.motion.hand import palm_axes
from signloom.shared.signs.motion.layout import FRAME_MS, HAND_PARENTS, LEFT_HAND, RIGHT_HAND
from signloom.shared.signs.motion.pose_file import read_motion
from signloom.shared.signs.motion.signer import REST

BONES = np.array(
    [bone for arm in layout.ARMS for bone in ((arm.shoulder, arm.elbow), (arm.elbow, arm.wrist))]
    + [
        (arm.hand.start + a, arm.hand.start + b + 1)
        for arm in layout.ARMS
        for b, a in enumerate(HAND_PARENTS)
    ]
)
PALM = np.array([(0, 5, 9), (0, 9, 13), (0, 13, 17)])
# Fingers are 10 pixels thick, so centre lines this close lie mostly within each other.
WITHIN = 3


def stretch(motion):
    """The greatest change in a bone's length, as a share."""
    lengths = [length(points[..., BONES[:, 0], :] - points[..., BONES[:, 1], :]) for points in (motion, REST)]
    return float(np.abs(lengths[0] / lengths[1] - 1).max())


def palm_turn(motion):
    """The most that a palm turns in one frame, in degrees."""
    axes = palm_axes(motion[:, layout.HANDS].reshape(-1, 2, 21, 3))
    return float(np.degrees(angle_between(axes[1:], axes[:-1]).max(initial=0)))


def wrist_bend(motion):
    forearms = unit(
        motion[:, layout.LEFT_WRIST : layout.LEFT_HIP] - motion[:, layout.LEFT_ELBOW : layout.LEFT_WRIST]
    )
    along = palm_axes(motion[:, layout.HANDS].reshape(-1, 2, 21, 3))[..., 1, :]
    return float(np.degrees(np.arccos(dot(forearms, along).clip(-1, 1)).max()))


def intersecting(motion):
    """For each frame: whether a bone of one hand passes through a bone or the palm of the other."""
    left, right = motion[:, LEFT_HAND].astype(float), motion[:, RIGHT_HAND].astype(float)
    near = length(left[:, :, None] - right[:, None]).min((1, 2)) < 30
    left, right = left[near], right[near]
    crossing = (bone_distances(left, right) < WITHIN).any((1, 2))
    near[near] = crossing | through_palm(left, right) | through_palm(right, left)
    return near


def bone_distances(left, right):
    start, other = left[:, HAND_PARENTS, None], right[:, None, HAND_PARENTS]
    along, across = left[:, 1:, None] - start, right[:, None, 1:] - other
    share = 0.5
    for _ in range(12):  # each one's nearest point to the other's, in turns
        theirs = (dot(start + share * along - other, across) / dot(across, across)).clip(0, 1)
        share = (dot(other + theirs * across - start, along) / dot(along, along)).clip(0, 1)
    return length(start + share * along - other - theirs * across)


def through_palm(hand, other):
    start = hand[:, HAND_PARENTS, None, None]
    along = hand[:, 1:, None, None] - start
    corners = other[:, None, PALM] - start
    normal = cross(corners[..., 1:2, :] - corners[..., :1, :], corners[..., 2:, :] - corners[..., :1, :])
    heights = dot(corners[..., :1, :], normal), dot(corners[..., :1, :] - along, normal)
    sides = dot(cross(corners, np.roll(corners, 1, -2)), along)
    inside = (sides > 0).all((-1, -2)) | (sides < 0).all((-1, -2))
    return (inside & (heights[0] * heights[1] < 0)[..., 0, 0]).any((1, 2))


def report(title, motions, signs=None):
    """`motions` yields each with how many of its signs have hands that intersect."""
    rows = np.array(
        [(100 * stretch(one), palm_turn(one), wrist_bend(one), crossed) for one, crossed in motions]
    )
    over = (rows[:, :3] > (1, 60, 100)).sum(0)
    cells = " | ".join(f"{value:.2f} ({count})" for value, count in zip(rows.max(0), over, strict=False))
    print(f"| {title} | {cells} | {rows[:, 3].sum():.0f} of {signs or len(rows)} |", flush=True)


def shipped(signed):
    motions = (sign.motion() for sign in library().lexicon(signed).signs if sign.entry.signed == signed)
    report(f"Every {signed} sign", ((motion, intersecting(motion).any()) for motion in motions))


def sentences(spoken, signed, lines):
    motions, signs = [], 0
    for line in lines:
        signing = text_to_pose(TextToPose(text=line, spoken=spoken, signed=signed))
        crossed = intersecting(motion := read_motion(signing.pose))
        # Each sign answers for the transition into it too.
        ends = [0, *(sign.end_ms // FRAME_MS for sign in signing.timeline)]
        motions.append((motion, sum(crossed[start:stop].any() for start, stop in pairwise(ends))))
        signs += len(signing.timeline)
    report(f"{len(lines)} sentences in {signed}", motions, signs)


def main(count):
    print("| | Bone length, % (over 1) | Palm turn, ° (over 60) | Wrist, ° (over 100) | Hands intersect |")
    print("|---|--:|--:|--:|--:|")
    for signed in codes("signed"):
        if any(sign.entry.signed == signed for sign in library().lexicon(signed).signs):
            shipped(signed)
    for spoken, lines in everyday(count, seed=1).items():
        sentences(spoken, PAIRS[spoken], lines)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 500)
