"""What is particular to a gloss model in training: its examples, and the notes that steer its use."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import product
from typing import Any

import numpy as np

from signloom.shared.spoken.folding import fold, usual_spellings, words, written_words
from signloom.shared.transformer.batches import Example
from signloom.shared.transformer.gloss_model.model import (
    WORDS,
    Candidate,
    GlossModel,
    Notes,
    Ranking,
    Target,
    source_for,
)
from signloom.shared.transformer.stored import StoredModel
from signloom.shared.transformer.vocabulary import Vocabulary
from signloom.text2gloss.nmt.corpus import GlossedSentence
from signloom.text2gloss.nmt.scoring import Scorer

_BACKWARD_WEIGHTS = (0.6, 0.3, 1.0)  # a tie goes to the first
_WORD_REWARDS = (1.0, 0.5, 0.75, 1.25, 1.5, 0.0, 2.0)
_REFUSED_SHARE = 0.1  # of the validation sentences: those whose round trip is worst
_GOOD_ROUND_TRIP = -1.0  # never refused, however easy the corpus


def is_punctuated(pairs: Sequence[GlossedSentence]) -> bool:
    return any(fold(pair.text) != source_for("gloss", pair.text) for pair in pairs)


def examples(pairs: Sequence[GlossedSentence], *, punctuated: bool = False) -> list[Example]:
    """Each pair in both directions."""
    result = []
    for pair in pairs:
        plain, glosses = source_for("gloss", pair.text), source_for("text", pair.glosses)
        result.append(Example(plain, glosses, "gloss", pair.where))
        result.append(Example(glosses, fold(pair.text), "text", pair.where))
        if punctuated:
            result.append(Example(glosses, plain, WORDS, pair.where))
    return result


def measure(
    stored: StoredModel,
    training: Sequence[GlossedSentence],
    validation: Sequence[GlossedSentence],
    say: Callable[[str], None],
) -> dict[str, Any]:
    """The model's notes: what the training pairs hold, and decoding tuned on the validation pairs."""
    vocabulary = Vocabulary(stored.vocabulary)
    notes = Notes(
        words=usual_spellings(word for pair in training for word in written_words(pair.text)),
        glosses=usual_spellings(gloss for pair in training for gloss in pair.glosses.split()),
        punctuated=is_punctuated(training),
        longest_sentence=max(len(words(pair.text)) for pair in training),
        longest_target=max(len(vocabulary.encode(example.target)) for example in examples(training)),
    )
    return _tune(GlossModel(replace(stored, notes=notes.model_dump())), validation, say).model_dump()


def _tune(model: GlossModel, validation: Sequence[GlossedSentence], say: Callable[[str], None]) -> Notes:
    texts, glosses = [pair.text for pair in validation], [pair.glosses for pair in validation]
    to_gloss, to_text = model.candidates(texts, "gloss"), model.candidates(glosses, "text")
    gloss_ranking, gloss_bleu = _best_ranking(to_gloss, Scorer(glosses, glosses=True))
    text_ranking, text_bleu = _best_ranking(to_text, Scorer(texts, glosses=False))
    say(f"Validation BLEU: {gloss_bleu:.1f} text to gloss, {text_bleu:.1f} gloss to text.")
    rankings: dict[Target, Ranking] = {"gloss": gloss_ranking, "text": text_ranking}
    round_trips = [best.round_trip for best in map(gloss_ranking.best, to_gloss) if best]
    lowest = min(float(np.quantile(round_trips or [0.0], _REFUSED_SHARE)), _GOOD_ROUND_TRIP)
    return model.notes.model_copy(update={"rankings": rankings, "lowest_round_trip": lowest})


def _best_ranking(candidates: list[list[Candidate]], scorer: Scorer) -> tuple[Ranking, float]:
    rankings = [
        Ranking(backward_weight=weight, word_reward=reward)
        for weight, reward in product(_BACKWARD_WEIGHTS, _WORD_REWARDS)
    ]
    scored = [
        (ranking, scorer.bleu([best.output if best else "" for best in map(ranking.best, candidates)]))
        for ranking in rankings
    ]
    return max(scored, key=lambda pair: pair[1])
