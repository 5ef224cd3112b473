"""The simple movements, each as a right hand's departures from where it starts."""

import numpy as np

from signloom.shared.signs.motion.geometry import cross
from signloom.shared.signs.notation.animation import space, state, tracks
from signloom.shared.signs.notation.animation.space import Array
from signloom.shared.signs.notation.animation.state import ANGLES, CHANNELS, POINTING, TILT, TWIST
from signloom.shared.signs.notation.model import Circle, Oscillation, Straight, Wave

_SIZES = (-2, -1, 0, 1, 2)  # tiny, small, ordinary, large and larger
# For each size, in pixels.
_LENGTHS = (20, 42, 84, 132, 160)
_RADII = (10, 18, 32, 52, 62)
_PLANES = {"h": "l", "v": "u", "ur": "ur", "ul": "ul"}


def size_of(distance: float) -> float:
    """The size of a straight movement that covers `distance` pixels."""
    return float(np.interp(distance, _LENGTHS, _SIZES))


def straight(action: Straight, eased: bool, palm: Array) -> Array:
    distance = float(np.interp(action.size, _SIZES, _LENGTHS)) * (1.4 if action.wave else 1)
    seconds = tracks.seconds_for(distance / 70) * (2 if action.wave else 1.2 if action.arc else 1)
    progress = tracks.progress(tracks.samples(seconds), eased and not action.wave)[:, None]
    ahead = space.vector(action.direction)
    path: Array = ahead * distance * progress
    if action.arc:
        half = np.radians(72 + 27 * action.arc_size)  # of the angle that the arc turns through
        angle, radius = half * (2 * progress - 1), distance / 2 / np.sin(half)
        bulge = space.beside(action.direction, (action.arc,)) * (np.cos(angle) - np.cos(half))
        path = radius * (ahead * (np.sin(angle) + np.sin(half)) + bulge)
    if action.wave:
        # Where no plane is named, the hand waves as a fin does, across its own flat.
        named = [action.wave.plane] if action.wave.plane else ["v", "h"]
        sides = [space.beside(action.direction, (_PLANES[plane],)) for plane in named]
        side = max(sides, key=lambda side: abs(side @ palm) + 0.6 * (1 - abs(side[2])))
        swing = _wave(action.wave, 2.5 * progress) * _growing(action.growth, progress)
        path = path + side * swing
        return tracks.with_soft_ends(path[:, None])[:, 0] if eased else path
    return path


def circle(action: Circle, eased: bool, opposite: bool) -> tuple[Array, Array]:
    """The path about the circle's centre, and its first point. `opposite` starts half a turn on."""
    axis = space.vector(action.axis)
    start = action.start or ("d" if axis[1] > 0.9 else "u")  # level circles start nearest the body
    first = space.beside(action.axis, (start,))
    second = cross(axis, first)
    turns = 1.0
    if action.end and action.end != start:
        last = space.beside(action.axis, (action.end,))
        turns = float(np.arctan2(last @ second, last @ first) / (2 * np.pi) % 1)
    turns += action.extra_turns
    seconds = turns * (0.46 + 0.08 * action.size) * (1.6 if action.wave else 1)
    progress = tracks.progress(tracks.samples(max(seconds, 0.2)), False)[:, None]
    angle = 2 * np.pi * turns * progress + np.pi * opposite
    radius = np.interp(action.size, _SIZES, _RADII) * _growing(action.growth, progress)
    if action.wave:
        radius = radius + _wave(action.wave, 4 * turns * progress) / 2
    path = radius * (first * np.cos(angle) + second * np.sin(angle))
    if action.ellipse:
        major = space.beside(action.axis, (_PLANES[action.ellipse],))
        path = 0.65 * path + 0.7 * space.dot(path, major) * major
    return tracks.with_soft_ends(path[:, None])[:, 0] if eased else path, path[0]


def steer(states: Array, route: Array) -> None:
    """Turns one hand as its path turns, from the orientation that it starts with."""
    headings = space.unit(np.gradient(route, axis=0))
    turns = cross(headings[:-1], headings[1:])
    axis = space.unit(turns[space.dot(turns, turns).argmax()])
    angle = np.append(0, np.arcsin(np.clip(turns @ axis, -1, 1)).cumsum())
    if angle.max() - angle.min() > 3.6:  # no wrist goes full circle: the hand leans into the bend
        angle = 0.6 * np.sin(angle)
    elif abs(angle[-1]) < angle.max() - angle.min() - 0.5:  # a wave: the hand sways about its course
        angle = 0.35 * (angle - angle.mean())
    axes = space.rotated(state.axes(states), axis, angle[:, None, None])
    twist = np.unwrap(np.append(states[0, TWIST], state.twist_of(axes[:, 1], axes[:, 2])))[1:]
    states[:, POINTING], states[:, TWIST] = axes[:, 1], twist


def oscillation(action: Oscillation, angles: Array, cycles: int, opposite: bool) -> Array:
    """Departures in every channel, for a hand with joint `angles`."""
    seconds = cycles * (0.38 if action.kind.startswith("stir") else 0.32)
    time = tracks.progress(tracks.samples(seconds), False)
    phase = 2 * np.pi * cycles * time + np.pi * opposite
    swell = space.swell(np.minimum(time, 1 - time) * cycles * 3.5) * (1 + 0.4 * action.size)
    changes = np.zeros((len(time), CHANNELS))
    if action.kind == "twisting":
        changes[:, TWIST] = 0.7 * swell * np.sin(phase)
    elif action.kind == "fingerplay":
        changes[:, ANGLES] = _finger_play(action, angles.reshape(5, 4), phase * 1.25, swell)
    else:
        sideways, forwards = {
            "nodding": (0, 0.6),
            "swinging": (0.42, 0),
            "stircw": (-0.35, 0.4),
            "stirccw": (0.35, 0.4),
        }[action.kind]
        across = np.cos(phase) if sideways and forwards else np.sin(phase)
        changes[:, TILT] = np.stack([sideways * across, forwards * np.sin(phase)], -1) * swell[:, None]
    return changes


def _finger_play(action: Oscillation, angles: Array, phase: Array, swell: Array) -> Array:
    changes = np.zeros((len(phase), 5, 4))
    free = [row for row in range(1, 5) if angles[row, 1:].sum() < 200]
    rows = [digit - 1 for digit in action.digits] or free or [0]
    if not action.digits and angles[0, 1] > 30 and angles[rows, 1].min() > 40:
        changes[:, 0, 0] = 18 * swell * np.sin(phase)  # against the thumb, the fingers rub
        changes[:, rows, 2] = (-20 * swell * np.sin(phase))[:, None]
        return changes.reshape(-1, 20)
    for order, row in enumerate(rows):
        wag = swell * (0.4 + np.sin(phase + order * (np.pi if len(rows) == 2 else 1.7)))
        changes[:, row, 1:] = wag[:, None] * ((22, 12, 6) if row else (0, 15, 30))
    return changes.reshape(-1, 20)


def _wave(wave: Wave, cycles: Array) -> Array:
    sine = np.sin(2 * np.pi * cycles)
    swing: Array = (14 + 6 * wave.size) * (np.arcsin(0.99 * sine) / 1.2 if wave.zigzag else sine)
    return swing


def _growing(growth: int, progress: Array) -> Array:
    return 1 + growth * (progress - 0.5) * 1.2
