"""HamNoSys as the January 2017 build of CWASA reads it. It drops any other sign without a word."""

import re
from collections.abc import Iterable

from signloom.shared.signs.notation import grammar
from signloom.shared.signs.notation.grammar import Phrase
from signloom.shared.signs.notation.phrases import role_of
from signloom.shared.signs.notation.symbols import Symbol, read_symbols, without_lead_in

_SPELLINGS = {"upperarm": "Upperarm", "moveX": "movex"}
_ALTERNATIVES = re.compile(r"altbegin ((?:(?!altbegin|metaalt).)*) metaalt (?:(?!altbegin).)*?altend")
# A part of a finger may be followed by the palm or the back of the hand, but not by one of its edges.
_EDGE_OF_FINGER = re.compile(r"(finger(?:tip|nail|pad|midjoint|base|side)) (?:thumb|pinky)side")
_EDGE_OF_ALL_FINGERS = re.compile(r"(?<!thumb )(?<!finger )(?<!pinky )fingerside ((?:thumb|pinky)side)")
_ACTIONS = ("movement", "replace", "series", "parallel", "fusion", "split")


def cwasa_tags(hamnosys: str) -> list[str]:
    """The elements of `<hamnosys_manual>`."""
    text = " ".join(name for name, _ in without_lead_in(read_symbols(hamnosys)))
    while (first := _ALTERNATIVES.sub(r"\1", text)) != text:
        text = first
    text = _EDGE_OF_FINGER.sub(r"\1", _EDGE_OF_ALL_FINGERS.sub(r"\1", text))
    names = _with_symmetry(_replacing_in_each_hand(text.split()))
    return [f"ham{_SPELLINGS.get(name, name)}" for name in names]


def _replacing_in_each_hand(names: list[str]) -> list[str]:
    """`replace [ A + B ]` becomes `[ replace A + replace B ]`. Further brackets join each its hand."""
    written: list[str] = []
    place = 0
    while place < len(names):
        hands: tuple[list[str], list[str]] = (["replace"], ["replace"])
        stop = place + 1
        while names[place] == "replace" and (halves := _halves(names, stop)) and _configures(halves[0]):
            for hand, half in zip(hands, halves, strict=True):
                hand += half
            stop += len(halves[0]) + len(halves[1]) + 3
        if stop == place + 1:
            written.append(names[place])
        else:
            while stop < len(names) and grammar.terminal(names[stop]) in ("FINGERS", "PALM", "BETWEEN"):
                for hand in hands:
                    hand.append(names[stop])
                stop += 1
            written += ["parbegin", *hands[0], "plus", *hands[1], "parend"]
        place = stop
    return written


def _configures(names: list[str]) -> bool:
    return grammar.terminal(names[0]) in ("BASE", "FINGERS", "PALM")


def _halves(names: list[str], start: int) -> tuple[list[str], list[str]] | None:
    """A and B, where `[ A + B ]` opens at `start`."""
    if names[start : start + 1] != ["parbegin"]:
        return None
    depth, plus = 0, None
    for place in range(start, len(names)):
        depth += names[place].endswith("begin") - names[place].endswith("end")
        if depth == 1 and names[place] == "plus":
            plus = place
        if not depth:
            return (names[start + 1 : plus], names[plus + 1 : place]) if plus else None
    return None


def _with_symmetry(names: list[str]) -> list[str]:
    """Each hand may have its own action only under a symmetry, which must then not double the others."""
    before: dict[int, list[str]] = {}
    parts = grammar.parse([Symbol(name, place) for place, name in enumerate(names)])
    for part, end in zip(parts, [*(part.position - 1 for part in parts[1:]), len(names)], strict=True):
        items = part.children[0]
        if part.names or items[0].names == ("nondominant",) or not _has_split_action(items):
            continue
        before[part.position] = ["symmlr"]
        for start, stop in _unsplit_actions(items, end):
            before.setdefault(start, []).append("parbegin")
            before.setdefault(stop, []).extend(["plus", "nomotion", "parend"])
    return [name for place, own in enumerate([*names, ""]) for name in (*before.get(place, ()), own) if name]


def _has_split_action(items: Iterable[Phrase]) -> bool:
    bracketed = (item for item in items if role_of(item) in _ACTIONS)
    return any(item.kind == "split" or any(map(_has_split_action, item.children)) for item in bracketed)


def _unsplit_actions(items: list[Phrase], end: int) -> Iterable[tuple[int, int]]:
    """Where each lies, with the configuration that it changes to, among phrases that stop at `end`."""
    stops = [*(item.position for item in items[1:]), end]
    for place, item in enumerate(items):
        if role_of(item) in _ACTIONS and not _has_split_action([item]):
            last = place
            while (
                item.kind == "replace"
                and last + 1 < len(items)
                and role_of(items[last + 1]) == "configuration"
            ):
                last += 1
            yield item.position, stops[last]
        elif item.kind in ("series", "parallel", "fusion") and role_of(item) in _ACTIONS:
            yield from _unsplit_actions(item.children[0], stops[place] - 1)
