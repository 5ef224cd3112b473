"""Reads HamNoSys into the sign model. A phrase's role follows from its neighbours.

Before the first movement, phrases describe the starting posture. After it, a handshape or orientation is
a change, and a location is where the movement before it ends.
"""

from collections import deque
from dataclasses import replace
from itertools import pairwise

from signloom.shared.signs.notation import grammar, phrases
from signloom.shared.signs.notation.grammar import Phrase
from signloom.shared.signs.notation.model import (
    CONTACTS,
    Action,
    Brush,
    Change,
    Circle,
    Oscillation,
    Paced,
    Parallel,
    Part,
    Place,
    Repeat,
    Series,
    Sign,
    Split,
    Still,
    Straight,
    Symmetry,
    paced,
    repeated,
    shifted,
    unrealisable,
)
from signloom.shared.signs.notation.phrases import role_of
from signloom.shared.signs.notation.postures import read_posture
from signloom.shared.signs.notation.symbols import MalformedError, Symbol, read_symbols, without_lead_in

_MODIFIERS = ("manner", "repetition", "shift", "brush", "brushing")
_MAX_MODIFIERS = 8  # each nests the movement one level deeper
_HEAD_MOVEMENTS = {"twisting": "headshake", "nodding": "nod", "swinging": "sway"}
_TRUNK_MOVES = {way: f"trunk-{way}" for way in "lroi"}
# By the part that moves, then by its direction.
_BODY_MOVES = {
    "head": {way: f"head-{way}" for way in "udlroi"},
    "eyebrows": {"u": "brows-up", "d": "brows-down"},
    "eyes": {way: f"gaze-{way}" for way in "udlr"},
    "shouldertop": {"u": "shrug", "d": "shoulders-down", "o": "shoulders-forward"},
    "shoulders": _TRUNK_MOVES | {"u": "shrug", "d": "shoulders-down"},
    "chest": _TRUNK_MOVES,
}


def _moved(part: str, direction: str) -> list[str]:
    moves = _BODY_MOVES.get(part, {})
    return [moves[way] for way in direction if way in moves]


def read_hamnosys(text: str) -> Sign:
    """One sign in characters or symbol names."""
    return sign_of(read_symbols(text))


def sign_of(symbols: list[Symbol]) -> Sign:
    unrealised = [f"ham{name}" for name in grammar.unparsed(symbols)]
    for (first, _), (second, _) in pairwise(symbols):
        # The upper or lower lip or eyelid.
        which_half = grammar.terminal(first) == "BODY" and grammar.terminal(second) == "BEND"
        if which_half or (first == "between" and second in CONTACTS):
            unrealised.append(f"ham{first} ham{second}")
    parts = tuple(
        _PartReader(phrase, unrealised).part() for phrase in grammar.parse(without_lead_in(symbols))
    )
    return Sign(parts, unrealised=tuple(unrealised))


class _PartReader:
    def __init__(self, phrase: Phrase, unrealised: list[str]) -> None:
        self.phrase = phrase
        self.unrealised = unrealised
        self.non_manual: list[str] = []
        self.moves_body = ""
        marks = set(phrase.names)
        unrealised += ["hamnonipsi"] * ("nonipsi" in marks)
        mirrors = (mark in marks for mark in ("symmlr", "largemod", "fingerstraightmod", "alternatingmotion"))
        self.symmetry = Symmetry(*mirrors) if marks else None

    def part(self) -> Part:
        items = deque(self.phrase.children[0])
        nondominant = items[0].names == ("nondominant",)
        if nondominant:
            items.popleft()
        if items and items[0].names == ("alternatingmotion",):  # written without its symmetry operator
            self.symmetry = Symmetry(left_right=True, alternating=bool(items.popleft()))
        while items and role_of(items[0]) == "non-manual":
            self._non_manual(items.popleft())
        posture = read_posture(items, "configuration", "location")
        actions = self._actions(items)
        if self.moves_body and not actions:
            raise unrealisable(f"its only movement is one of the {self.moves_body}, which is not animated")
        return Part(posture, tuple(actions), self.symmetry, nondominant, tuple(self.non_manual))

    def _actions(self, items: deque[Phrase]) -> list[Action]:
        actions: list[Action] = []
        modifiers = 0
        while items:
            phrase = items[0]
            role = role_of(phrase)
            modifiers = modifiers + 1 if role in ("location", *_MODIFIERS) else 0
            if modifiers > _MAX_MODIFIERS:
                raise MalformedError(
                    f"a movement may have at most {_MAX_MODIFIERS} modifiers", phrase.position
                )
            if role == "location":
                target = Change(read_posture(items, "location"))
                actions.append(Parallel((actions.pop(), target)) if actions else target)
            elif role in ("configuration", "replace"):
                successive = phrases.GROWTHS.get(items.popleft().names[-1], 0) if role == "replace" else 0
                if items and role_of(items[0]) == "split":
                    continue  # each hand's half is read as a change anyway
                if not items or role_of(items[0]) not in ("configuration", "location"):
                    raise MalformedError("hamreplace needs a handshape or an orientation", phrase.position)
                actions.append(Change(read_posture(items, role_of(items[0])), successive))
            elif role in _MODIFIERS:
                items.popleft()
                if not actions and role == "manner":
                    actions.append(Still())
                if not actions:
                    name = (phrase.children[0][0] if phrase.children else phrase).names[0]
                    raise MalformedError(f"ham{name} needs a movement before it", phrase.position)
                actions.append(self._modified(actions.pop(), phrase, role, items))
            elif role == "non-manual":
                self._non_manual(items.popleft())
                if items and items[0].kind == "repetition":
                    self.unrealised.append(f"ham{items.popleft().names[0]}")
            elif phrase.kind == "word":
                self.unrealised.append(f"ham{items.popleft().names[0]}")
            else:
                actions.append(self._action(items.popleft()))
        return actions

    def _action(self, phrase: Phrase) -> Action:
        if phrase.kind == "movement":
            return phrases.movement(phrase, self.unrealised)
        groups = [tuple(self._actions(deque(items))) or (Still(),) for items in phrase.children]
        if phrase.kind == "split":
            first, second = (group[0] if len(group) == 1 else Series(group) for group in groups)
            return Split((first, second))
        if len(groups[0]) == 1 and phrase.kind != "fusion":
            return groups[0][0]
        return (
            Parallel(groups[0]) if phrase.kind == "parallel" else Series(groups[0], phrase.kind == "fusion")
        )

    def _modified(self, action: Action, phrase: Phrase, role: str, following: deque[Phrase]) -> Action:
        if role == "manner":
            return paced(action, set(phrase.names))
        if role == "repetition":
            return self._repeated(action, phrase)
        if role in ("brush", "brushing"):
            located = deque(phrase.children[0][1:]) if role == "brush" else following
            posture = read_posture(located, "location")
            if role == "brush" and located:
                raise MalformedError("hambrushing takes only a location", located[0].position)
            return Brush(
                action, posture.constellation or posture.shared.place or posture.split[0].place or Place()
            )
        items = deque(phrase.children[0])
        for _ in range(2):
            if not items or items[0].kind != "repetition":
                break
            action = self._repeated(action, items.popleft())
        for shift in self._actions(items):
            path = shift.action if isinstance(shift, Paced) else shift
            action = (
                shifted(action, path) if isinstance(path, Straight | Circle) else Parallel((action, shift))
            )
        return action

    def _repeated(self, action: Action, phrase: Phrase) -> Action:
        name = phrase.names[0].removeprefix("repeat")
        if name == "alternatingmotion":
            if isinstance(action, Repeat) and self.symmetry:
                return replace(action, alternating=True)
            return Repeat(action, "swap")
        kind, times = name.removesuffix("several"), 3 if name.endswith("several") else 2
        growth = sum(phrases.GROWTHS.get(name, 0) for name in phrase.names)
        return repeated(action, kind, times, max(min(growth, 1), -1))

    def _non_manual(self, phrase: Phrase) -> None:
        """A part of the body in brackets with a movement, which that part makes."""
        site, *others = phrase.children[0]
        part = phrases.site(site)[0].name
        for other in others:
            action = phrases.movement(other, self.unrealised) if other.kind == "movement" else None
            action = action.action if isinstance(action, Paced) else action
            if part == "head" and isinstance(action, Oscillation) and action.kind in _HEAD_MOVEMENTS:
                self.non_manual.append(_HEAD_MOVEMENTS[action.kind])
            elif isinstance(action, Straight) and (marks := _moved(part, action.direction[0])):
                self.non_manual += marks
            else:
                self.moves_body = part
                self.unrealised.append(f"ham{part} ham{(other.names or ('between',))[0]}")
