"""Picks the judge for a direction, and counts the text-to-text step that went with it."""

from signloom.qe.evidence import signed_to_spoken, spoken_to_signed, text_to_text
from signloom.qe.evidence.findings import MOST_REASONS
from signloom.qe.inputs.signing import shown_signs
from signloom.shared.contracts.quality import Case, Quality, Reason, WhichText
from signloom.shared.core.errors import InvalidInputError


def estimate(case: Case) -> Quality:
    if case.direction == "text-to-text":
        return text_to_text.judge(case)
    if (signs := shown_signs(case)) is None:
        message = "The evidence estimator needs the signs: send glosses, sentences, timeline or signs."
        raise InvalidInputError("invalid-request", message)
    judge = spoken_to_signed.judge if case.direction == "spoken-to-signed" else signed_to_spoken.judge
    quality = judge(case, signs)
    return (
        _chained(quality, case.text_step, case.direction == "spoken-to-signed") if case.text_step else quality
    )


def _chained(signing: Quality, step: Quality, step_is_first: bool) -> Quality:
    first, second = (step, signing) if step_is_first else (signing, step)
    reasons = [*_moved(first.reasons, "output"), *_moved(second.reasons, "input")]
    reasons.sort(key=lambda reason: not reason.code.startswith(("negation", "number")))
    features = signing.features | {f"text_{name}": value for name, value in step.features.items()}
    features["text_score"] = step.score
    for name in ("negation_kept", "numbers_kept", "fidelity"):
        features[name] *= step.features.get(name, 1)
    return Quality(
        score=round(signing.score * step.score / 100, 1),
        estimator="evidence",
        calibrated=False,
        reasons=reasons[:MOST_REASONS],
        features=features,
        models=[*signing.models, *step.models],
    )


def _moved(reasons: list[Reason], between: WhichText) -> list[Reason]:
    return [
        reason.model_copy(update={"span_refers_to": "intermediate"})
        if reason.span_refers_to == between
        else reason
        for reason in reasons
    ]
