"""What the shipped LSF recordings do besides signing, beside what synthesised signs do.

    python benchmarks/liveliness.py

Its figures are the amounts in shared/signs/motion/body.py and the speed profile in animation/tracks.py.
"""

from itertools import pairwise

import numpy as np

from signloom.shared.signs.library.installed import library
from signloom.shared.signs.motion import channels as channel
from signloom.shared.signs.motion import layout, skeleton
from signloom.shared.signs.motion.channels import Channels
from signloom.shared.signs.motion.face_weights import face_points
from signloom.shared.signs.motion.geometry import Array, length
from signloom.shared.signs.motion.signer import REST

_LIPS = [point - layout.FACE.start for point in layout.face_points(["13", "14"])]
_PLACES = np.linspace(0, 1, 11)


def signs(signed: str, via: str, count: int) -> list[Channels]:
    """The signs proper."""
    chosen = [sign for sign in library().lexicon(signed).signs if sign.entry.via == via][:count]
    return [sign.channels()[sign.entry.lead_frames : -sign.entry.tail_frames or None] for sign in chosen]


def bearing(channels: Channels) -> Array:
    """The trunk's tilt, the head's nod and tilt, and the left and right shrug."""
    head = channels[:, channel.NECK] + channels[:, channel.HEAD]
    trunk = channels[:, channel.SPINE][:, channel.TILT]
    return np.c_[trunk, head[:, [channel.NOD, channel.TILT]], channel.arms(channels)[..., channel.SHRUG]]


def fit_to_arms(recordings: list[Channels]) -> None:
    # With their mirror images, so that no signer's habit of leaning to one side is learned.
    frames = np.concatenate([*recordings, *map(skeleton.mirrored, recordings)])
    wrists = [layout.LEFT_WRIST, layout.RIGHT_WRIST]
    moved = (skeleton.points(frames)[:, wrists, :2] - REST[wrists, :2]).reshape(-1, 4) / 100
    inputs, outputs = np.c_[moved, np.ones(len(frames))], bearing(frames)
    fit = np.linalg.lstsq(inputs, outputs, rcond=None)[0]
    print("Radians of trunk tilt, nod, head tilt, left and right shrug")
    print(f"for 100 pixels of the left wrist's x and y, and the right's:\n{fit[:4]}")
    print("Share of the variance explained:", 1 - (outputs - inputs @ fit).var(0) / outputs.var(0))


def strokes(channels: Channels) -> list[Array]:
    """The right wrist's speeds over each movement of 25 pixels or more between two near stops."""
    speeds = length(np.diff(skeleton.points(channels)[:, layout.RIGHT_WRIST, :2], axis=0))
    padded = np.r_[np.inf, speeds, np.inf]
    stops = np.flatnonzero((speeds <= padded[:-2]) & (speeds <= padded[2:]))
    between = [speeds[start : stop + 1] for start, stop in pairwise(stops)]
    return [each for each in between if each.sum() > 25 and max(each[0], each[-1]) < 0.3 * each.max()]


def describe(name: str, chosen: list[Channels]) -> None:
    gaps = [np.diff(face_points(sign[:, channel.WEIGHTS])[:, _LIPS, 1]) for sign in chosen]
    nods = np.array([bearing(sign)[[0, -1], 1] for sign in chosen])
    moves = [speeds for sign in chosen for speeds in strokes(sign)]
    shapes = [np.interp(_PLACES, np.linspace(0, 1, len(each)), each / each.mean()) for each in moves]
    print(f"\n{name}: {len(chosen)} signs, {len(moves)} strokes")
    print(f"Lips part or close by 3 pixels or more: {np.mean([np.ptp(gap) >= 3 for gap in gaps]):.0%}")
    print(
        "Spread within a sign:",
        np.concatenate([bearing(sign) - bearing(sign).mean(0) for sign in chosen]).std(0),
    )
    print(f"Nod from first to last frame: {np.diff(nods).mean():.3f}")
    print("Speed over a stroke, against its mean:", np.mean(shapes, axis=0))
    for low, high in pairwise((25, 50, 100, 400)):
        seconds = [(len(each) - 1) / layout.FPS for each in moves if low < each.sum() <= high]
        print(f"Strokes of {low} to {high} pixels last {np.median(seconds):.2f} s")


if __name__ == "__main__":
    np.set_printoptions(precision=3, suppress=True)
    recorded = signs("fsl", "recording", 1000)
    fit_to_arms(recorded)
    describe("LSF recordings", recorded)
    describe("DSGS, synthesised", signs("sgg", "notation", 500))
