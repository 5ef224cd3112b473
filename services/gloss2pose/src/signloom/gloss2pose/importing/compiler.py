"""Clips to signs, on every core. Any source that can make `SourceClip`s goes through here."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypeVar

import numpy as np

from signloom.gloss2pose.importing.cleaning.pipeline import adopt, clean, survey
from signloom.gloss2pose.importing.cleaning.signers import Traits, pool
from signloom.gloss2pose.importing.loading import load
from signloom.gloss2pose.importing.source_clip import OnSkip, SourceClip
from signloom.shared.core.errors import InvalidInputError
from signloom.shared.core.processes import cores, parallel_map
from signloom.shared.core.progress import progress
from signloom.shared.signs.lexicon.pack import CompiledSign
from signloom.shared.spoken.folding import lookup_key

T = TypeVar("T")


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
    with parallel_map(min(jobs or cores(), len(clips))) as map_:

        def run(
            title: str, step: Callable[..., T], work: Sequence[SourceClip], *more: Any
        ) -> Iterator[tuple[SourceClip, T]]:
            results = map_(partial(_attempt, step), work, *more)
            for result, clip in zip(
                progress(results, title, total=len(work), unit="clip"), work, strict=True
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
