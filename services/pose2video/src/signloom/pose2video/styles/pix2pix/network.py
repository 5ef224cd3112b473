"""The generator, its critic, and the generator's file."""

from itertools import pairwise
from pathlib import Path

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save
from torch import Tensor, nn
from torch.nn import functional

from signloom.pose2video.styles.pix2pix.guides import GUIDE_CHANNELS
from signloom.shared.core.atomic_files import replacing
from signloom.shared.core.checksums import BLANK, verified, with_checksum
from signloom.shared.core.errors import UnavailableError
from signloom.shared.signs.drawing.picture import Pixels

# Stands for the architecture, and for the way guides are drawn.
FORMAT = "signloom-pix2pix-1"

# Pixels are folded into channels in squares of this side, which avoids the costliest layers.
_FOLD = 2
_WIDTHS = (1, 2, 3, 4, 4)


def as_tensor(images: Pixels, device: torch.device) -> Tensor:
    """(images, height, width, channels) in bytes to (images, channels, height, width) from 0 to 1."""
    return torch.from_numpy(images).to(device).permute(0, 3, 1, 2) / 255


def _layer(inputs: int, outputs: int, stride: int = 1) -> nn.Module:
    convolution = nn.Conv2d(inputs, outputs, 3, stride, 1)
    # No layer normalises: statistics that span the picture would let a moving hand flicker the whole of it.
    nn.init.kaiming_normal_(convolution.weight, 0.2)
    return nn.Sequential(convolution, nn.LeakyReLU(0.2, inplace=True))


class Generator(nn.Module):
    """A U-Net from guides to RGB pictures of `size` pixels."""

    def __init__(self, size: int, width: int) -> None:
        super().__init__()
        self.size, self.width = size, width
        widths = [width * factor for factor in _WIDTHS]
        self.entry = nn.Conv2d(GUIDE_CHANNELS, width, 2 * _FOLD, _FOLD, _FOLD // 2)
        # What belongs to a place rather than to the pose, such as the room.
        self.place = nn.Parameter(torch.zeros(1, width, size // _FOLD, size // _FOLD))
        self.down = nn.ModuleList(nn.Sequential(_layer(a, b, 2), _layer(b, b)) for a, b in pairwise(widths))
        self.narrow = nn.ModuleList(nn.Conv2d(b, a, 1) for a, b in pairwise(widths))
        self.up = nn.ModuleList(_layer(a, a) for a in widths[:-1])
        self.exit = nn.Conv2d(width, 3 * _FOLD**2, 3, padding=1)

    def forward(self, guides: Tensor) -> Tensor:
        features = self.entry(guides * 4)
        levels = [functional.leaky_relu(features + self.place.to(features.dtype), 0.2)]
        for down in self.down:
            levels.append(down(levels[-1]))
        features = levels.pop()
        for level in reversed(range(len(levels))):
            coarse = functional.interpolate(self.narrow[level](features), scale_factor=2)
            features = self.up[level](levels[level] + coarse)
        return functional.pixel_shuffle(self.exit(features), _FOLD).float() / 4 + 0.5


class Critic(nn.Module):
    """A PatchGAN: scores each patch of a picture for being real, given its guide."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            nn.Conv2d(GUIDE_CHANNELS + 3, width, 4, 4),
            nn.LeakyReLU(0.2, inplace=True),
            _layer(width, 2 * width, 2),
            _layer(2 * width, 2 * width, 2),
            nn.Conv2d(2 * width, 1, 3, padding=1),
        )

    def forward(self, guides: Tensor, pictures: Tensor) -> Tensor:
        scores: Tensor = self.layers(torch.cat([guides, pictures * 2 - 1], dim=1))
        return scores.float()


def save_generator(path: Path, generator: Generator) -> None:
    weights = {name: value.cpu().contiguous() for name, value in generator.state_dict().items()}
    metadata = {
        "format": FORMAT,
        "checksum": BLANK,
        "size": str(generator.size),
        "width": str(generator.width),
    }
    with replacing(path) as file:
        file.write(with_checksum(save(weights, metadata)))


def load_generator(path: Path) -> Generator:
    try:
        verified(path.read_bytes())
        with safe_open(path, "pt") as file:
            metadata = file.metadata() or {}
            if metadata["format"] != FORMAT:
                raise ValueError(metadata["format"])
            # No memory is set aside until the weights prove to have the shapes that the metadata claims.
            with torch.device("meta"):
                generator = Generator(int(metadata["size"]), int(metadata["width"]))
            weights = {name: file.get_tensor(name).clone() for name in file.keys()}  # noqa: SIM118
            generator.load_state_dict(weights, assign=True)
    except (SafetensorError, OSError, KeyError, ValueError, RuntimeError):
        message = f"The pix2pix model is damaged, or not in the format {FORMAT}. Train or copy it again."
        raise UnavailableError("invalid-model", message) from None
    return generator.eval()
