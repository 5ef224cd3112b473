"""A converted model, running on CTranslate2."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import ctranslate2

from signloom.text2text.models.batching import Batcher
from signloom.text2text.models.manifest import TAGS, Manifest
from signloom.text2text.models.pieces import END, UNKNOWN, Pieces

BEAM = 4
BATCH = 32
# These models learnt from single sentences, and drop clauses from anything much longer.
_LONGEST_SOURCE = 120


@dataclass(frozen=True)
class Output:
    pieces: list[str]  # without the end mark
    log_probability: float  # with it
    ended: bool = True

    @property
    def tokens(self) -> int:
        return len(self.pieces) + 1


class Engine:
    def __init__(self, folder: Path) -> None:
        self.manifest = Manifest.read(folder)
        self.pieces = Pieces(folder, json.loads((folder / "shared_vocabulary.json").read_text("utf-8")))
        self.longest_source = min(_LONGEST_SOURCE, self.manifest.max_positions // 3)
        self._runtime = ctranslate2.Translator(str(folder), compute_type="auto")
        self._never_written = [
            [piece] for piece in ("<pad>", *TAGS.values()) if piece in self.pieces.vocabulary
        ]
        self._batcher = Batcher(self._search, BATCH)

    def translate(self, prompts: Sequence[list[str]]) -> list[Output]:
        return self._batcher(prompts)

    def score(self, prompt: list[str], targets: Sequence[list[str]]) -> list[list[float]]:
        """The log-probability of each piece of each target, then that of the end mark."""
        results = self._runtime.score_batch([prompt] * len(targets), list(targets), max_input_length=0)
        return [result.log_probs for result in results]

    def next_pieces(self, prompt: list[str], prefix: list[str], count: int) -> list[tuple[str, float]]:
        """The `count` likeliest pieces after `prefix`, with their log-probabilities."""
        (result,) = self._runtime.translate_batch(
            [prompt],
            [prefix],
            beam_size=1,
            num_hypotheses=count,
            return_alternatives=True,
            max_decoding_length=len(prefix) + 1,
            # CTranslate2 never offers its end token as an alternative, so another piece takes that role.
            end_token="<pad>" if "<pad>" in self.pieces.vocabulary else UNKNOWN,
            length_penalty=0,
            return_scores=True,
            return_end_token=True,
        )
        return [(pieces[-1], score) for pieces, score in zip(result.hypotheses, result.scores, strict=True)]

    def longest_target(self, prompt: list[str]) -> int:
        return min(3 * len(prompt) + 16, self.manifest.max_positions - 1)

    def _search(self, prompts: list[list[str]]) -> list[Output]:
        results = self._runtime.translate_batch(
            prompts,
            beam_size=BEAM,
            length_penalty=1,
            max_input_length=0,
            max_decoding_length=max(map(self.longest_target, prompts)),
            suppress_sequences=self._never_written,
            return_scores=True,
            return_end_token=True,
        )
        outputs = []
        for prompt, result in zip(prompts, results, strict=True):
            pieces, mean = result.hypotheses[0], result.scores[0]
            ended = pieces[-1:] == [END] and len(pieces) <= self.longest_target(prompt)
            outputs.append(Output(pieces[:-1], mean * len(pieces), ended))
        return outputs
