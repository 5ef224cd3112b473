"""How much of a text its signing gets across."""

from collections import Counter
from dataclasses import replace

from signloom.qe.evidence.alignment import Alignment, align
from signloom.qe.evidence.breaches import report_breaches
from signloom.qe.evidence.delivery import judge_delivery
from signloom.qe.evidence.findings import Findings, quoted
from signloom.qe.evidence.meanings import MeaningUnit, glossed_meanings, plain_meanings
from signloom.qe.inputs.approved import without_approved
from signloom.qe.inputs.numbers import is_digits
from signloom.qe.inputs.signing import ShownSign, frames_of, smoothness_of
from signloom.qe.inputs.text import Text
from signloom.shared.contracts.quality import Case, Quality
from signloom.shared.spoken.wording import is_negative_sign

# What each way of showing a word is worth, against a clean recording of its own sign.
_SPELLED = 0.25
_SPELLED_NAME = 0.85  # signers spell names too
_APPROXIMATED = 0.8
_BORROWED = 0.9
_NOTATED = 0.85
_WORST_RECORDING = 0.5
_POOR_RECORDING = 0.6  # the entry quality below which it is mentioned
_INVENTED = 0.7  # what is left of the score for each sign with no word behind it
# What is left of a sentence's score when its signs do not show this, and what a viewer will then think.
_LOST = {
    "unreal": (0.4, "{} tells of what did not happen, or should not have: the signs do not show that."),
    "plural": (0.9, "{} is a plural, which no sign shows."),
    "conditional": (0.7, "{} tells of what would happen: the signs show it as a fact."),
}
_LOST_TIME = 0.8, "{} sets another time, which no sign shows."


def judge(case: Case, signs: list[ShownSign]) -> Quality:
    rest, unapproved, approved = without_approved(case, signs)
    findings, text = Findings("input"), Text(rest.text or "", case.spoken)
    alignment = _align(rest, text, unapproved)
    report_breaches(alignment, findings, words_are_source=True)
    # A signer who approved a spelled word chose to spell it.
    alignment.pairs += [
        (
            MeaningUnit(sign.gloss, sign.span),
            replace(sign, via=None, language=None) if sign.via == "fingerspelling" else sign,
        )
        for sign in approved
    ]
    meaning = _judge_meaning(alignment, case.signed, findings) * _judge_lost(case, findings)
    smoothness = smoothness_of(case)
    return findings.quality(
        meaning * judge_delivery(signs, smoothness, frames_of(case, smoothness), findings)
    )


def _judge_lost(case: Case, findings: Findings) -> float:
    """The share of the score that is left. In a long text, each loss counts for its own sentence."""
    left, sentences = 1.0, max(len(case.sentences or ()), 1)
    for lost in (omission for omission in case.omitted if omission.reason == "lost"):
        share, message = _LOST.get(lost.feature or "", _LOST_TIME)
        left *= 1 - (1 - share) / sentences
        findings.note(1 - share, "lost", message.format(quoted(lost.text)), lost.span)
    return left


def _align(case: Case, text: Text, signs: list[ShownSign]) -> Alignment:
    if case.glossing:
        return align(text, glossed_meanings(text, case.glossing.sentences, case.glossing.omitted), signs)
    if case.text is None:  # glosses or notation were the source
        lacking = [
            MeaningUnit(gap.text, gap.span, is_negative_sign(gap.text, case.spoken), is_digits(gap.text))
            for gap in case.omitted
            if gap.reason == "no-sign"
        ]
        return Alignment(
            text, signs, lacking, [], [(MeaningUnit(sign.gloss, sign.span), sign) for sign in signs]
        )
    if case.sentences is not None:
        return align(text, glossed_meanings(text, case.sentences, case.omitted), signs, trust_spans=True)
    return align(text, plain_meanings(text), signs)


def _judge_meaning(alignment: Alignment, signed: str | None, findings: Findings) -> float:
    text, pairs = alignment.text, alignment.pairs
    units = max(len(pairs) + len(alignment.unsigned), 1)
    only_spelled = all(sign.via == "fingerspelling" for _, sign in pairs)
    counts, earned = Counter({"missing": len(alignment.unsigned)}), 0.0
    for meaning, sign in pairs:
        if sign.via == "fingerspelling":
            counts["spelled"] += 1
            if not only_spelled and meaning.span and text.is_name(meaning.span, meaning.name):
                earned += _SPELLED_NAME
                continue
            earned += _SPELLED
            message = f"{quoted(meaning.words(text))} is spelled, for want of a sign."
            findings.note((1 - _SPELLED) / units, "spelled", message, meaning.span, sign)
            continue
        worth = 1.0
        near = meaning.step in ("related", "synonym", "compound")
        borrowed = bool(signed and sign.language and sign.language != signed)
        counts["approximated" if near or borrowed else "signed"] += 1
        if near:
            worth *= _APPROXIMATED
            message = f"{quoted(meaning.words(text))} is approximated by the sign {quoted(sign.gloss)}."
            findings.note((1 - _APPROXIMATED) / units, "approximated", message, meaning.span, sign)
        if borrowed:
            worth *= _BORROWED
            message = f"The sign {quoted(sign.gloss)} is borrowed from {quoted(sign.language or '')}."
            findings.note((1 - _BORROWED) / units, "borrowed", message, meaning.span, sign)
        earned += worth * _judge_source(sign, units, findings)

    for meaning in alignment.unsigned:
        if not (meaning.negation or meaning.number):
            findings.note(1 / units, "missing", f"{quoted(meaning.words(text))} is not signed.", meaning.span)
    for sign in alignment.unworded:
        message = f"The sign {quoted(sign.gloss)} has no word behind it."
        findings.note(1 - _INVENTED, "invented", message, None, sign)
    if pairs and only_spelled:
        findings.note(1, "all-spelled", "Nothing is signed: it is all fingerspelling.")
    if notated := sum(sign.via == "notation" for _, sign in pairs):
        message = f"Animated from notation, not recorded from a signer: {notated} of {len(pairs)} signs."
        findings.note((1 - _NOTATED) * notated / units, "notation", message)

    recorded = [sign.quality for _, sign in pairs if sign.via == "recording" and sign.quality is not None]
    findings.features |= {
        kind: counts[kind] / units for kind in ("signed", "spelled", "approximated", "missing")
    }
    findings.features |= {"invented": len(alignment.unworded), "notated": notated / units}
    if recorded:
        findings.features["recording_quality"] = sum(recorded) / len(recorded)
    # Long texts are not held to account more harshly: one invention in ten units costs the full factor.
    inventions = len(alignment.unworded) * min(10 / units, 1)
    return float(earned / units * _INVENTED**inventions)


def _judge_source(sign: ShownSign, units: int, findings: Findings) -> float:
    """The worth of the recording or notation behind a sign."""
    quality = 1 if sign.quality is None else sign.quality
    worth = _WORST_RECORDING + (1 - _WORST_RECORDING) * quality
    if quality < _POOR_RECORDING:
        message = f"The lexicon's sign {quoted(sign.gloss)} is of poor quality ({quality:.0%})."
        findings.note((1 - worth) / units, "poor-sign", message, sign.span, sign)
    return worth * _NOTATED if sign.via == "notation" else worth
