"""The data of the recognition benchmarks, and sentences made of it."""

import zlib
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from measuring import EVAL_DATA
from reference import WORK

from signloom.gloss2pose.importing.cleaning.segmenting import find_sign
from signloom.gloss2pose.importing.index import Defaults
from signloom.gloss2pose.importing.sources import find_clips
from signloom.shared.contracts.credit import Credit
from signloom.shared.core.array_cache import cached_arrays
from signloom.shared.core.errors import InvalidInputError
from signloom.shared.signs.lexicon.lexicon import Lexicon, LexiconSign
from signloom.shared.signs.lexicon.pack import Pack
from signloom.shared.signs.library.installed import SHIPPED
from signloom.shared.signs.motion.layout import FPS, FRAME_MS, mirrored
from signloom.shared.signs.motion.recording import Recording
from signloom.shared.signs.motion.tracking import both_hands, follow
from signloom.sign2text.inputs.uploads import read_upload
from signloom.sign2text.observation import Take, observe
from signloom.sign2text.spotting.vocabulary import SignVocabulary
from signloom.sign2text.training.examples import read_examples

LABELS = Path(__file__).parents[1] / "scripts" / "lsf-labels.csv"


@dataclass(frozen=True, eq=False)
class Clip:
    path: Path
    sign: LexiconSign  # what the lexicon made of it
    recording: Recording
    take: Take  # without the scraps of neighbouring signs
    seconds: tuple[float, float]  # where its own sign starts and ends
    part: str  # the shipped weights learn from "training" and are calibrated on "calibration"; or "test"

    @property
    def source(self):
        return self.path.parent.name

    @property
    def gloss(self):
        return self.sign.entry.gloss


@cache
def lsf_lexicon():
    return Lexicon(["fsl"], [Pack(SHIPPED / "lsf.pack")])


@cache
def lsf_sources():
    """Each entry of the LSF lexicon, with the clip that it was made of and that clip's part."""
    sources = find_clips(
        EVAL_DATA / "lsf-videos", Defaults("fsl", "fr", Credit("", "")), LABELS, lambda *_: None
    )
    signs = {sign.entry.id: sign for sign in lsf_lexicon().signs}
    stems, ids, found = Counter(source.path.stem for source in sources), Counter(), []
    for source in sources:
        stem, name = source.path.stem, source.entry.id
        ids[name] += 1
        if sign := signs.get(name if ids[name] == 1 else f"{name}-{ids[name]}"):
            lot = zlib.crc32(stem.encode()) % 7
            found.append(
                (
                    sign,
                    source,
                    "test" if lot == 0 or stems[stem] > 1 else "calibration" if lot == 1 else "training",
                )
            )
    return found


def uploaded_clips(part):
    """The clips of a part: the entries made of each, and its landmarks."""
    by_path = defaultdict(list)
    for sign, source, its_part in lsf_sources():
        if its_part == part:
            by_path[source.path].append(sign)
    return [(signs, landmarks(path)) for path, signs in by_path.items()]


@cache
def lsf_clips():
    clips = []
    for sign, source, part in lsf_sources():
        path = source.path
        recording = landmarks(path)
        try:
            track = follow(recording)
            found = find_sign(track, source.sign_start, source.sign_end)
        except InvalidInputError:
            continue
        offset = round(track.times[0] * FPS)
        first = max(found.first - 4, 0)
        frames = observe(recording)[offset + first : offset + found.last + 4]
        take = Take(sign.entry.gloss, frames, found.start - first, found.stop - first)
        clips.append(
            Clip(
                path, sign, recording, take, ((offset + found.start) / FPS, (offset + found.stop) / FPS), part
            )
        )
    return clips


def landmarks(path):
    """As an upload gets them. Tracked once, at about a second a clip."""

    def tracked():
        with path.open("rb") as file:
            return vars(read_upload(file))

    return Recording(**cached_arrays(WORK / "landmarks" / path.parent.name / f"{path.stem}.npz", tracked))


def sentence(clips, random, *, fluent=False, noise=True):
    """The clips' landmarks in a row, as another camera would give them, and each sign's frames in them.

    Whole clips keep their rests and the scraps of their neighbours. A fluent sentence has only the signs,
    with the hands going straight from one to the next. `noise` stands in for tracking the clips again.
    """
    points, times, bounds, clock = [], [], [], 0.0
    speed = np.exp(random.uniform(np.log(0.75), np.log(1.7 if fluent else 1.4)))
    for clip in clips:
        recording, (start, end) = clip.recording, clip.seconds
        kept = np.ones(len(recording.times), bool)
        if fluent:
            kept = (recording.times > start - 0.05) & (recording.times < end + 0.05)
            kept[: kept.argmax()] |= clip is clips[0]
            clock += 0.12
        own = recording.times[kept]
        points.append(recording.points[kept])
        times.append(clock + (own - own[0]) / speed)
        bounds.append([round(FPS * (clock + (time - own[0]) / speed)) for time in (start, end)])
        clock = times[-1][-1] + 0.07
    points, times = np.concatenate(points), np.concatenate(times)
    sampled = np.diff((times * 12.5 + random.random()) // 1, prepend=-1) > 0
    sampled |= not noise
    points, times = points[sampled], times[sampled]
    if noise:
        points += random.normal(0, 1.5, points.shape).astype(np.float32)
        both_hands(points)[random.random((len(points), 2)) < 0.06] = np.nan
    points *= (random.uniform(0.5, 2) * np.array([random.uniform(0.93, 1.07), 1, 1])).astype(np.float32)
    return Recording(mirrored(points) if random.random() < 0.5 else points, times), bounds


def sentences(clips, random):
    """Each clip once, in groups of three to six of one source."""
    for source in ("jauvert", "elix"):
        remaining = [clip for clip in random.permutation(clips) if clip.source == source]
        while remaining:
            size = random.integers(3, 7)
            yield remaining[:size]
            remaining = remaining[size:]


def edit_distance(first, second):
    row = list(range(len(second) + 1))
    for number, one in enumerate(first, 1):
        above, row = row, [number]
        for place, other in enumerate(second):
            row.append(min(above[place] + (one != other), above[place + 1] + 1, row[-1] + 1))
    return row[-1]


@cache
def hand_takes(name):
    """The takes of "dgs30" or "wlasl100", by split."""
    return read_examples(EVAL_DATA / "recognition" / f"{name}-hands.npz")


def without(clips, model):
    """The LSF lexicon, less every entry with one of these clips' glosses."""
    glosses = {clip.gloss for clip in clips}
    return SignVocabulary(
        lsf_lexicon(), model, [sign for sign in lsf_lexicon().signs if sign.entry.gloss not in glosses]
    )


def shown_in(clips):
    """The glosses of whole clips: a file that the labels cut into several entries shows them all."""
    in_order = sorted(lsf_clips(), key=lambda clip: clip.seconds)
    return [other.gloss for clip in clips for other in in_order if other.path == clip.path]


class Tally:
    """`bounds` are each clip's own sign, in frames."""

    def __init__(self):
        self.counts, self.chances, self.confusions, self.mistakes = Counter(), [], [], []

    def add_known(self, clips, signs, bounds, *, whole=True):
        glosses = [sign.gloss for sign in signs if sign.gloss]
        errors = edit_distance([clip.gloss for clip in clips], glosses)
        self.counts.update(signs=len(clips), errors=errors, gaps=len(signs) - len(glosses))
        shown = shown_in(clips) if whole else [clip.gloss for clip in clips]
        self.counts.update(shown=len(shown), shown_errors=edit_distance(shown, glosses))
        if errors:
            self.mistakes.append(([clip.gloss for clip in clips], signs))
        self._rate(clips, signs, bounds)

    def add_held_out(self, clips, signs, bounds):
        for clip, bound in zip(clips, bounds, strict=True):
            given = [sign.gloss for sign in signs if sign.gloss and _overlaps(sign, *bound)]
            self.counts.update(held_out=1, accepted=bool(given))
            self.confusions += [f"{clip.gloss} as {gloss}" for gloss in given]
        self._rate(clips, signs, bounds)

    def _rate(self, clips, signs, bounds):
        for sign in signs:
            if best := sign.gloss or next((other.gloss for other in sign.alternatives), None):
                there = [
                    clip.gloss for clip, bound in zip(clips, bounds, strict=True) if _overlaps(sign, *bound)
                ]
                self.chances.append((sign.confidence, best in there))

    def __str__(self):
        counts, (chances, right) = self.counts, np.array(self.chances).T
        bins = np.minimum(chances * 10, 9).astype(int)
        miscalibration = np.abs(np.bincount(bins, chances - right)).sum() / len(chances)
        return (
            f"gloss error rate {counts['errors'] / counts['signs']:.1%} of {counts['signs']} signs, "
            f"{counts['gaps']} marked unknown; {counts['accepted'] / counts['held_out']:.1%} of "
            f"{counts['held_out']} held-out signs accepted; calibration error {miscalibration:.3f}\n"
            f"  against every labelled sign in the clips: {counts['shown_errors'] / counts['shown']:.1%} "
            f"of {counts['shown']}\n"
            f"  accepted: {', '.join(sorted(set(self.confusions)))}"
        )


def _overlaps(sign, start, stop):
    return min(sign.end_ms / FRAME_MS, stop) - max(sign.start_ms / FRAME_MS, start) > 3
