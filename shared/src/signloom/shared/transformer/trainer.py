"""The training loop: epochs, validation, early stopping, and a checkpoint to resume from."""

import copy
import hashlib
import math
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from random import Random

import torch

from signloom.shared.core import progress as shown
from signloom.shared.core.errors import InvalidInputError
from signloom.shared.training.checkpoints import Parts, load_checkpoint, read_progress, save_checkpoint
from signloom.shared.training.devices import fast_precision, mixed_precision
from signloom.shared.training.optimisers import Muon, descend
from signloom.shared.transformer.batches import Batch, Encoded, Example, Side, encode, groups, pack
from signloom.shared.transformer.network import Network
from signloom.shared.transformer.recipe import MAX_POSITIONS, Recipe
from signloom.shared.transformer.vocabulary import FRAME, PAD, UNKNOWN, Vocabulary

_WARMUP = 0.04  # share of the run
_AVERAGED = 0.05  # share of the run that the running average of the weights remembers
_MIN_STEPS_PER_EPOCH = 16  # a small corpus gets smaller batches


@dataclass(frozen=True)
class Progress:
    epoch: int = 0  # those finished
    training_loss: float = math.inf  # nats per piece
    validation_loss: float = math.inf
    best_epoch: int = 0
    best_loss: float = math.inf


class Trainer:
    """Trains one network. To fine-tune, pass an earlier network as `start`, with its vocabulary."""

    def __init__(
        self,
        recipe: Recipe,
        vocabulary: Vocabulary,
        training: Sequence[Example],
        validation: Sequence[Example],
        device: torch.device,
        start: Network | None = None,
    ) -> None:
        self._recipe, self._vocabulary, self._device = recipe, vocabulary, device
        self._training = encode(training, vocabulary, recipe)
        self._validation = encode(validation, vocabulary, recipe)
        tokens = sum(sum(example.lengths) for example in self._training)
        self._batch_tokens = min(recipe.batch_tokens, tokens // _MIN_STEPS_PER_EPOCH)

        torch.manual_seed(recipe.seed)
        self._network = Network(recipe, len(vocabulary)).to(device)
        if start:
            self._network.load_state_dict(start.state_dict())
        self._average = copy.deepcopy(self._network).eval().requires_grad_(False)
        self._best = copy.deepcopy(self._average)
        self._optimisers = _optimisers(self._network, fast_precision(device))
        self._progress = Progress()
        self._fingerprint = self._identify(tuning=start is not None)

    def resume(self, checkpoint: Path) -> Progress:
        if read_progress(checkpoint).get("run") != self._fingerprint:
            message = (
                f"{checkpoint} is from an unfinished run with other data or options. "
                "Repeat that run's command to finish it, or pass --restart."
            )
            raise InvalidInputError("invalid-checkpoint", message)
        self._progress = Progress(**load_checkpoint(checkpoint, self._parts)["progress"])
        return self._progress

    def run(self, checkpoint: Path, report: Callable[[Progress], None] = lambda _: None) -> Network:
        """Train to the end, saving after each epoch. Returns the average that validated best."""
        while not self._finished:
            epoch = self._progress.epoch + 1
            training_loss, loss = self._train_epoch(), self._validate()
            if not math.isfinite(loss):
                raise InvalidInputError("diverged", "Training diverged. Lower the learning rate.")
            progress = replace(self._progress, epoch=epoch, training_loss=training_loss, validation_loss=loss)
            if loss < progress.best_loss:
                progress = replace(progress, best_epoch=epoch, best_loss=loss)
                self._best.load_state_dict(self._average.state_dict())
            self._progress = progress
            save_checkpoint(checkpoint, self._parts, {"run": self._fingerprint, "progress": asdict(progress)})
            report(progress)
        return self._best

    @property
    def _finished(self) -> bool:
        progress, recipe = self._progress, self._recipe
        return progress.epoch >= min(recipe.epochs, progress.best_epoch + recipe.patience)

    @property
    def _parts(self) -> Parts:
        return {"network": self._network, "average": self._average, "best": self._best, **self._optimisers}

    def _train_epoch(self) -> float:
        recipe, epoch = self._recipe, self._progress.epoch
        random = Random(f"{recipe.seed} {epoch}")
        examples = [self._split(example, random) for example in self._training]
        random.shuffle(examples)
        steps = list(groups(examples, self._batch_tokens))
        averaging = min(1.0, 1 / (_AVERAGED * recipe.epochs * len(steps)))
        losses = []
        for step, group in enumerate(shown.progress(steps, f"epoch {epoch + 1}", leave=False)):
            done = (epoch + (step + 0.5) / len(steps)) / recipe.epochs
            losses.append(self._backward(self._hide_pieces(pack(group, self._device))))
            rate = recipe.learning_rate * min(done / _WARMUP, (1 - done) / (1 - _WARMUP))
            descend(self._optimisers.values(), rate)
            # At first a plain mean, so that the random starting weights leave no trace.
            self._update_average(max(averaging, 1 / (epoch * len(steps) + step + 1)))
        return float(torch.stack(losses).mean())

    def _backward(self, batch: Batch) -> torch.Tensor:
        """Label-smoothed cross-entropy. Its gradient is set directly, which saves most passes over it."""
        with mixed_precision(self._device):
            logits = self._network(batch)
        labels = batch.labels[..., None]
        weights = (labels != PAD) / (labels != PAD).sum()
        smoothing = self._recipe.label_smoothing
        gradient = logits.detach().softmax(-1)
        right = gradient.gather(-1, labels)
        gradient.scatter_(-1, labels, right - (1 - smoothing)).sub_(smoothing / logits.shape[-1])
        logits.backward(gradient.mul_(weights.to(gradient.dtype)))
        loss: torch.Tensor = -(right.float().clamp(min=1e-12).log() * weights).sum()
        return loss

    @torch.no_grad()
    def _update_average(self, weight: float) -> None:
        for average, current in zip(self._average.parameters(), self._network.parameters(), strict=True):
            average.lerp_(current, weight)

    @torch.no_grad()
    def _validate(self) -> float:
        total = 0.0
        for group in groups(self._validation, self._recipe.batch_tokens):
            batch = pack(group, self._device)
            with mixed_precision(self._device):
                logits = self._average(batch).flatten(0, 1)
            loss = torch.nn.functional.cross_entropy(
                logits.float(), batch.labels.flatten(), ignore_index=PAD, reduction="sum"
            )
            total += float(loss)
        return total / sum(example.lengths[1] for example in self._validation)

    def _split(self, example: Encoded, random: Random) -> Encoded:
        source = self._vocabulary.split(example.source, self._recipe.piece_splitting, random)
        return replace(example, source=source) if len(source) <= MAX_POSITIONS else example

    def _hide_pieces(self, batch: Batch) -> Batch:
        def hide(side: Side) -> Side:
            drawn = torch.rand(side.ids.shape).to(self._device) < self._recipe.piece_dropout
            hidden = drawn & (side.positions > 0) & (side.ids != FRAME)
            return replace(side, ids=side.ids.masked_fill(hidden, UNKNOWN))

        return replace(batch, source=hide(batch.source), target=hide(batch.target))

    def _identify(self, *, tuning: bool) -> str:
        """Tells this run from one with other data, options or starting model."""
        digest = hashlib.sha256(repr((self._recipe, self._vocabulary.pieces)).encode())
        digest.update(self._network.embedding.weight.detach().cpu().numpy().tobytes() if tuning else b"")
        for example in self._training + self._validation:
            digest.update(repr((example.source, example.target)).encode())
            if example.features is not None:
                digest.update(example.features.tobytes())
        return digest.hexdigest()


def _optimisers(network: Network, precision: torch.dtype) -> dict[str, torch.optim.Optimizer]:
    """Muon for the layers' matrices; AdamW for embeddings, the input projection and norms."""
    layers = [*network.encoder.parameters(), *network.decoder.parameters()]
    matrices = [parameter for parameter in layers if parameter.ndim == 2]
    others = [parameter for parameter in network.parameters() if parameter not in set(matrices)]
    decay = network.recipe.weight_decay
    adam_groups = [
        {"params": [parameter for parameter in others if parameter.ndim == 2], "weight_decay": decay},
        {"params": [parameter for parameter in others if parameter.ndim == 1], "weight_decay": 0.0},
    ]
    return {
        "muon": Muon(matrices, decay, precision),
        "adam": torch.optim.AdamW(adam_groups, betas=(0.9, 0.98), fused=True),
    }
