"""Decoding with torch, since CTranslate2 takes no continuous source."""

from collections.abc import Sequence
from dataclasses import replace

import torch

from signloom.shared.transformer.batches import Example, Features, encode, stack
from signloom.shared.transformer.network import Network
from signloom.shared.transformer.recipe import MAX_POSITIONS
from signloom.shared.transformer.vocabulary import END, Vocabulary

_BATCH = 32


@torch.no_grad()
def decode(
    network: Network, vocabulary: Vocabulary, sources: Sequence[str | Features], tag: str, max_pieces: int
) -> list[str | None]:
    """The likeliest piece at each step; None where the output does not end by `max_pieces`."""
    device = network.embedding.weight.device
    examples = encode([Example(source, "", tag) for source in sources], vocabulary, network.recipe)
    outputs: list[str | None] = []
    for start in range(0, len(examples), _BATCH):
        rows = [[example] for example in examples[start : start + _BATCH]]
        memory = network.encode(stack(rows, device))
        for step in range(min(max_pieces, MAX_POSITIONS)):
            logits = network.decode(stack(rows, device), memory)[:, step]
            logits[:, vocabulary.never_written] = -torch.inf
            rows = [
                [replace(example, target=[*example.target, piece])]
                for (example,), piece in zip(rows, logits.argmax(-1).tolist(), strict=True)
            ]
            if all(END in example.target for (example,) in rows):
                break
        targets = [example.target for (example,) in rows]
        outputs += [vocabulary.decode(ids[: ids.index(END)]) if END in ids else None for ids in targets]
    return outputs
