"""A study's report as text, and its plot. Needs the `study` extra."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean

from matplotlib.figure import Figure

from signloom.gateway.studies.analysis import Standing, agreement, evidence_correlation
from signloom.gateway.studies.results import RatedTranslation, Results
from signloom.shared.core.atomic_files import replacing

_LISTED_SIGNS = 10


def describe_systems(standings: list[Standing], translations: Sequence[RatedTranslation]) -> Iterator[str]:
    yield f"{'cluster':8}{'system':24}{'sentences':>10}{'mean':>8}{'95% ±':>8}{'z':>8}{'95% ±':>8}"
    for one in standings:
        figures = f"{one.score.mean:8.1f}{one.score.margin:8.1f}{one.z.mean:8.2f}{one.z.margin:8.2f}"
        yield f"{one.cluster:<8}{one.system:24}{one.sentences:10}{figures}"
    yield ""
    alpha = agreement(translations)
    yield f"Agreement between raters (Krippendorff's alpha): {'unknown' if alpha is None else f'{alpha:.2f}'}"
    if found := evidence_correlation(translations):
        yield (
            f"The evidence score against the ratings, over {found.translations} translations: "
            f"Pearson {found.pearson:.2f}, Spearman {found.spearman:.2f}"
        )
    else:
        yield "The evidence score against the ratings: too few translations have one, or nothing varies."


def describe_raters(results: Results) -> Iterator[str]:
    yield ""
    yield f"{'rater':12}{'rated':>12}{'repeats differ by':>20}{'damaged rated lower':>22}"
    for rater, assigned in results.assigned.items():
        done = f"{sum(one.rater == rater for one in results.rated)} of {assigned}"
        repeated, damaged = results.score_drops(rater, "repeated"), results.score_drops(rater, "damaged")
        difference = f"{fmean(map(abs, repeated)):.1f}" if repeated else "-"
        lower = f"{sum(drop > 0 for drop in damaged)} of {len(damaged)}"
        yield f"{rater:12}{done:>12}{difference:>20}{lower:>22}"
    if signs := results.marked_signs():
        yield ""
        yield "Signs most often marked wrong:"
        for sign in signs[:_LISTED_SIGNS]:
            yield f"  {sign.gloss} ({sign.entry or 'no entry'}): {sign.marked} of {sign.shown} times"


def plot(standings: list[Standing], path: Path) -> None:
    figure = Figure((7, 1.2 + 0.4 * len(standings)), layout="constrained")
    axes = figure.subplots()
    for row, one in enumerate(standings):
        colour = f"C{one.cluster - 1}"
        axes.errorbar(
            one.score.mean, row, xerr=one.score.margin, fmt="o", color=colour, capsize=4, clip_on=False
        )
    labels = [f"{one.system} (cluster {one.cluster})" for one in standings]
    axes.set_yticks(range(len(standings)), labels, parse_math=False)
    axes.set(xlim=(0, 100), ylim=(len(standings) - 0.5, -0.5), xlabel="Mean rating, with its 95% interval")
    with replacing(path) as file:
        figure.savefig(file, format="png")
