"""Training a model from signing to text, and measuring how far its sentences can be trusted."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
from sacrebleu.metrics.chrf import CHRF

from signloom.shared.core.errors import InvalidInputError
from signloom.shared.transformer.batches import Example
from signloom.shared.transformer.recipe import Recipe
from signloom.shared.transformer.runs import train_model
from signloom.shared.transformer.stored import MODEL_FILE, StoredModel
from signloom.shared.transformer.vocabulary import Vocabulary
from signloom.sign2text.training.footage import invalid_corpus
from signloom.sign2text.wording.sources import Input
from signloom.sign2text.wording.trained import TrainedModel, TrainingNotes

_FEWEST_SENTENCES = 20
_MOST_MEASURED = 500
# A sentence is good if its chrF is this far from what another sentence's input earns, towards 100.
_GOOD = 0.5
_PRECISION = 0.9  # the share of good sentences among those that are shown
_FEWEST_SHOWN = 0.1


def hold_out(examples: Sequence[Example]) -> tuple[list[Example], list[Example]]:
    """Training and validation examples, with no sentence in both."""
    sentences = sorted({example.target for example in examples})
    if len(sentences) < _FEWEST_SENTENCES:
        message = f"The corpus has {len(sentences)} different sentences. Training needs {_FEWEST_SENTENCES}."
        raise invalid_corpus(message)
    held = set(Random(0).sample(sentences, min(max(len(sentences) // 10, 5), _MOST_MEASURED)))
    training = [one for one in examples if one.target not in held]
    return training, [one for one in examples if one.target in held]


def _fingerprint(recipe: Recipe, examples: Sequence[Example]) -> str:
    digest = hashlib.sha256(repr(recipe).encode())
    for example in examples:
        digest.update(example.target.encode())
        digest.update(source.encode() if isinstance(source := example.source, str) else source.tobytes())
    return digest.hexdigest()


def fit_translator(
    folder: Path,
    kind: Input,
    recipe: Recipe,
    training: Sequence[Example],
    validation: Sequence[Example],
    *,
    start: StoredModel | None = None,
    say: Callable[[str], None],
    **options: Any,
) -> StoredModel:
    if not (training and validation):
        raise invalid_corpus("No sentence with signing is left to train or validate on.")
    earlier = TrainedModel(start).notes if start else None
    if earlier and earlier.input != kind:
        raise InvalidInputError(
            "invalid-model", f"The model to start from reads {earlier.input}, not {kind}."
        )
    sources = [example.source for example in training]
    glosses = {gloss for source in sources if isinstance(source, str) for gloss in source.split()}

    def annotate(model: StoredModel) -> dict[str, Any]:
        pieces = Vocabulary(model.vocabulary)
        notes = TrainingNotes(
            input=kind,
            longest_source=max(len(one.split() if isinstance(one, str) else one) for one in sources),
            longest_target=max(len(pieces.encode(example.target)) for example in training) + 1,
            glosses=sorted(glosses.union(earlier.glosses if earlier else ())),
            run=_fingerprint(recipe, training),
        )
        notes = _measured(TrainedModel(replace(model, notes=notes.model_dump())), validation[:_MOST_MEASURED])
        say(f"Validation chrF {notes.chrf:.1f}; with shuffled inputs {notes.shuffled_chrf:.1f}.")
        if notes.lowest_probability is None:
            say("Too few of its sentences follow the signing, so recognition will not show them.")
        return notes.model_dump()

    sized = replace(recipe, feature_size=0 if isinstance(sources[0], str) else sources[0].shape[1])
    return train_model(
        folder, sized, training, validation, start=start, annotate=annotate, say=say, **options
    )


def pretrained(
    folder: Path,
    kind: Input,
    recipe: Recipe,
    training: Sequence[Example],
    validation: Sequence[Example],
    *,
    restart: bool,
    say: Callable[[str], None],
    **options: Any,
) -> StoredModel:
    """`fit_translator`, unless `folder` holds its result from a run that was interrupted later."""
    if (folder / MODEL_FILE).exists() and not restart:
        model = StoredModel.read(folder)
        if model.notes.get("run") == _fingerprint(recipe, training):
            say("Pretraining is already done.")
            return model
    say(f"Pretraining on {len(training):,} sentences.")
    return fit_translator(folder, kind, recipe, training, validation, restart=restart, say=say, **options)


def _measured(model: TrainedModel, examples: Sequence[Example]) -> TrainingNotes:
    examples = Random(0).sample(examples, len(examples))
    outputs, chances = zip(*model.translate([example.source for example in examples]), strict=True)
    # The same outputs against other sentences are what the model scores on shuffled inputs.
    targets, metric = [example.target for example in examples], CHRF()
    chrf, shuffled = (
        metric.corpus_score(outputs, [texts]).score for texts in (targets, targets[1:] + targets[:1])
    )
    scores = np.array(
        [metric.sentence_score(one, [text]).score for one, text in zip(outputs, targets, strict=True)]
    )
    order = np.argsort(chances)[::-1]
    shown = np.arange(1, len(order) + 1)
    precision = (scores[order] >= shuffled + _GOOD * (100 - shuffled)).cumsum() / shown
    trusted = np.flatnonzero((precision >= _PRECISION) & (shown >= max(_FEWEST_SHOWN * len(order), 3)))
    # The very least sure sentences of validation are no guide to what else deserves to be shown.
    lowest = max(chances[order[trusted[-1]]], np.quantile(chances, 0.05)) if len(trusted) else None
    return model.notes.model_copy(
        update={"chrf": chrf, "shuffled_chrf": shuffled, "lowest_probability": lowest and float(lowest)}
    )
