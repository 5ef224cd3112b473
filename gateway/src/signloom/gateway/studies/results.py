"""What the raters of a study said, gathered for reports and exports."""

from bisect import bisect_right
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from signloom.gateway.studies.assignment import Task
from signloom.gateway.studies.plan import invalid_study
from signloom.gateway.studies.store import Judgement, Output, SignInTime, Study
from signloom.shared.training.ratings import Rating, read_ratings


@dataclass(frozen=True)
class RatedTask:
    rater: str
    task: Task
    judgement: Judgement
    rated_at: float
    output: Output


@dataclass(frozen=True)
class RatedTranslation:
    system: str
    scores: list[tuple[str, float]]  # with the rater, who is "" where the data does not say
    evidence: float | None


@dataclass(frozen=True)
class MarkedSign:
    words: str
    gloss: str
    entry: str | None
    marked: int
    shown: int


class Results:
    def __init__(self, study: Study) -> None:
        self.contents = study.contents()
        tasks = study.tasks()
        self.assigned = Counter(task.rater for task in tasks)
        self.rated = [
            RatedTask(rater, task, judgement, rated_at or 0, study.output(task.system, task.shown))
            for rater, task, judgement, rated_at in tasks
            if judgement
        ]
        if not self.rated:
            raise invalid_study("Nobody has rated anything in this study yet.")
        # Repeated and damaged tasks test the rater, and never count for a system.
        self.first = [one for one in self.rated if one.task.kind == "first"]
        self._by_translation: dict[tuple[str, int], list[RatedTask]] = defaultdict(list)
        for one in self.first:
            self._by_translation[one.task.system, one.task.sentence].append(one)

    def translations(self) -> list[RatedTranslation]:
        return [
            RatedTranslation(
                system, [(one.rater, one.judgement.score) for one in all_], all_[0].output.evidence
            )
            for (system, _), all_ in self._by_translation.items()
        ]

    def training_ratings(self) -> list[Rating]:
        """As `signloom train qe` reads them."""
        ratings = []
        for (system, index), rated in sorted(self._by_translation.items()):
            output, source = rated[0].output, self.contents.sentences[index]
            scores = [float(one.judgement.score) for one in rated]
            ratings.append(
                Rating(
                    id=source.id,
                    system=system,
                    text=source.text or output.text or "",
                    emsl=[sign.gloss for sign in output.signs] or None,
                    score=fmean(scores),
                    scores=scores,
                    evidence=output.evidence,
                    features={"frames": output.frames},
                )
            )
        return ratings

    def score_drops(self, rater: str, kind: str) -> list[int]:
        """For each of the rater's tasks of this kind, how far below their first score it was rated."""
        own = [one for one in self.rated if one.rater == rater]
        first = {(o.task.system, o.task.sentence): o.judgement.score for o in own if o.task.kind == "first"}
        return [
            first[key] - one.judgement.score
            for one in own
            if one.task.kind == kind and (key := (one.task.system, one.task.sentence)) in first
        ]

    def marked_signs(self) -> list[MarkedSign]:
        """The signs of our own systems that raters marked as wrong, most often marked first."""
        shown: Counter[tuple[str, str, str | None]] = Counter()
        marked = shown.copy()
        for one in self.first:
            signs = one.output.signs
            names = [(sign.words.casefold(), sign.gloss, sign.entry) for sign in signs]
            shown.update(names)
            if signs:
                marked.update(names[index] for index in {_sign_at(ms, signs) for ms in one.judgement.marks})
        return [MarkedSign(*name, count, shown[name]) for name, count in marked.most_common()]


def translations_in_file(path: Path) -> list[RatedTranslation]:
    """From a file that `signloom train qe` reads, which does not tell its raters apart."""
    ratings = read_ratings(path)
    if not ratings:
        raise invalid_study(f"{path.name} holds no rating.")
    return [
        RatedTranslation(one.system, [("", score) for score in one.scores or [one.score]], one.evidence)
        for one in ratings
    ]


def _sign_at(time_ms: int, signs: list[SignInTime]) -> int:
    """The last sign to have started, since people press late."""
    return max(bisect_right(signs, time_ms, key=lambda sign: sign.start_ms) - 1, 0)
