"""A translation between spoken languages: a regression fitted to human ratings, and checks on meaning."""

import json
from functools import cache
from itertools import pairwise
from math import exp, log, tanh
from typing import Any

from signloom.qe.evidence.findings import MOST_REASONS, Findings, quoted
from signloom.qe.evidence.relatedness import FITTED, relatedness
from signloom.qe.evidence.text_meaning import check_meaning
from signloom.qe.inputs.models import vectors
from signloom.qe.inputs.numbers import is_digits
from signloom.qe.inputs.text import Text, is_known, key_of
from signloom.shared.contracts.quality import Case, Quality
from signloom.shared.core.settings import settings
from signloom.shared.spoken.word import Word

REGRESSIONS = FITTED / "text.json"

# Log odds that the text is a translation at all. A model's own probability shows that it saw the source.
_VOUCHED = 7
_ODDS_PER_SIMILARITY, _UNRELATED_SIMILARITY = 25, 0.4
_SURE = 0.9
_UNRELATED_SHARE = 0.1
# Lengths in characters, the shorter over the longer, below which something was left out or made up.
_UNEVEN, _LENGTH_SLACK = 0.55, 20
_MOSTLY_COPIED = 0.85
_UNTRANSLATED_COST = 0.8  # of the score, where nothing at all is translated
_UNLIKELY = -1.0  # a mean log probability below any that the ratings cover


def judge(case: Case) -> Quality:
    source, target = Text(case.text or "", case.source), Text(case.translation or "", case.target)
    findings = Findings("output")
    if case.source == case.target and source.text == target.text:
        return findings.quality(1)
    if not target.words:
        findings.note(1, "empty", "The translation has no word.")
        return findings.quality(float(not source.words))
    features = findings.features = measure(source, target, case.mean_log_probability)
    if model := settings().qe_vector_model:
        first, second = vectors(model, [source.text, target.text])
        features["similarity"] = float(first @ second)
        findings.models.append(model)

    fitted = _regressions()
    usable = features.keys() - ({"similarity"} if model != fitted["vector_model"] else set())
    share = predict(fitted["regressions"], {name: features[name] for name in usable}) / 100
    features["rating"] = 100 * share
    check_meaning(source, target, case.aligned, findings)
    left = _judge_relatedness(source, target, findings) * _judge_completeness(case, source, target, findings)
    if (doubt := _UNLIKELY - features.get("mean_log_probability", 0)) > 0:
        left *= exp(-doubt)
        findings.note(1 - exp(-doubt), "uncertain", "The translation model was unsure of its words.")
    return findings.quality(share * left, left == 1 and [case.source, case.target] == fitted["pair"])


def measure(source: Text, target: Text, mean_log_probability: float | None) -> dict[str, float]:
    """The regression's features, but for similarity."""
    words = [word for word in target.content if not is_digits(word.text)]
    unknown = [word for word in words if not is_known(word.text, target.language)]
    rare = sum(not is_known(word.text, source.language) for word in source.content)
    count, ratio = max(len(words), 1), log((len(target.text) + 5) / (len(source.text) + 5))
    features = {
        "log_length": log(len(source.words) + 1),
        "length_ratio": ratio,
        "length_mismatch": abs(ratio),
        "copied": sum(key_of(word.text) in source.keys for word in words) / count,
        "coined": sum(key_of(word.text) not in source.keys for word in unknown) / count,
        "rare_source_words": rare / max(len(source.content), 1),
        "repeated": max(_repeats(target) - _repeats(source), 0) / count,
        "left_in_source_language": len(_left_over(source, target)) / count,
    }
    if mean_log_probability is not None:
        features["mean_log_probability"] = mean_log_probability
    return features


def predict(regressions: list[dict[str, Any]], features: dict[str, float]) -> float:
    """With the fullest regression that `features` allow. None is stretched past its fitted range."""
    best = max(
        (one for one in regressions if one["terms"].keys() <= features.keys()),
        key=lambda one: len(one["terms"]),
    )
    return float(
        best["intercept"]
        + sum(
            weight * min(max(features[name], low), high)
            for name, (weight, low, high) in best["terms"].items()
        )
    )


@cache
def _regressions() -> dict[str, Any]:
    fitted: dict[str, Any] = json.loads(REGRESSIONS.read_text("utf-8"))
    return fitted


def _repeats(text: Text) -> int:
    keys = [key_of(word.text) for word in text.content]
    return len(keys) - len(set(keys)) + sum(first == second for first, second in pairwise(keys))


def _ordinary_words(text: Text) -> set[str]:
    """Those that are surely no names."""
    return {key_of(word.text) for word in text.words if word.text.islower()}


def _left_over(source: Text, target: Text) -> list[Word]:
    """Ordinary words of the source that stand in the translation, and are no words of its language."""
    ordinary = _ordinary_words(source)
    return [
        word
        for word in target.content
        if key_of(word.text) in ordinary and not is_known(word.text, target.language)
    ]


def _judge_relatedness(source: Text, target: Text, findings: Findings) -> float:
    features, related = findings.features, relatedness(source, target)
    log_odds = related.log_odds + _VOUCHED * ("mean_log_probability" in features)
    if "similarity" in features:
        log_odds += _ODDS_PER_SIMILARITY * (features["similarity"] - _UNRELATED_SIMILARITY)
    chance = (1 + tanh(log_odds / 2)) / 2
    features |= {"words_answered": related.answered, "related": chance}
    if chance >= _SURE:
        return 1
    message = "Too little shows that this translates the source: it may be unrelated."
    findings.note(1 - chance, "unrelated", message)
    return _UNRELATED_SHARE + (1 - _UNRELATED_SHARE) * chance / _SURE


def _judge_completeness(case: Case, source: Text, target: Text, findings: Findings) -> float:
    left = 1.0
    shorter, longer = sorted((len(source.text) + _LENGTH_SLACK, len(target.text) + _LENGTH_SLACK))
    if shorter / longer < _UNEVEN:
        left *= shorter / longer / _UNEVEN
        which = "shorter" if len(target.text) < len(source.text) else "longer"
        findings.note(1 - left, "length", f"The translation is far {which} than its source.")
    ordinary = _ordinary_words(source)
    copied = len(ordinary & target.keys) / max(len(ordinary), 1)
    mostly_copied = len(ordinary) > 1 and copied > _MOSTLY_COPIED
    if mostly_copied and case.source != case.target and _left_over(source, target):
        left *= 1 - _UNTRANSLATED_COST
        findings.note(_UNTRANSLATED_COST, "untranslated", "Much of the text is still in the source language.")
    untranslated = sum(len(words.text) for words in case.untranslated)
    left *= 1 - _UNTRANSLATED_COST * min(untranslated / len(target.text), 1)
    for words in case.untranslated[:MOST_REASONS]:
        share = min(len(words.text) / len(target.text), 1)
        start = target.text.find(words.text)
        span = (start, start + len(words.text)) if start >= 0 else None
        findings.note(share, "untranslated", f"{quoted(words.text)} was not translated.", span)
    return left
