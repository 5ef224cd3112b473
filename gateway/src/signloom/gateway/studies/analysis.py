"""The statistics of direct assessment, as WMT computes them. Needs the `study` extra."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import nan
from statistics import fmean

import numpy as np
from scipy import stats

from signloom.gateway.studies.results import RatedTranslation

_SIGNIFICANCE = 0.05


@dataclass(frozen=True)
class Estimate:
    mean: float
    margin: float  # half the 95% confidence interval; not a number for a single value


@dataclass(frozen=True)
class Standing:
    cluster: int
    system: str
    sentences: int
    score: Estimate
    z: Estimate


@dataclass(frozen=True)
class Correlation:
    translations: int
    pearson: float
    spearman: float


def rank_systems(translations: Sequence[RatedTranslation]) -> list[Standing]:
    """Best first by z-score. A cluster ends where every system so far beats every later one."""
    by_rater = defaultdict(list)
    for translation in translations:
        for rater, score in translation.scores:
            by_rater[rater].append(score)
    scales = {rater: (fmean(scores), float(np.std(scores)) or 1) for rater, scores in by_rater.items()}
    raw, z = defaultdict(list), defaultdict(list)
    for one in translations:
        raw[one.system].append(fmean(score for _, score in one.scores))
        z[one.system].append(
            fmean((score - scales[rater][0]) / scales[rater][1] for rater, score in one.scores)
        )
    order = sorted(z, key=lambda system: -fmean(z[system]))
    standings, cluster = [], 1
    for place, system in enumerate(order, 1):
        standings.append(
            Standing(cluster, system, len(z[system]), _estimate(raw[system]), _estimate(z[system]))
        )
        cluster += all(_beats(z[better], z[worse]) for better in order[:place] for worse in order[place:])
    return standings


def agreement(translations: Sequence[RatedTranslation]) -> float | None:
    """Krippendorff's alpha for interval data; None unless translations share raters and scores vary."""
    units = [[score for _, score in one.scores] for one in translations if len(one.scores) > 1]
    pooled = [score for unit in units for score in unit]
    if len(set(pooled)) < 2:
        return None
    within = sum(len(unit) * np.var(unit, ddof=1) for unit in units) / len(pooled)
    return float(1 - within / np.var(pooled, ddof=1))


def evidence_correlation(translations: Sequence[RatedTranslation]) -> Correlation | None:
    """How well the `evidence` score follows the mean rating, where there is one and both vary."""
    scored = [one for one in translations if one.evidence is not None]
    evidence = [one.evidence for one in scored]
    rated = [fmean(score for _, score in one.scores) for one in scored]
    if len(scored) < 3 or len(set(evidence)) < 2 or len(set(rated)) < 2:
        return None
    return Correlation(len(scored), stats.pearsonr(evidence, rated)[0], stats.spearmanr(evidence, rated)[0])


def _estimate(values: list[float]) -> Estimate:
    margin = stats.sem(values) * stats.t.ppf(1 - _SIGNIFICANCE / 2, len(values) - 1) if values[1:] else nan
    return Estimate(fmean(values), float(margin))


def _beats(better: list[float], worse: list[float]) -> bool:
    return bool(stats.mannwhitneyu(better, worse, alternative="greater").pvalue < _SIGNIFICANCE)
