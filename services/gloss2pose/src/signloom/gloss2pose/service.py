"""The operations of gloss2pose."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

from signloom.gloss2pose.composing import requests
from signloom.gloss2pose.inventory import list_languages, list_lexicons, search_signs
from signloom.shared.contracts.glosses import Gloss
from signloom.shared.contracts.inventory import LIST_LANGUAGES, LIST_LEXICONS, SEARCH_SIGNS
from signloom.shared.contracts.operation import Service
from signloom.shared.contracts.signing import (
    GLOSS_TO_POSE,
    NOTATION_TO_POSE,
    PIECE_TO_POSE,
    GlossPiece,
    GlossRequest,
    NotationRequest,
    Signing,
    estimated_frames,
)
from signloom.shared.core.memory import reserved
from signloom.shared.core.settings import settings
from signloom.shared.signs.library.installed import check_library
from signloom.shared.signs.motion.layout import FPS

_BYTES_PER_FRAME = 10_000  # a frame is copied about three times on its way to the answer
_LONGEST_WAIT_SECONDS = 0.1
_turn = Lock()


def gloss_to_pose(request: GlossRequest) -> Signing:
    return piece_to_pose(GlossPiece(request=request))


def piece_to_pose(piece: GlossPiece) -> Signing:
    request = piece.request
    frames = sum(estimated_frames(sentence.glosses) for sentence in request.sentences or ())
    names = request.glosses.split() if isinstance(request.glosses, str) else request.glosses or ()
    frames += estimated_frames(Gloss(gloss=name) for name in names if name)
    with reserved(_memory(frames, request.speed)), _in_turn():
        return requests.gloss_to_pose(request, piece.first_sentence)


def notation_to_pose(request: NotationRequest) -> Signing:
    characters = sum(len(value) for _, value in request if isinstance(value, str))
    with reserved(_memory(characters, request.speed) + 20 * characters), _in_turn():
        return requests.notation_to_pose(request)


@contextmanager
def _in_turn() -> Iterator[None]:
    """Wait for the request before, unless it is a long one.

    NumPy hands the interpreter to another thread at nearly every step. On several cores, requests that are
    composed side by side only add the cost of those hand-overs.
    """
    has_turn = _turn.acquire(timeout=_LONGEST_WAIT_SECONDS)
    try:
        yield
    finally:
        if has_turn:
            _turn.release()


def _memory(frames: int, speed: float) -> float:
    return _BYTES_PER_FRAME * max(speed, 1) * min(frames / speed, settings().max_pose_seconds * FPS)


SERVICE = Service(
    "gloss2pose",
    GLOSS_TO_POSE.bind(gloss_to_pose),
    PIECE_TO_POSE.bind(piece_to_pose),
    NOTATION_TO_POSE.bind(notation_to_pose),
    LIST_LANGUAGES.bind(list_languages),
    LIST_LEXICONS.bind(list_lexicons),
    SEARCH_SIGNS.bind(search_signs),
    data=lambda chosen: [chosen.lexicons],
    check_data=check_library,
)
