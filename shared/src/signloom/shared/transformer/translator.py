"""Beam search and scoring through CTranslate2, with no torch."""

from collections.abc import Sequence
from dataclasses import dataclass

import ctranslate2

from signloom.shared.core.errors import TooLargeError
from signloom.shared.transformer.recipe import MAX_POSITIONS
from signloom.shared.transformer.stored import StoredModel
from signloom.shared.transformer.vocabulary import END, Vocabulary, tag_piece

_BATCH = 16
_PATIENCE = 2  # search on until twice the beam has ended, or short outputs crowd out the rest


@dataclass(frozen=True)
class ScoredText:
    text: str
    log_probability: float
    pieces: int  # the end mark included


class Translator:
    def __init__(self, model: StoredModel) -> None:
        self._vocabulary = Vocabulary(model.vocabulary)
        # One thread a sentence: a model this small gains nothing from more.
        self._runtime = ctranslate2.Translator(
            "model", files=dict(model.runtime), compute_type="auto", intra_threads=1
        )
        self._never_written = [[self._vocabulary.pieces[index]] for index in self._vocabulary.never_written]

    def candidates(
        self, sources: Sequence[str], tag: str, beam: int, max_pieces: int
    ) -> list[list[ScoredText]]:
        """Several translations of each source. Those that do not end by `max_pieces` are left out."""
        results = self._runtime.translate_batch(
            [self._source(source, tag) for source in sources],
            beam_size=beam,
            patience=_PATIENCE,
            num_hypotheses=beam * _PATIENCE,
            length_penalty=1,
            max_batch_size=_BATCH,
            max_input_length=0,
            max_decoding_length=min(max_pieces, MAX_POSITIONS - 1),
            suppress_sequences=self._never_written,
            return_scores=True,
            return_end_token=True,
        )
        return [
            [
                ScoredText(self._vocabulary.decode(pieces[:-1]), mean * len(pieces), len(pieces))
                for pieces, mean in zip(result.hypotheses, result.scores, strict=True)
                if pieces[-1] == self._vocabulary.pieces[END]
            ]
            for result in results
        ]

    def score(self, sources: Sequence[str], targets: Sequence[str], tag: str) -> list[ScoredText]:
        """How likely the model finds each target, given its source."""
        results = self._runtime.score_batch(
            [self._source(source, tag) for source in sources],
            [self._pieces(target) for target in targets],
            max_batch_size=_BATCH,
            max_input_length=0,
        )
        return [
            ScoredText(target, sum(result.log_probs), len(result.log_probs))
            for target, result in zip(targets, results, strict=True)
        ]

    def _source(self, text: str, tag: str) -> list[str]:
        return [tag_piece(tag), *self._pieces(text)]

    def _pieces(self, text: str) -> list[str]:
        pieces = self._vocabulary.encode_pieces(text)
        if len(pieces) >= MAX_POSITIONS:
            raise TooLargeError("too-long", f"A sentence is longer than {MAX_POSITIONS - 1} word pieces.")
        return pieces
