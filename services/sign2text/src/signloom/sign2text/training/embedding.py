"""Training the spotter's networks: two takes of a sign must be more alike than takes of different signs."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from signloom.shared.signs.motion.geometry import Array
from signloom.sign2text.observation import Take
from signloom.sign2text.spotting import encoder, features, whole_sign
from signloom.sign2text.spotting.encoder import Weights
from signloom.sign2text.spotting.features import describe
from signloom.sign2text.training.minimising import DEVICE, PRECISION, minimise
from signloom.sign2text.training.tracker_bias import TrackerBias
from signloom.sign2text.training.varier import Varier

_MOMENTS = 7  # frames of each take that are compared
_OFF_DIAGONAL = 1.2  # the cost of matching one take's start to the other's end
_TEMPERATURE = 0.05
_NOISE = 0.1  # on a whole sign's features, since real hands differ in ways that we cannot simulate
_EMBEDDING_RATE, _ACTIVITY_RATE = 0.004, 0.02  # peak learning rates


class Pairs:
    """Draws two takes each of `count` signs."""

    def __init__(
        self,
        takes: Sequence[Take],
        *,
        count: int = 128,
        shares: Mapping[str, float] | None = None,
        strengths: tuple[float, float] = (1, 1),
        bias: TrackerBias | None = None,
    ) -> None:
        """`shares` makes some labels likelier than others, and `strengths` scale the two takes' variation."""
        by_label = defaultdict(list)
        for number, take in enumerate(takes):
            by_label[take.label].append(number)
        self.varier, self.count = Varier(takes, bias), min(count, len(by_label))
        self.strengths = np.repeat(strengths, self.count)
        self._groups = list(by_label.values())
        self._chances = np.array([(shares or {}).get(label, 1.0) for label in by_label])

    def draw(self, random: np.random.Generator) -> Array:
        """Each sign's first take, and then each one's second: another, where there are several."""
        signs = random.choice(len(self._groups), self.count, False, self._chances / self._chances.sum())
        return np.array([np.resize(random.permutation(self._groups[sign]), 2) for sign in signs]).T.ravel()


def fit_embedding(
    pairs: Pairs, steps: int, *, start: Weights | None = None, seed: int = 1, checkpoint: Path | None = None
) -> dict[str, Array]:
    """The network that embeds each frame."""
    places, count = torch.linspace(0, 1, _MOMENTS, device=DEVICE), pairs.count
    warping = (_OFF_DIAGONAL * (places[:, None] - places) ** 2)[:, None, :, None]

    def loss(weights: Weights, random: np.random.Generator) -> Tensor:
        stream = pairs.varier.stream(pairs.draw(random), random, context=2, strength=pairs.strengths)
        vectors = encoder.embedding(weights, _inputs(describe(stream.frames), encoder.CONTEXT), torch.relu)
        moments = (np.arange(_MOMENTS)[:, None] + random.random((_MOMENTS, 2 * count))) / _MOMENTS
        picked = vectors[torch.from_numpy(stream.starts + (moments * stream.counts).astype(int))]
        one, other = (half.flatten(0, 1) for half in picked.split(count, 1))
        alike = (one @ other.T).view(_MOMENTS, count, _MOMENTS, count).float() - warping
        return _mismatch((alike.max(2).values.mean(0) + alike.max(0).values.mean(1)) / 2)

    return minimise(loss, encoder.EMBEDDING_LAYERS, start, steps, _EMBEDDING_RATE, seed, checkpoint)


def fit_whole_sign(
    pairs: Pairs,
    steps: int,
    network: int,
    *,
    start: Weights | None = None,
    seed: int = 1,
    checkpoint: Path | None = None,
) -> dict[str, Array]:
    """One of the networks that embed a whole sign."""

    def loss(weights: Weights, random: np.random.Generator) -> Tensor:
        hands = whole_sign.describe(pairs.varier.whole(pairs.draw(random), random, pairs.strengths))
        noise = random.standard_normal(hands[:, :1].shape, np.float32) * np.float32(_NOISE)
        hands += noise * (hands[..., [features.STATE.start]] * pairs.strengths[:, None, None, None])
        vectors = whole_sign.embedding(weights, network, torch.from_numpy(hands).to(DEVICE, PRECISION), torch)
        one, other = vectors.float().split(pairs.count)
        return _mismatch(one @ other.T)

    layers = whole_sign.layers(network)
    return minimise(loss, layers, start, steps, _EMBEDDING_RATE, 100 * seed + network, checkpoint)


def fit_activity(takes: Sequence[Take], steps: int, seed: int = 1) -> dict[str, Array]:
    varier = Varier(takes)

    def loss(weights: Weights, random: np.random.Generator) -> Tensor:
        stream = varier.stream(random.integers(len(takes), size=48), random, context=10, strength=0.7)
        frames = stream.frames.mirrored() if random.random() < 0.5 else stream.frames
        logits = encoder.activity_logits(weights, _inputs(describe(frames), encoder.ACTIVITY_CONTEXT))
        signing = torch.from_numpy(stream.signing).to(DEVICE).float()
        return functional.binary_cross_entropy_with_logits(logits[: len(signing)].float(), signing)

    return minimise(loss, encoder.ACTIVITY_LAYERS, None, steps, _ACTIVITY_RATE, seed)


def _mismatch(similarities: Tensor) -> Tensor:
    """How badly each take finds its partner, which is on the diagonal."""
    logits, own = similarities / _TEMPERATURE, torch.arange(len(similarities), device=DEVICE)
    return (functional.cross_entropy(logits, own) + functional.cross_entropy(logits.T, own)) / 2


def _inputs(hands: Array, context: int) -> Tensor:
    """Padded to one of a few lengths, since bfloat16 kernels are compiled for each shape."""
    places = np.arange(-context, len(hands) + -len(hands) % 128 + context).clip(0, len(hands) - 1)
    return torch.from_numpy(hands[places]).to(DEVICE, PRECISION)
