"""How far a text can be trusted to say what was signed."""

from signloom.qe.evidence.alignment import align
from signloom.qe.evidence.breaches import report_breaches
from signloom.qe.evidence.findings import Findings, quoted
from signloom.qe.evidence.meanings import glossed_meanings, plain_meanings
from signloom.qe.inputs.signing import ShownSign
from signloom.qe.inputs.text import Text
from signloom.shared.contracts.quality import Case, Quality
from signloom.shared.contracts.recognition import Evidence, SeenSign
from signloom.shared.spoken.wording import is_negative

_DOUBTFUL = 0.8
_LOST_HANDS_COST = 0.25
_MANY_LOST = 0.2
_UNSEEN = 0.5  # of a model's probability, where no sign was recognised to support its text


def judge(case: Case, signs: list[ShownSign]) -> Quality:
    findings, text = Findings("output"), Text(case.text or "", case.spoken)
    if not text.words:
        findings.note(1, "empty", "Nothing was recognised.")
        return findings.quality(0)
    evidence = case.evidence
    if evidence and evidence.model_probability is not None:
        findings.features["model_probability"] = evidence.model_probability
        if not signs:
            findings.note(1, "unverified", "A model wrote this, and no recognised sign supports it.")
            return findings.quality(_UNSEEN * evidence.model_probability)
    own = evidence is not None and case.glossing is None
    share = _judge_own_words(case, text, findings) if own else _judge_words(case, text, signs, findings)
    shaken = next((sign for sign in case.signs or () if sign.headshake and sign.gloss), None)
    if shaken and not (text.marks_headshake or is_negative(text.text, case.spoken)):
        findings.breach("negation-lost", "headshake", None, _when(shaken))
    if case.signs:
        share *= _judge_confidence(case.signs, findings)
    if evidence:
        return findings.quality(share * _judge_footage(evidence, findings))
    return findings.quality(share * findings.features.get("recognised", 1))


def _judge_own_words(case: Case, text: Text, findings: Findings) -> float:
    """sign2text knows its lexicon's words for each sign, and has checked negation."""
    unsupported = case.evidence.unsupported if case.evidence else []
    share = min(len(unsupported) / max(len(text.content), 1), 1)
    for span in unsupported:
        findings.note(share, "unsupported", f"{quoted(text[span])} has no sign behind it.", span)
    findings.features["unsupported"] = share
    return (1 - share) * (findings.features.get("model_probability", 1) + 1) / 2


def _judge_words(case: Case, text: Text, signs: list[ShownSign], findings: Findings) -> float:
    glossing = case.glossing
    meanings = (
        glossed_meanings(text, glossing.sentences, glossing.omitted) if glossing else plain_meanings(text)
    )
    alignment = align(text, meanings, signs)
    if any(sign.headshake for sign in case.signs or ()):
        alignment.unsigned = [meaning for meaning in alignment.unsigned if not meaning.negation]
    report_breaches(alignment, findings, words_are_source=False)
    unsupported = len(alignment.unsigned) / len(meanings) if meanings else 0
    dropped = len(alignment.unworded) / len(signs) if signs else 1
    for meaning in alignment.unsigned:
        if not (meaning.negation or meaning.number):
            message = f"{quoted(meaning.words(text))} has no sign behind it."
            findings.note(1 / len(meanings), "unsupported", message, meaning.span)
    for sign in alignment.unworded:
        findings.note(1 / len(signs), "missing", f"The text leaves out {quoted(sign.gloss)}.", None, sign)
    findings.features |= {"unsupported": unsupported, "missing": dropped}
    return (1 - unsupported) * (1 - dropped)


def _judge_confidence(seen: list[SeenSign], findings: Findings) -> float:
    chances = [min(max(sign.confidence, 0), 1) for sign in seen if sign.gloss]
    for sign in seen:
        if not sign.gloss:
            message = f"The signing at {sign.start_ms / 1000:.1f} s was not recognised."
            findings.note(1 / len(seen), "unrecognised", message, sign.span, _when(sign))
        elif sign.confidence < _DOUBTFUL:
            message = f"{quoted(sign.gloss)} is uncertain ({sign.confidence:.0%})."
            findings.note(1 - sign.confidence, "uncertain", message, sign.span, _when(sign))
    if not chances:
        return 0
    findings.features |= {
        "confidence": sum(chances) / len(chances),
        "least_confidence": min(chances),
        "recognised": len(chances) / len(seen),
    }
    # A guess that is likelier wrong than right taints the whole, and no mean may hide it.
    return float(sum(chances) / len(chances) * min(2 * min(chances), 1) ** 0.5)


def _judge_footage(evidence: Evidence, findings: Findings) -> float:
    explained, lost = (min(max(share, 0), 1) for share in (evidence.explained, evidence.hands_lost))
    findings.features |= {"explained": explained, "hands_lost": lost}
    if explained < _DOUBTFUL:
        findings.note(1 - explained, "unexplained", f"Recognised signs cover {explained:.0%} of the signing.")
    if lost > _MANY_LOST:
        findings.note(_LOST_HANDS_COST * lost, "hands-lost", f"A hand was lost {lost:.0%} of the time.")
    # Squared, since a gap also casts doubt on what the signs around it mean.
    return float(explained**2 * (1 - _LOST_HANDS_COST * lost))


def _when(sign: SeenSign) -> ShownSign:
    return ShownSign(sign.gloss or "", start_ms=sign.start_ms, end_ms=sign.end_ms)
