"""What was measured and what was wrong, gathered into an answer."""

from collections import Counter
from heapq import nlargest
from typing import Any

from signloom.qe.inputs.signing import ShownSign
from signloom.shared.contracts.glosses import Span
from signloom.shared.contracts.quality import Quality, Reason, WhichText

MOST_REASONS = 20
_LONGEST_QUOTE = 40
_FURTHER_BREACHES = 0.3  # an exponent: ten breaches leave half of what one does
# What is left of a score when the meaning has changed, however good the rest is.
_BREACHES = {
    "negation-lost": (0.15, "The negation {} is lost: the translation may say the opposite."),
    "negation-added": (0.15, "The negation {} is not in the source: the translation may say the opposite."),
    "number-lost": (0.4, "The number {} is lost or changed."),
    "numbers-swapped": (0.4, "The number {} has changed places with another."),
    "number-added": (0.4, "The number {} is not in the source."),
}


def quoted(words: str) -> str:
    plain = " ".join(words.split())
    return f'"{plain}"' if len(plain) <= _LONGEST_QUOTE else f'"{plain[:_LONGEST_QUOTE]}…"'


class Findings:
    def __init__(self, place: WhichText) -> None:
        """`place` is the text that spans refer to, unless a note says otherwise."""
        self.features: dict[str, float] = {}
        self.models: list[str] = []
        self.offsets: dict[WhichText, int] = {}  # where the sentences under judgement start in their texts
        self._place = place
        self._notes: list[tuple[float, dict[str, Any]]] = []
        self._breached: Counter[str] = Counter()

    @property
    def fidelity(self) -> float:
        """1 where negations and numbers are kept."""
        if not self._breached:
            return 1
        gravest = min(_BREACHES[code][0] for code in self._breached)
        return float(gravest / self._breached.total() ** _FURTHER_BREACHES)

    def note(
        self,
        cost: float,
        code: str,
        message: str,
        span: Span | None = None,
        sign: ShownSign | None = None,
        place: WhichText | None = None,
    ) -> None:
        """`cost`, the share of the score that it took, orders the reasons."""
        reason: dict[str, Any] = {"code": code, "message": message}
        if span:
            offset = self.offsets.get(place := place or self._place, 0)
            reason |= {"span": (span[0] + offset, span[1] + offset), "span_refers_to": place}
        if sign:
            reason |= {"start_ms": sign.start_ms, "end_ms": sign.end_ms}
        self._notes.append((cost, reason))

    def breach(
        self,
        code: str,
        words: str,
        span: Span | None,
        sign: ShownSign | None = None,
        place: WhichText | None = None,
    ) -> None:
        left, message = _BREACHES[code]
        self._breached[code] += 1
        self.note(2 - left, code, message.format(quoted(words)), span, sign, place)

    def quality(self, share: float, calibrated: bool = False) -> Quality:
        """`share` is the score from 0 to 1, before breaches."""
        features = self.features | {
            "negation_kept": self._breached.keys().isdisjoint(("negation-lost", "negation-added")),
            "numbers_kept": self._breached.keys().isdisjoint(
                ("number-lost", "number-added", "numbers-swapped")
            ),
            "fidelity": self.fidelity,
        }
        return Quality(
            score=round(100 * min(max(share, 0), 1) * self.fidelity, 1),
            estimator="evidence",
            calibrated=calibrated and not self._breached,
            reasons=[Reason(**reason) for _, reason in nlargest(MOST_REASONS, self._notes, lambda n: n[0])],
            features={name: round(value, 3) for name, value in features.items()},
            models=self.models,
        )
