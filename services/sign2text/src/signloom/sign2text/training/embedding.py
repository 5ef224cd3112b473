"""Training the spotter's networks: two takes of a sign must align better than takes of different signs."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from signloom.shared.core.progress import progress
from signloom.shared.signs.motion.geometry import Array
from signloom.shared.training.checkpoints import Parts, load_checkpoint, save_checkpoint
from signloom.shared.training.devices import choose_device, fast_precision
from signloom.shared.training.optimisers import Muon, descend
from signloom.sign2text.observation import Take
from signloom.sign2text.spotting import encoder, features
from signloom.sign2text.spotting.encoder import Weights
from signloom.sign2text.spotting.features import describe
from signloom.sign2text.training.variation import Varier

_SIGNS_PER_STEP = 128
_MOMENTS = 7  # frames of each take that are compared
_OFF_DIAGONAL = 1.2  # the cost of matching one take's start to the other's end
_TEMPERATURE = 0.08
_EMBEDDING_RATE, _ACTIVITY_RATE = 0.004, 0.02  # peak learning rates
_WARMUP_STEPS = 20
_WEIGHT_DECAY = 0.05
_OTHER_HAND = 0.7  # its weight beside the dominant hand
_DAMPING = 0.5  # of the ways in which takes of one sign differ
_GEOMETRY_WEIGHTS: list[tuple[slice, float | Array]] = [
    (features.AXES, 1.3),
    (features.CURL, 0.6),
    (features.PLACE, 0.55),
    (features.AT_HEAD, 0.45),
    (features.STATE, np.array([1, 0])),
]
_CHECKPOINT_STEPS = 100
_DEVICE = choose_device()
_PRECISION = fast_precision(_DEVICE)


def fit_embedding(
    takes: Sequence[Take],
    steps: int,
    *,
    start: Weights | None = None,
    shares: Mapping[str, float] | None = None,
    strengths: tuple[float, float] = (1, 1),
    seed: int = 1,
    checkpoint: Path | None = None,
) -> dict[str, Array]:
    """`shares` makes some labels likelier than others, and `strengths` scale the variation of a pair's takes.
    A run that finds its `checkpoint` goes on from there.
    """
    varier = Varier(takes)
    by_label = defaultdict(list)
    for number, take in enumerate(takes):
        by_label[take.label].append(number)
    groups = list(by_label.values())
    chances = np.array([(shares or {}).get(label, 1.0) for label in by_label])
    count = min(_SIGNS_PER_STEP, len(groups))
    places = torch.linspace(0, 1, _MOMENTS, device=_DEVICE)
    warping = (_OFF_DIAGONAL * (places[:, None] - places) ** 2)[:, None, :, None]

    def loss(weights: Weights, random: np.random.Generator) -> Tensor:
        labels = random.choice(len(groups), count, replace=False, p=chances / chances.sum())
        draws = random.integers(2**30, size=(count, 2)).tolist()
        pairs = [_two_of(groups[label], *draw) for label, draw in zip(labels, draws, strict=True)]
        stream = varier.stream(
            np.array(pairs).T.ravel(), random, context=2, strength=np.repeat(strengths, count)
        )
        vectors = encoder.embedding(weights, _inputs(describe(stream.frames), encoder.CONTEXT), torch.relu)
        moments = (np.arange(_MOMENTS)[:, None] + random.random((_MOMENTS, 2 * count))) / _MOMENTS
        picked = vectors[torch.from_numpy(stream.starts + (moments * stream.counts).astype(int))]
        one, other = (half.flatten(0, 1) for half in picked.split(count, 1))
        alike = (one @ other.T).view(_MOMENTS, count, _MOMENTS, count).float() - warping
        scores = (alike.max(2).values.mean(0) + alike.max(0).values.mean(1)) / (2 * _TEMPERATURE)
        own = torch.arange(count, device=_DEVICE)
        return (functional.cross_entropy(scores, own) + functional.cross_entropy(scores.T, own)) / 2

    return _minimise(loss, encoder.EMBEDDING_LAYERS, start, steps, _EMBEDDING_RATE, seed, checkpoint)


def fit_geometry(takes: Sequence[Take], pairs: Sequence[tuple[Take, Take]]) -> dict[str, Array]:
    """Features weighted, moved halfway to their mean, and reduced to their principal components.

    `pairs` are takes of one sign. The ways in which they differ come to count for less.
    """
    hands = np.concatenate([describe(take.frames[take.start : take.stop : 3]) for take in takes])
    raised = features.STATE.start
    one_hand = np.eye(features.SIZE)
    one_hand[raised, :raised] = -0.5 * hands[hands[..., raised] > 0.9, :raised].mean(0)
    for columns, weight in _GEOMETRY_WEIGHTS:
        one_hand[:, columns] *= weight
    weighting = np.kron(np.diag([_OTHER_HAND, 1]), one_hand)
    differences = np.concatenate([_differences(pair, weighting) for pair in pairs])
    variances, directions = np.linalg.eigh(differences.T @ differences)
    weighting = weighting @ directions / np.sqrt(1 + _DAMPING * variances / variances.mean())
    weighted = np.concatenate([hands, hands[::4, ::-1]]).reshape(-1, len(weighting)) @ weighting
    components = np.linalg.eigh(weighted.T @ weighted)[1][:, -encoder.GEOMETRIC :]
    return {"geometry": (weighting @ components).astype(np.float32)}


def fit_activity(takes: Sequence[Take], steps: int, seed: int = 1) -> dict[str, Array]:
    varier = Varier(takes)

    def loss(weights: Weights, random: np.random.Generator) -> Tensor:
        stream = varier.stream(random.integers(len(takes), size=48), random, context=10, strength=0.7)
        frames = stream.frames.mirrored() if random.random() < 0.5 else stream.frames
        logits = encoder.activity_logits(weights, _inputs(describe(frames), encoder.ACTIVITY_CONTEXT))
        signing = torch.from_numpy(stream.signing).to(_DEVICE).float()
        return functional.binary_cross_entropy_with_logits(logits[: len(signing)].float(), signing)

    return _minimise(loss, encoder.ACTIVITY_LAYERS, None, steps, _ACTIVITY_RATE, seed)


def _differences(pair: tuple[Take, Take], weighting: Array) -> Array:
    """From each frame of one take to the likest frame of the other, at about the same moment."""
    described = (describe(take.frames[take.start : take.stop : features.STEP]) for take in pair)
    one, other = (hands.reshape(len(hands), -1) @ weighting for hands in described)
    lags = np.linspace(0, 1, len(one))[:, None] - np.linspace(0, 1, len(other))
    differences = one - other[(np.square(other).sum(1) - 2 * one @ other.T + 150 * lags**2).argmin(1)]
    bounded: Array = differences / np.sqrt(np.square(differences).sum(1, keepdims=True) + 4)
    return bounded


def _inputs(hands: Array, context: int) -> Tensor:
    """Padded to one of a few lengths, since bfloat16 kernels are compiled for each shape."""
    places = np.arange(-context, len(hands) + -len(hands) % 128 + context).clip(0, len(hands) - 1)
    return torch.from_numpy(hands[places]).to(_DEVICE, _PRECISION)


def _two_of(takes: list[int], draw: int, other_draw: int) -> tuple[int, int]:
    """Different takes, where there are several."""
    return takes[draw % len(takes)], takes[(draw + 1 + other_draw % max(len(takes) - 1, 1)) % len(takes)]


def _minimise(
    loss: Callable[[Weights, np.random.Generator], Tensor],
    layers: Mapping[str, tuple[int, int, int]],
    start: Weights | None,
    steps: int,
    learning_rate: float,
    seed: int,
    checkpoint: Path | None = None,
) -> dict[str, Array]:
    torch.manual_seed(seed)
    matrices, biases = {}, {}
    for name, (taps, inputs, outputs) in layers.items():
        if start:
            matrix, bias = torch.tensor(start[name]), torch.tensor(start[f"{name}.bias"])
        else:
            matrix, bias = torch.randn(taps * inputs, outputs) / (taps * inputs) ** 0.5, torch.zeros(outputs)
        matrices[name] = torch.nn.Parameter(matrix.view(-1, outputs).to(_DEVICE))
        biases[f"{name}.bias"] = torch.nn.Parameter(bias.to(_DEVICE))

    def weights(dtype: torch.dtype) -> dict[str, Tensor]:
        shaped = {name: matrix.view(layers[name]) for name, matrix in matrices.items()}
        return {name: values.to(dtype) for name, values in (shaped | biases).items()}

    optimisers = [Muon(matrices.values(), _WEIGHT_DECAY, _PRECISION), torch.optim.Adam(biases.values())]
    parameters = torch.nn.ParameterList([*matrices.values(), *biases.values()])
    parts: Parts = {"weights": parameters, "muon": optimisers[0], "adam": optimisers[1]}
    done = load_checkpoint(checkpoint, parts)["steps"] if checkpoint and checkpoint.exists() else 0
    for step in progress(range(done, steps), "Training", leave=False):
        loss(weights(_PRECISION), np.random.default_rng([seed, step])).backward()  # type: ignore[no-untyped-call]
        descend(optimisers, learning_rate * min((step + 1) / _WARMUP_STEPS, 1 - step / steps))
        if checkpoint and (step + 1) % _CHECKPOINT_STEPS == 0:
            save_checkpoint(checkpoint, parts, {"steps": step + 1})
    return {name: values.detach().cpu().numpy() for name, values in weights(torch.float32).items()}
