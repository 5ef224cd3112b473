"""Examples packed several to a row, so that batches mix lengths and hold little padding."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
import torch
from numpy.typing import NDArray

from signloom.shared.core.errors import InvalidInputError
from signloom.shared.transformer.recipe import MAX_POSITIONS, Recipe
from signloom.shared.transformer.vocabulary import END, FRAME, PAD, START, Vocabulary, tag_piece

Features: TypeAlias = NDArray[np.float32]  # frames x Recipe.feature_size

_ROW_TOKENS = 96  # source and target together; attention's cost grows with the square of it
_WIDTH_STEP = 4  # CPU kernels are compiled per shape, so keep the shapes few


@dataclass(frozen=True)
class Example:
    source: str | Features
    target: str
    tag: str  # names the kind of target, such as its language
    where: str = "An example"  # "train.csv line 7", for messages


@dataclass(frozen=True)
class Encoded:
    source: list[int]  # starts with the tag
    target: list[int]
    features: Features | None = None

    @property
    def lengths(self) -> tuple[int, int]:
        return len(self.source), len(self.target) + 1


@dataclass(frozen=True)
class Side:
    """The sources or the targets of a batch, as tensors of rows x width."""

    ids: torch.Tensor
    positions: torch.Tensor
    owners: torch.Tensor  # which example of the row each place belongs to, from 1; 0 is padding


@dataclass(frozen=True)
class Batch:
    source: Side
    features: torch.Tensor | None  # one row for each FRAME in the source, in order
    target: Side
    labels: torch.Tensor


def encode(examples: Iterable[Example], vocabulary: Vocabulary, recipe: Recipe) -> list[Encoded]:
    """Turn examples into piece ids. One that is too long is refused, never cut."""
    result = []
    for example in examples:
        if tag_piece(example.tag) not in vocabulary:
            raise InvalidInputError("invalid-example", f"The model has no target '{example.tag}'.")
        tag, target = vocabulary.tag(example.tag), vocabulary.encode(example.target)
        if isinstance(example.source, str):
            encoded = Encoded([tag, *vocabulary.encode(example.source)], target)
        else:
            encoded = Encoded([tag] + [FRAME] * len(example.source), target, example.source)
        if problem := _problem(encoded, recipe.feature_size):
            raise InvalidInputError("invalid-example", f"{example.where} {problem}.")
        result.append(encoded)
    return result


def _problem(example: Encoded, feature_size: int) -> str | None:
    if max(example.lengths) > MAX_POSITIONS:
        return f"is longer than {MAX_POSITIONS - 1} word pieces or frames"
    if example.features is None:
        return None
    if example.features.shape[1:] != (feature_size,):
        return f"has features of shape {example.features.shape}, not frames x {feature_size}"
    return None if np.isfinite(example.features).all() else "has features that are not finite numbers"


def groups(examples: Iterable[Encoded], tokens: int) -> Iterator[list[Encoded]]:
    """Consecutive examples, about `tokens` in each group."""
    group, size = [], 0
    for example in examples:
        group.append(example)
        size += sum(example.lengths)
        if size >= tokens:
            yield group
            group, size = [], 0
    if group:
        yield group


def pack(examples: Sequence[Encoded], device: torch.device) -> Batch:
    return stack(_balanced_rows(examples), device)


def stack(rows: Sequence[Sequence[Encoded]], device: torch.device) -> Batch:
    frames = [example.features for row in rows for example in row if example.features is not None]
    return Batch(
        source=_side([[example.source for example in row] for row in rows], device),
        features=torch.from_numpy(np.concatenate(frames, dtype=np.float32)).to(device) if frames else None,
        target=_side([[[START, *example.target] for example in row] for row in rows], device),
        labels=_side([[[*example.target, END] for example in row] for row in rows], device).ids,
    )


def _balanced_rows(examples: Sequence[Encoded]) -> list[list[Encoded]]:
    """Longest first, each into the row whose fuller side stays shortest."""
    lengths = np.array([example.lengths for example in examples])
    totals = lengths.sum(0)
    shares = lengths / totals
    count = max(1, min(int(totals.sum()) // _ROW_TOKENS, int(1 / shares.max())))
    rows: list[list[Encoded]] = [[] for _ in range(count)]
    loads = np.zeros((count, 2))
    for index in np.argsort(-shares.max(1), kind="stable"):
        row = (loads + shares[index]).max(1).argmin()
        rows[row].append(examples[index])
        loads[row] += shares[index]
    return rows


def _side(rows: list[list[list[int]]], device: torch.device) -> Side:
    width = max(sum(map(len, row)) for row in rows)
    table = np.full((3, len(rows), width + -width % _WIDTH_STEP), PAD)
    for number, row in enumerate(rows):
        start = 0
        for owner, ids in enumerate(row, 1):
            places = table[:, number, start : start + len(ids)]
            places[0], places[1], places[2] = ids, np.arange(len(ids)), owner
            start += len(ids)
    return Side(*torch.from_numpy(table).to(device))
