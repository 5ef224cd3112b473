"""Fits the SignWriting reader's weights, on the DSGS signs that are also written in HamNoSys and on the
ASL words in `signwriting_contacts.txt`.

    python benchmarks/signwriting_fit.py meeting
    python benchmarks/signwriting_fit.py confidence

Each prints the constants of the module that it names. The set-aside signs and words are not used.
"""

import re
import zlib
from contextlib import suppress
from pathlib import Path
from unittest.mock import patch

import click
import numpy as np
from scipy.optimize import minimize
from scipy.special import logsumexp
from signwriting_measures import asl_signs, set_aside, twin_results, twins

from signloom.shared.core.errors import InvalidInputError
from signloom.shared.signs.notation.animation import hand, state
from signloom.shared.signs.notation.animation.performing import perform
from signloom.shared.signs.notation.signwriting import confidence, meeting, reading, settings
from signloom.shared.signs.notation.signwriting.reading import read_signwriting

# Where the weights start, and what they are drawn back to: a judgement of what hands do.
TOUCHING = (0.6, 0.0, 0.0, 0.5, 0.6, 0.4, -0.3, 0.0, 0.0, 0.1, -0.2, -0.2, -0.5, -1.2)
TOUCHED = (1.0, 0.7, 0.4, 0.0, -0.3, -0.2, -0.5, 0.0, 0.1, -0.2, -0.3, -0.6, -0.6, -0.4)
CUES = {
    "between fingers": 3.5,
    "facing": 3.0,
    "missed across": -0.7,
    "missed up the page": -0.7,
    "drawn direction": 1.0,
    "overlap": -0.5,
    "same part": 0.8,
    "mirrored": 2.0,
    "approach": 1.5,
    "sliding": -1.5,
    "own favour": 1.0,
    "other's favour": 0.8,
}
# Mislabelled entries would wear down what is physically necessary.
FIRM = ("facing", "own favour", "other's favour", "collision")
COLLISION = -0.35
COUNT = len(meeting.PARTS)


@click.group()
def main():
    pass


def asked(fsw):
    """What the reader asks `meeting_of` last in reading a sign, if it does."""
    with (
        patch.object(settings, "meeting_of", wraps=meeting.meeting_of) as asking,
        suppress(InvalidInputError),
    ):
        read_signwriting(fsw)
    return asking.call_args and asking.call_args.args


def cues_of(candidates):
    cues = [np.broadcast_to(candidates.cues[name], (COUNT, COUNT)).ravel() for name in meeting.CUES]
    parts = np.repeat(np.eye(COUNT), COUNT, 0), np.tile(np.eye(COUNT), (COUNT, 1))
    return np.column_stack([*parts, *cues, candidates.collisions(np.arange(COUNT**2))])


def twin_meetings():
    """For each twin whose hands meet: the cues of every candidate, and its nearness to the HamNoSys."""
    for fsw, sign in twins(aside=False):
        if len(sign.parts) > 1 or not (question := asked(fsw)) or question[0].side:
            continue
        try:
            track = perform(sign.parts[0])
        except InvalidInputError:
            continue
        axes = state.axes(track) * state.FLIPS[:, None]
        local = hand.hand_points(track[:, :, state.ANGLES])
        points = local @ axes + track[:, :, None, state.WRIST]
        middles = ((local.min(2) + local.max(2))[:, :, None] / 2 @ axes)[:, :, 0] + track[:, :, state.WRIST]
        gaps = np.linalg.norm(points[:, 0, :, None] - points[:, 1, None], axis=-1).min((1, 2))
        written = np.array([[each.fingers, each.palm] for each in question[:2]])
        unlike = (1 - (axes[:, :, 1:] * written).sum(-1)).max((1, 2))
        moment = (gaps + 20 * unlike).argmin()
        if gaps[moment] < 32 and unlike[moment] < 0.75:
            candidates = meeting.Candidates(*question)
            shifts = candidates.shifts + max(gaps[moment] - 8, 0) * candidates.normals
            missed = np.linalg.norm(shifts - (middles[moment, 0] - middles[moment, 1]), axis=-1).ravel()
            yield fsw, cues_of(candidates), np.exp(-((missed / 30) ** 4))


def labelled_meetings():
    """The same for ASL words, with 1 for the candidates that the word's label allows."""
    names = ["thumb" if spot.digits else spot.side or spot.name for spot in meeting.PARTS]
    allowed = {}
    for line in Path(__file__).with_name("signwriting_contacts.txt").read_text().splitlines()[2:]:
        parts, sites, words = (field.split() for field in re.split("[>:]", line))
        allowed |= dict.fromkeys(words, np.outer(np.isin(names, parts), np.isin(names, sites)).ravel())
    for word, fsw in asl_signs():
        if word in allowed and not set_aside(word) and (question := asked(fsw)):
            yield word, cues_of(meeting.Candidates(*question)), allowed[word].astype(float)


def fitted(cues, right, start):
    """The weights under which the `right` candidates are likeliest."""
    nearness = np.log(right + 0.003)  # some entries are other signs for the word

    pull = np.array([2] * 2 * COUNT + [150 if name in FIRM else 1 for name in (*meeting.CUES, "collision")])

    def loss(weights):
        scores = cues @ weights
        chances, near = (
            np.exp(each - logsumexp(each, 1, keepdims=True)) for each in (scores, scores + nearness)
        )
        value = (logsumexp(scores, 1) - logsumexp(scores + nearness, 1)).sum() + pull @ (weights - start) ** 2
        return value, np.einsum("sc,scf->f", chances - near, cues) + 2 * pull * (weights - start)

    return minimize(loss, start, jac=True, method="L-BFGS-B").x


@main.command("meeting")
def fit_meeting():
    """Which parts of the hands meet."""
    from_twins = list(twin_meetings())
    keys, cues, right = map(np.array, zip(*from_twins, *labelled_meetings(), strict=True))
    start = np.array([*TOUCHING, *TOUCHED, *(CUES.get(name, 0) for name in meeting.CUES), COLLISION])
    folds = np.array([zlib.crc32(key.encode()) % 4 for key in keys])
    crossed = np.array([fitted(cues[folds != fold], right[folds != fold], start) for fold in range(4)])[folds]
    for name, weights in (("start", np.tile(start, (len(cues), 1))), ("fitted, in 4 folds", crossed)):
        chosen = right[np.arange(len(cues)), (cues @ weights[..., None])[..., 0].argmax(1)] > 0.37
        dsgs, asl = np.split(chosen, [len(from_twins)])
        print(
            f"# {name}: right for {dsgs.mean():.0%} of {len(dsgs)} DSGS, {asl.mean():.0%} of {len(asl)} ASL"
        )
    weights = fitted(cues, right, start).round(1).tolist()
    print(f"TOUCHING = {tuple(weights[:COUNT])}\nTOUCHED = {tuple(weights[COUNT : 2 * COUNT])}")
    print(f"CUES = {dict(zip(meeting.CUES, weights[2 * COUNT :], strict=False))}\nCOLLISION = {weights[-1]}")


@main.command("confidence")
def fit_confidence():
    """Whether a reading finds its twin among the first five."""
    rows = []
    for fsw, rank, _ in twin_results(aside=False):
        with (
            patch.object(reading, "confidence", wraps=confidence.confidence) as asking,
            suppress(InvalidInputError),
        ):
            read_signwriting(fsw)
            rows.append((asking.call_args.args[0], rank <= 5))
    names = list(rows[0][0])
    doubts, right = (
        np.array([list(row.values()) for row, _ in rows], float),
        np.array([hit for _, hit in rows]),
    )

    def loss(weights):
        return np.logaddexp(0, doubts @ weights * (1 - 2 * right)).sum() + ((weights[1:] + 0.4) ** 2).sum()

    bounds = [(None, None), *[(None, -0.1)] * (len(names) - 1)]  # every doubt counts
    weights = minimize(loss, np.zeros(len(names)), bounds=bounds).x.round(1) + 0.0
    print(f"WEIGHTS = {dict(zip(names, weights.tolist(), strict=True))}")


if __name__ == "__main__":
    main()
