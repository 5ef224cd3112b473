"""Fits the SignWriting reader's weights on the DSGS signs that are also written in HamNoSys.

    python benchmarks/signwriting_fit.py meeting

It prints the constants for `signwriting/meeting.py`. The set-aside signs are not used.
"""

from unittest.mock import patch

import click
import numpy as np
from scipy.optimize import minimize
from scipy.special import logsumexp
from signwriting_measures import twins

from signloom.shared.core.errors import InvalidInputError
from signloom.shared.signs.notation.animation import hand, state
from signloom.shared.signs.notation.animation.performing import perform
from signloom.shared.signs.notation.signwriting import meeting, settings
from signloom.shared.signs.notation.signwriting.reading import read_signwriting

# Where the weights start, and what they are drawn back to: a judgement of what hands do.
TOUCHING = (0.6, 0.0, 0.0, 0.5, 0.6, 0.4, -0.3, 0.0, 0.0, 0.1, -0.2, -0.2, -0.5, -1.2)
TOUCHED = (1.0, 0.7, 0.4, 0.0, -0.3, -0.2, -0.5, 0.0, 0.1, -0.2, -0.3, -0.6, -0.6, -0.4)
CUES = (3.0, -0.7, -0.7, 1.0, -0.5, 0.8, 2.0, 1.5, -1.5, 0.3, 0.0, 1.0, 0.6, -0.1)
COLLISION = -0.35


@click.group()
def main():
    pass


def meetings():
    """For each twin whose hands meet: the cues of every candidate, and its distance from the HamNoSys."""
    for fsw, sign in twins(aside=False):
        try:
            with patch.object(settings, "meeting_of", wraps=meeting.meeting_of) as asked:
                read_signwriting(fsw)
            track = perform(sign.parts[0])
        except InvalidInputError:
            continue
        if not asked.called or not track[:, :, state.ACTIVE].all():
            continue
        active, passive, *_ = asked.call_args_list[0].args
        axes = state.axes(track) * state.FLIPS[:, None]
        local = hand.hand_points(track[:, :, state.ANGLES])
        points = local @ axes + track[:, :, None, state.WRIST]
        middles = ((local.min(2) + local.max(2))[:, :, None] / 2 @ axes)[:, :, 0] + track[:, :, state.WRIST]
        gaps = np.linalg.norm(points[:, 0, :, None] - points[:, 1, None], axis=-1).min((1, 2))
        written = np.array([[each.fingers, each.palm] for each in (active, passive)])
        unlike = (1 - (axes[:, :, 1:] * written).sum(-1)).max((1, 2))
        moment = (gaps + 20 * unlike).argmin()
        if active.side == 0 and gaps[moment] < 32 and unlike[moment] < 0.75:
            candidates = meeting.Candidates(*asked.call_args_list[0].args)
            count = len(meeting.PARTS)
            cues = [np.broadcast_to(candidates.cues[name], (count, count)).ravel() for name in meeting.CUES]
            parts = np.repeat(np.eye(count), count, 0), np.tile(np.eye(count), (count, 1))
            shifts = candidates.shifts + max(gaps[moment] - 8, 0) * candidates.normals
            missed = np.linalg.norm(shifts - (middles[moment, 0] - middles[moment, 1]), axis=-1).ravel()
            yield np.column_stack([*parts, *cues, candidates.collisions(np.arange(count**2))]), missed


def fitted(cues, missed, start):
    """The weights under which the candidates near the HamNoSys are likeliest."""
    nearness = np.log(np.exp(-((missed / 18) ** 2)) + 0.003)

    def loss(weights):
        scores = cues @ weights
        chances, near = (
            np.exp(each - logsumexp(each, 1, keepdims=True)) for each in (scores, scores + nearness)
        )
        value = (logsumexp(scores, 1) - logsumexp(scores + nearness, 1)).sum() + (
            (weights - start) ** 2
        ).sum()
        return value, np.einsum("sc,scf->f", chances - near, cues) + 2 * (weights - start)

    return minimize(loss, start, jac=True, method="L-BFGS-B").x


@main.command("meeting")
def fit_meeting():
    """Which parts of the hands meet."""
    cues, missed = map(np.array, zip(*meetings(), strict=True))
    start = np.array([*TOUCHING, *TOUCHED, *CUES, COLLISION])
    folds = np.arange(len(cues)) % 4
    crossed = np.array([fitted(cues[folds != fold], missed[folds != fold], start) for fold in range(4)])[
        folds
    ]
    for name, weights in (("start", np.tile(start, (len(cues), 1))), ("fitted, in 4 folds", crossed)):
        chosen = missed[np.arange(len(cues)), (cues @ weights[..., None])[..., 0].argmax(1)]
        print(
            f"# {name}: {np.mean(chosen < 30):.0%} of {len(cues)} within 30 px, median {np.median(chosen):.0f}"
        )
    weights, count = fitted(cues, missed, start).round(1).tolist(), len(meeting.PARTS)
    print(f"TOUCHING = {tuple(weights[:count])}\nTOUCHED = {tuple(weights[count : 2 * count])}")
    print(f"CUES = {dict(zip(meeting.CUES, weights[2 * count :], strict=False))}\nCOLLISION = {weights[-1]}")


if __name__ == "__main__":
    main()
