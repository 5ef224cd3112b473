"""FUDGE's prefix classifier. It reads words, so it suits any model's vocabulary.

A logistic model gives each gendered word the probability that it agrees with the speaker. Only such words
count as evidence, so more feminine nouns never make a prefix "more feminine".
"""

import json
import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from signloom.shared.contracts.text import Gender
from signloom.shared.core.atomic_files import replacing
from signloom.shared.core.checksums import BLANK, verified, with_checksum
from signloom.shared.core.errors import UnavailableError
from signloom.shared.core.settings import settings
from signloom.text2text.gender.features import inflecting_words, noun_phrases
from signloom.text2text.gender.grammar import Grammar, TextWord
from signloom.text2text.gender.quotations import quotations

FORMAT = 1
SHIPPED = Path(__file__).parent / "classifiers"


@dataclass(frozen=True)
class Classifier:
    grammar: Grammar  # stored with the weights, which mean nothing under other word classes
    weights: Mapping[str, float]
    credit: str

    def log_odds(self, text: str, complete: bool = True) -> dict[TextWord, float]:
        """For each gendered word outside a quotation, the log-odds that it agrees with the speaker."""
        words = self.grammar.words(text)
        odds = {
            word: sum(self.weights.get(feature, 0) for feature in features)
            for word, features in inflecting_words(words, complete)
        }
        for phrase in noun_phrases(words):  # "un bon danseur" changes whole or not at all
            odds |= dict.fromkeys(phrase, sum(odds[word] for word in phrase) / len(phrase))
        quoted = quotations(text)
        return {
            word: odds[word] for word in odds if not any(start < word.start < end for start, end in quoted)
        }

    def about_speaker(self, text: str) -> dict[TextWord, float]:
        return {word: odds for word, odds in self.log_odds(text).items() if odds > 0}

    def log_probability(self, prefix: str, gender: Gender, complete: bool = False) -> float:
        """The log-probability that the speaker of a text which starts with `prefix` has `gender`."""
        against = 0.0
        for word, odds in self.log_odds(prefix, complete).items():
            # "fatigué" may yet become "fatiguée".
            unfinished = not complete and word.end == len(prefix)
            if not (unfinished and any(form.startswith(word.text.lower()) for form in word.counterparts)):
                against += log_unrelated(odds) * (1 if word.gender == gender else -1)
        return log_unrelated(against)

    def write(self, path: Path) -> None:
        content = {
            "format": FORMAT,
            "checksum": BLANK,
            "language": self.grammar.language,
            "credit": self.credit,
            "grammar": self.grammar.data,
            "weights": dict(sorted(self.weights.items())),
        }
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as file:
            file.write(
                with_checksum(json.dumps(content, ensure_ascii=False, separators=(",", ":")).encode() + b"\n")
            )

    @classmethod
    def read(cls, path: Path) -> "Classifier":
        try:
            content = json.loads(verified(path.read_bytes()))
            if content["format"] != FORMAT:
                raise ValueError(f"it has format {content['format']}, not {FORMAT}")
            weights = {feature: float(weight) for feature, weight in content["weights"].items()}
            return cls(Grammar(content["language"], content["grammar"]), weights, content["credit"])
        except (AttributeError, KeyError, TypeError, ValueError) as error:
            message = (
                f"{path} is not a gender classifier ({error}). Remove it, or run `signloom train fudge`."
            )
            raise UnavailableError("unreadable-model", message) from None


def log_unrelated(odds: float) -> float:
    """The log-probability that a word with these log-odds is not about the speaker."""
    return -max(odds, 0) - math.log1p(math.exp(-abs(odds)))


def own_classifier_path(language: str) -> Path:
    return settings().models / "fudge" / f"{language}.json"


def classifier_for(language: str) -> Classifier | None:
    """The user's classifier for a language, else the shipped one."""
    for path in (own_classifier_path(language), SHIPPED / f"{language}.json"):
        if path.is_file():
            return _read(path, path.stat().st_mtime_ns)
    return None


@lru_cache(8)
def _read(path: Path, _revision: int) -> Classifier:
    return Classifier.read(path)
