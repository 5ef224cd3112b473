"""BLEU and chrF through sacreBLEU."""

from collections.abc import Sequence
from dataclasses import dataclass

from sacrebleu.metrics.bleu import BLEU
from sacrebleu.metrics.chrf import CHRF

from signloom.shared.spoken.folding import fold


@dataclass(frozen=True)
class Scores:
    bleu: float
    chrf: float
    signatures: dict[str, str]


class Scorer:
    """Glosses are compared whole and folded (SÜD is SUED); text as sacreBLEU does by default."""

    def __init__(self, references: Sequence[str], *, glosses: bool, tokenizer: str | None = None) -> None:
        self._glosses = glosses
        prepared = [self._prepare(references)]
        tokenizer = tokenizer or ("none" if glosses else "13a")
        self._bleu = BLEU(lowercase=glosses, tokenize=tokenizer, references=prepared, force=True)
        self._chrf = CHRF(lowercase=glosses, references=prepared)

    def bleu(self, hypotheses: Sequence[str]) -> float:
        return float(self._bleu.corpus_score(self._prepare(hypotheses), None).score)

    def scores(self, hypotheses: Sequence[str]) -> Scores:
        return Scores(
            self.bleu(hypotheses),
            float(self._chrf.corpus_score(self._prepare(hypotheses), None).score),
            {"BLEU": str(self._bleu.get_signature()), "chrF": str(self._chrf.get_signature())},
        )

    def _prepare(self, lines: Sequence[str]) -> list[str]:
        return [fold(line) for line in lines] if self._glosses else list(lines)
