"""How easy signing is to follow: its smoothness and its pace. Lengths are in shoulder widths."""

from signloom.qe.evidence.findings import Findings
from signloom.qe.inputs.signing import ShownSign
from signloom.shared.contracts.quality import Smoothness
from signloom.shared.signs.motion.layout import FPS, FRAME_MS

# Each measure halves the score at this value, and costs little below half of it.
_HALVING_JERK = 0.36
_HALVING_LEAP = 1.5
_HALVING_SEAM = 2.5
# Signs, or letters, per second. Between these nothing is deducted.
_SLOWEST, _FASTEST = 0.3, 3
_FASTEST_LETTERS = 6
_WORTH_TELLING = 0.9


def judge_delivery(
    signs: list[ShownSign], smoothness: Smoothness | None, frames: int | None, findings: Findings
) -> float:
    """The share of the score that is left."""
    left = _judge_smoothness(smoothness, findings) if smoothness else 1
    return left * _judge_pace(signs, frames, findings) if frames and signs else left


def _judge_smoothness(smoothness: Smoothness, findings: Findings) -> float:
    findings.features |= {"jerk": smoothness.jerk, "leap": smoothness.leap}
    leap = ShownSign("", start_ms=smoothness.leap_ms, end_ms=smoothness.leap_ms + FRAME_MS)
    checks = [
        (smoothness.jerk / _HALVING_JERK, "jitter", "The hands move jerkily.", None),
        (smoothness.leap / _HALVING_LEAP, "leap", "A hand leaps from one frame to the next.", leap),
    ]
    if smoothness.seam is not None:
        findings.features["seam_distance"] = smoothness.seam
        checks.append((smoothness.seam / _HALVING_SEAM, "seams", "The hands travel far between signs.", None))
    left = 1.0
    for excess, code, message, when in checks:
        left *= (share := 1 / (1 + excess**3))
        if share < _WORTH_TELLING:
            findings.note(1 - share, code, message, None, when)
    if not smoothness.leap:
        findings.note(1, "no-motion", "The hands never move.")
        return 0
    return left


def _judge_pace(signs: list[ShownSign], frames: int, findings: Findings) -> float:
    letters = sum(len(sign.gloss) for sign in signs if sign.via in ("fingerspelling", "number"))
    whole = sum(sign.via not in ("fingerspelling", "number") for sign in signs)
    pace = (whole + letters * _FASTEST / _FASTEST_LETTERS) / (frames / FPS)
    findings.features |= {"frames": frames, "signs_per_second": pace}
    share = min(_FASTEST / max(pace, 1e-9), (pace / _SLOWEST) ** 0.5, 1)
    if share < _WORTH_TELLING:
        message = f"The signing is too {'fast' if pace > _FASTEST else 'slow'}: {pace:.1f} signs a second."
        findings.note(1 - share, "pace", message)
    return float(share)
