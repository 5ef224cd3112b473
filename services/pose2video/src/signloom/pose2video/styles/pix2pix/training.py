"""The training loop."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from signloom.pose2video.styles.pix2pix.examples import Examples
from signloom.pose2video.styles.pix2pix.folder import CHECKPOINT_FILE, GENERATOR_FILE
from signloom.pose2video.styles.pix2pix.network import Critic, Generator, as_tensor, save_generator
from signloom.shared.core.errors import InvalidInputError
from signloom.shared.training.checkpoints import Parts, load_checkpoint, read_progress, save_checkpoint
from signloom.shared.training.devices import mixed_precision

_LEARNING_RATE = 1.5e-3  # for a width of 32; wider networks take smaller steps
_WARM_UP_STEPS = 50
_FLICKER_WEIGHT, _CRITIC_WEIGHT = 0.5, 0.005
# The critic has nothing to teach until the pictures are roughly right.
_SHARE_WITHOUT_CRITIC = 0.6
_HELPERS_OF_A_GPU = 8  # processes that make examples; on a CPU the network needs every core itself


@dataclass(frozen=True)
class Pix2PixRecipe:
    """What a resumed run must have in common with the one that it continues."""

    videos: str  # a fingerprint
    size: int
    width: int
    seed: int


def finished_steps(folder: Path, recipe: Pix2PixRecipe) -> int:
    """How many steps the folder's checkpoint has done. Refuses one of another run."""
    if (folder / CHECKPOINT_FILE).exists():
        progress = read_progress(folder / CHECKPOINT_FILE)
        if progress.get("recipe") == asdict(recipe):
            return int(progress["step"])
    elif not (folder / GENERATOR_FILE).exists():
        return 0
    message = (
        f"{folder} holds a model made from other videos or options. Remove it, or choose another --output."
    )
    raise InvalidInputError("model-exists", message)


def train(
    examples: Examples,
    folder: Path,
    recipe: Pix2PixRecipe,
    steps: int,
    batch: int,
    save_every: int,
    device: torch.device,
) -> Iterator[float]:
    """Yields each step's pixel error. Goes on from the folder's checkpoint, just as an unbroken run would."""
    torch.manual_seed(recipe.seed)
    generator, critic = Generator(recipe.size, recipe.width), Critic(recipe.width)
    for network in (generator, critic):
        network.to(device, memory_format=torch.channels_last)  # type: ignore[call-overload]
    painting, judging = (torch.optim.Adam(net.parameters(), betas=(0.8, 0.99)) for net in (generator, critic))
    parts: Parts = {"generator": generator, "critic": critic, "painting": painting, "judging": judging}
    if done := finished_steps(folder, recipe):
        load_checkpoint(folder / CHECKPOINT_FILE, parts)
    autocast = mixed_precision(device)
    peak_rate = _LEARNING_RATE * min(32 / recipe.width, 2)
    randoms = (np.random.default_rng([recipe.seed, step]) for step in range(done, steps))
    batches = examples.batches(max(batch // 2, 1), randoms, 0 if device.type == "cpu" else _HELPERS_OF_A_GPU)

    for step, chosen in enumerate(batches, done):
        rate = peak_rate * min((step + 1) / _WARM_UP_STEPS, 1, 2 * (1 - step / steps))
        guides, pictures, weights = (
            as_tensor(part, device) for part in (chosen.guides, chosen.pictures, chosen.weights)
        )
        weights = weights / weights.mean()
        with autocast:
            painted = generator(guides)
        errors = painted - pictures
        pixel_error = (errors.abs() * weights).mean()
        # An error that changes between consecutive frames is seen as flicker.
        earlier, later = errors.chunk(2)
        loss = pixel_error + _FLICKER_WEIGHT * (later - earlier).abs().mean()
        if step >= _SHARE_WITHOUT_CRITIC * steps:
            with autocast:
                real, fake = critic(guides, pictures), critic(guides, painted.detach())
            _descend(judging, critic, (real - 1).square().mean() + fake.square().mean(), rate / 4)
            with autocast:
                loss = loss + _CRITIC_WEIGHT * (critic(guides, painted) - 1).square().mean()
        _descend(painting, generator, loss, rate)
        if (step + 1) % save_every == 0 or step + 1 == steps:
            folder.mkdir(parents=True, exist_ok=True)
            save_checkpoint(folder / CHECKPOINT_FILE, parts, {"recipe": asdict(recipe), "step": step + 1})
            save_generator(folder / GENERATOR_FILE, generator)
        yield pixel_error.item()
    if done >= steps:  # a run that was stopped between its last two files
        save_generator(folder / GENERATOR_FILE, generator)


def _descend(optimiser: torch.optim.Optimizer, network: nn.Module, loss: Tensor, rate: float) -> None:
    optimiser.param_groups[0]["lr"] = rate
    optimiser.zero_grad()
    torch.autograd.backward(loss, inputs=list(network.parameters()))
    nn.utils.clip_grad_norm_(network.parameters(), 1, error_if_nonfinite=True)
    optimiser.step()
