import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from signloom.sign2text.spotting.alignment import TemplateBank, segment, totals
from signloom.sign2text.spotting.matching import CUES
from signloom.sign2text.training.calibration import calibrate

STAY, SKIP = 0.1, 0.08


def slow_total(states, frames, filler):
    """The best path through one template, written out plainly."""
    cells, best, passed = [-np.inf] * len(states), -np.inf, 0.0
    for frame, gain in zip(frames, filler, strict=True):
        before = [-np.inf, passed, *cells]
        cells = [
            max(before[n + 2] - STAY, before[n + 1], before[n] - SKIP) + frame @ state
            for n, state in enumerate(states)
        ]
        best, passed = max(best + gain, cells[-1], cells[-2] - SKIP), passed + gain
    return best


@given(st.lists(st.integers(3, 8), min_size=1, max_size=5), st.integers(5, 14), st.integers(0, 99))
def test_all_templates_at_once_score_as_each_would_alone(lengths, count, seed):
    random = np.random.default_rng(seed)
    templates = [random.normal(0, 0.5, (length, 4)) for length in lengths]
    views, filler = random.normal(0, 0.5, (2, count, 4)), random.random(count) / 2
    found = totals(TemplateBank(np.concatenate(templates), np.array(lengths)), views, filler)
    expected = [[slow_total(states, view, filler) for states in templates] for view in views]
    assert found == pytest.approx(np.array(expected), abs=0.006 * count)


@given(st.lists(st.tuples(st.integers(0, 19), st.integers(0, 150)), min_size=1, max_size=6))
def test_templates_are_found_where_they_were_put(plan):
    states = np.eye(100, dtype="f4")
    frames, expected = [], []
    for template, pause in plan:
        frames += [np.zeros(100, "f4")] * pause
        expected.append((len(frames), len(frames) + 5))
        frames += list(states[5 * template : 5 * template + 5])
    found = segment(TemplateBank(states, np.full(20, 5)), np.array([frames]), np.full(len(frames), 0.3), 1)
    assert [(one.start, one.stop) for one in found] == expected
    assert all(template in one.shortlist for one, (template, _) in zip(found, plan, strict=True))


def test_calibration_recovers_the_odds_behind_its_trials():
    random = np.random.default_rng(0)
    truth, trials = random.normal(0, 0.5, CUES), []
    for cues in random.normal(size=(6000, 3, CUES)):
        odds = np.append(np.exp(cues @ truth), 1)
        trials.append((cues, [0, 1, 2, None][random.choice(4, p=odds / odds.sum())]))
    assert calibrate(trials) == pytest.approx(truth, abs=0.1)
