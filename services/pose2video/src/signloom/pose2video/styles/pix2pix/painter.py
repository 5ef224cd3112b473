"""Serves a trained generator."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
import torch
from PIL import Image

from signloom.pose2video.colours import Colours
from signloom.pose2video.styles.painter import Stage
from signloom.pose2video.styles.pix2pix.guides import NEIGHBOURS, draw_guide
from signloom.pose2video.styles.pix2pix.network import Generator, as_tensor, load_generator
from signloom.shared.core.errors import InvalidInputError
from signloom.shared.signs.drawing.picture import Picture, Rgb
from signloom.shared.signs.motion.layout import Floats
from signloom.shared.signs.motion.signer import resting
from signloom.shared.training.devices import choose_device


@lru_cache(maxsize=1)
def _generator(path: Path, _changed: int) -> Generator:
    return load_generator(path).to(choose_device())


class Pix2PixPainter:
    def __init__(self, stage: Stage, model: Path) -> None:
        if stage.colours != Colours():
            message = "The pix2pix style takes its colours from its model. Leave them out, or use 'avatar'."
            raise InvalidInputError("invalid-colour", message)
        if len(stage.placements) > 1:
            message = "The pix2pix style draws one person, and this pose has more. Use 'avatar'."
            raise InvalidInputError("too-many-people", message)
        self._stage = stage
        self._generator = _generator(model, model.stat().st_mtime_ns)

    @property
    def palette(self) -> list[Rgb]:
        sample = self._generate(resting(len(NEIGHBOURS))).quantize(96, Image.Quantize.MAXCOVERAGE)
        return list(map(tuple, np.reshape(sample.getpalette() or [], (-1, 3)).tolist()))

    def paint(self, points: Floats, frames: Sequence[int]) -> Iterator[Picture]:
        for frame in frames:
            image = self._generate(points[(frame + NEIGHBOURS).clip(0, len(points) - 1), 0])
            image = image.resize((self._stage.size,) * 2, Image.Resampling.BICUBIC)
            yield Picture.from_rgb(np.asarray(image), self._stage.pixel_format)

    def _generate(self, frames: Floats) -> Image.Image:
        guide = as_tensor(draw_guide(frames, self._generator.size)[None], self._generator.place.device)
        with torch.inference_mode():
            picture = (self._generator(guide)[0].clamp(0, 1) * 255).round().byte()
        return Image.fromarray(picture.permute(1, 2, 0).cpu().numpy())
