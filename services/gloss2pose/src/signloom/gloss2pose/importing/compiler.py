"""Clips to signs, on every core. Any source that can make `SourceClip`s goes through here."""

import os
import signal
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from multiprocessing import get_context, parent_process
from threading import Thread
from typing import Any, TypeAlias, TypeVar

import numpy as np
from tqdm import tqdm

from signloom.gloss2pose.importing.cleaning.pipeline import adopt, clean, survey
from signloom.gloss2pose.importing.cleaning.signers import Traits, pool
from signloom.gloss2pose.importing.loading import load
from signloom.gloss2pose.importing.source_clip import OnSkip, SourceClip
from signloom.shared.core.errors import InvalidInputError, UnavailableError
from signloom.shared.signs.lexicon.pack import CompiledSign
from signloom.shared.spoken.folding import lookup_key

_Map: TypeAlias = Callable[..., Iterable[Any]]

T = TypeVar("T")

_STANDARD_ERROR = 2


@dataclass(frozen=True)
class _Failure:
    reason: str


def compile_clips(
    clips: Sequence[SourceClip], on_skip: OnSkip, jobs: int | None = None
) -> Iterator[CompiledSign]:
    """The signs of `clips` in order, ready for `write_pack`. A bad clip goes to `on_skip`.

    The first pass tracks each clip and caches its landmarks, so an interrupted run resumes. The second
    cleans it, knowing what all the clips showed of its signer. `jobs=1` works in this process.
    """
    with _workers(min(jobs or _cores(), len(clips))) as map_:

        def run(
            title: str, step: Callable[..., T], work: Sequence[SourceClip], *more: Any
        ) -> Iterator[tuple[SourceClip, T]]:
            results = map_(partial(_attempt, step), work, *more)
            for result, clip in zip(
                tqdm(results, title, len(work), unit="clip", disable=None), work, strict=True
            ):
                if isinstance(result, _Failure):
                    on_skip(clip.name, result.reason)
                else:
                    yield clip, result

        surveyed = list(run("Tracking", _survey, clips))
        signers = pool([traits for _, traits in surveyed])
        cleaned = run("Cleaning", _clean, [clip for clip, _ in surveyed], signers)
        yield from numbered(sign for _, signs in cleaned for sign in signs)


def _survey(clip: SourceClip) -> Traits:
    return Traits(None, 0) if clip.compiled else survey(clip, load(clip))


def _clean(clip: SourceClip, signer: Traits) -> list[CompiledSign]:
    recording = load(clip)
    if clip.compiled:
        return [adopt(clip, recording)]
    versions = [clip]
    if clip.redrawn_hand:  # recognition needs the hand as a camera sees it
        second = replace(clip.entry, priority=clip.entry.priority + 1)
        versions.append(replace(clip, entry=second, redrawn_hand=None))
    return [clean(version, recording, signer) for version in versions]


def _attempt(step: Callable[..., Any], clip: SourceClip, *more: Any) -> Any:
    try:
        with np.errstate(all="ignore"):  # damaged landmarks are caught by the result's own check
            return step(clip, *more)
    except InvalidInputError as error:
        return _Failure(error.message)
    except OSError as error:
        if error.filename != str(clip.path):
            raise  # our own disk is at fault, not the clip
        return _Failure(f"{error.strerror}.")
    except np.linalg.LinAlgError:
        return _Failure("Its landmarks are damaged.")


def numbered(signs: Iterable[CompiledSign]) -> Iterator[CompiledSign]:
    """Make ids unique, and number the variants of a gloss."""
    ids: set[str] = set()
    repeats: Counter[str] = Counter()
    variants: Counter[tuple[str, str, str | None]] = Counter()
    for entry, motion in signs:
        unique = entry.id
        while unique in ids:
            repeats[entry.id] += 1
            unique = f"{entry.id}-{repeats[entry.id] + 1}"
        ids.add(unique)
        kind = entry.signed, lookup_key(entry.gloss), entry.sense
        variants[kind] += 1
        yield replace(entry, id=unique, variant=entry.variant or variants[kind]), motion


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def _workers(count: int) -> Iterator[_Map]:
    if count <= 1:
        yield map
        return
    executor = ProcessPoolExecutor(count, get_context("spawn"), _start_worker)
    try:
        yield executor.map
    except BrokenProcessPool:
        message = (
            "A worker died, perhaps for lack of memory. Run the command again with fewer --jobs: it resumes."
        )
        raise UnavailableError("worker-died", message) from None
    finally:
        executor.shutdown(cancel_futures=True)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # stop at once on Ctrl-C; the parent reports it
    # MediaPipe's native code logs several lines for each clip. Errors still reach the parent.
    os.dup2(os.open(os.devnull, os.O_WRONLY), _STANDARD_ERROR)
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A worker would wait for ever for work from a parent that was killed."""
    if parent := parent_process():
        parent.join()
        os._exit(1)
