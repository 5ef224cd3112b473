"""One sign, whether it was written in HamNoSys, gestural SiGML or SignWriting.

Directions are the signer's: u(p), d(own), l(eft), r(ight), o(ut) and i(n), combined as in "uol". Where
notation can name a value between two others, the field is a tuple of one or both. Digits count from the
thumb, 1, to the little finger, 5. Pairs list the dominant hand first.
"""

from dataclasses import dataclass, replace
from typing import TypeAlias

from signloom.shared.core.errors import InvalidInputError

MAX_NESTING = 12

Direction: TypeAlias = tuple[str, ...]

BASE_SHAPES = (
    *("fist", "flat", "finger2", "finger23", "finger23spread", "finger2345"),
    *("pinch12", "pinchall", "pinch12open", "cee12", "ceeall", "cee12open"),
)
BENDS = ("bent", "round", "hooked", "dblbent", "dblhooked", "halfbent")
THUMB_POSITIONS = ("out", "across", "opposed")
FINGER_PARTS = ("tip", "nail", "pad", "midjoint", "base", "side")
HAND_PARTS = ("wristback", "thumbball", "palm", "handback", "thumbside", "pinkyside")
ARM_PARTS = ("upperarm", "elbow", "elbowinside", "lowerarm")
CONTACTS = ("close", "touch", "interlock", "cross", "armextended")


def unrealisable(reason: str) -> InvalidInputError:
    return InvalidInputError("unrealisable-notation", f"This sign cannot be realised: {reason}.")


@dataclass(frozen=True, slots=True)
class HandForm:
    """A base handshape with its modifiers."""

    base: str
    thumb: str | None = None
    bend: str | tuple[float, ...] | None = None  # a name, or each joint from 0 (straight) to 4
    digits: tuple[int, ...] = ()  # those that form the shape, or that its bend leaves straight
    digit_bends: tuple[tuple[int, str | tuple[float, ...]], ...] = ()
    crossings: tuple[tuple[int, int, str], ...] = ()  # a digit lies on another, at a finger part
    opposed: int | None = None  # the finger that meets the thumb
    thumb_at: str | None = None  # the finger part that it meets
    thumb_between: tuple[int, ...] = ()
    thumb_enclosed: bool = False
    parted: int | None = None  # fingers held together have a gap after this one


Handshape: TypeAlias = tuple[HandForm, ...]


@dataclass(frozen=True, slots=True)
class Spot:
    """A point of the body, an arm or a hand."""

    name: str
    side: str | None = None  # left_at, right_beside and so on; on a limb also palmar, dorsal, radial, ulnar
    digits: tuple[int, ...] = ()

    @property
    def on_limb(self) -> bool:
        return self.name in FINGER_PARTS or self.name in HAND_PARTS or self.name in ARM_PARTS


Site: TypeAlias = tuple[Spot, ...]


@dataclass(frozen=True, slots=True)
class Place:
    """Where a hand is: at a site of the body or of the other limb, which its own `part` faces."""

    site: Site = ()  # empty: wherever the hand was last placed
    contact: str | None = None
    part: Site = ()
    behind: bool = False
    offset: tuple[int, ...] = ()  # from there, in pixels to the right, up and out

    @property
    def on_limb(self) -> bool:
        return any(spot.on_limb for spot in self.site)


@dataclass(frozen=True, slots=True)
class Pose:
    """What is said of one hand. The rest stays as it was."""

    shape: Handshape = ()
    fingers: Direction = ()
    palm: Direction = ()
    place: Place | None = None
    follows_path: bool = False

    @property
    def configures(self) -> bool:
        return bool(self.shape or self.fingers or self.palm)


@dataclass(frozen=True, slots=True)
class Posture:
    shared: Pose = Pose()  # for each moving hand, under the sign's symmetry
    split: tuple[Pose, Pose] = (Pose(), Pose())
    # The dominant hand's place on the other; a place in `shared` then says where the pair is.
    constellation: Place | None = None


@dataclass(frozen=True, slots=True)
class Wave:
    zigzag: bool
    size: int = 0
    plane: str | None = None  # h, v, ur or ul


@dataclass(frozen=True, slots=True)
class Straight:
    direction: Direction
    size: float = 0  # -1 small, 1 large
    arc: str | None = None  # the side to which it bulges
    arc_size: int = 0
    wave: Wave | None = None
    growth: int = 0  # of the wave: -1 decreasing, 1 increasing


@dataclass(frozen=True, slots=True)
class Circle:
    axis: Direction  # clockwise for someone looking along it
    size: float = 0
    start: str | None = None
    end: str | None = None
    extra_turns: int = 0
    ellipse: str | None = None
    wave: Wave | None = None
    growth: int = 0


@dataclass(frozen=True, slots=True)
class Oscillation:
    kind: str  # nodding, swinging, twisting, stircw, stirccw or fingerplay
    size: int = 0
    digits: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Still:
    pass


@dataclass(frozen=True, slots=True)
class Change:
    """Arrive at a posture. Beside a path in a `Parallel`, its place is where that path ends."""

    posture: Posture
    successive: int = 0  # fingers change one by one: 1 towards the little finger, -1 towards the thumb


@dataclass(frozen=True, slots=True)
class Brush:
    """Pass a place on the way."""

    action: "Action"
    place: Place


@dataclass(frozen=True, slots=True)
class Paced:
    action: "Action"
    speed: float = 1.0
    halt: bool = False
    rest: bool = False


@dataclass(frozen=True, slots=True)
class Series:
    actions: tuple["Action", ...]
    fused: bool = False


@dataclass(frozen=True, slots=True)
class Parallel:
    actions: tuple["Action", ...]


@dataclass(frozen=True, slots=True)
class Split:
    actions: tuple["Action", "Action"]


@dataclass(frozen=True, slots=True)
class Repeat:
    action: "Action"
    kind: str  # fromstart, continue, reverse, tofroto or swap
    times: int = 2
    growth: int = 0
    alternating: bool = False


Action: TypeAlias = (
    Straight | Circle | Oscillation | Still | Change | Brush | Paced | Series | Parallel | Split | Repeat
)

_SPEEDS = {"fast": 1.5, "slow": 0.6, "tense": 0.75}
MANNERS = (*_SPEEDS, "halt", "rest")


def paced(action: Action, manners: set[str], speed: float = 1.0) -> Action:
    for manner, factor in _SPEEDS.items():
        speed *= factor if manner in manners else 1
    return Paced(action, speed, "halt" in manners, "rest" in manners) if manners or speed != 1 else action


def repeated(action: Action, kind: str, times: int, growth: int = 0, alternating: bool = False) -> Repeat:
    """A second mark of the same kind adds to the count: it does not multiply it."""
    if isinstance(action, Repeat) and action.kind == kind and kind in ("fromstart", "continue"):
        return replace(action, times=action.times + times - 1)
    return Repeat(action, kind, times, growth, alternating)


def shifted(repeat: Action, shift: Straight | Circle) -> Action:
    """A repetition whose starting point travels along `shift`, which is the size of one step."""
    if isinstance(shift, Straight):
        shift = Straight(shift.direction, shift.size + 0.7, shift.arc, shift.arc_size)
    return Parallel((repeat, shift))


@dataclass(frozen=True, slots=True)
class Symmetry:
    """Which axes are mirrored when the other hand copies the dominant one."""

    left_right: bool
    up_down: bool = False
    out_in: bool = False
    alternating: bool = False


@dataclass(frozen=True, slots=True)
class Part:
    """A simple sign, or one part of a compound."""

    posture: Posture
    actions: tuple[Action, ...] = ()
    symmetry: Symmetry | None = None  # None: only one hand moves
    nondominant: bool = False
    non_manual: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Sign:
    parts: tuple[Part, ...]
    non_manual: tuple[str, ...] = ()
    speed: float = 1.0
    unrealised: tuple[str, ...] = ()  # the symbols and elements that the model cannot hold
