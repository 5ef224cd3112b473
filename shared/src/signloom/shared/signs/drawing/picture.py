"""Pictures as the planes that video encoders take: BT.601 YUV in limited range."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from signloom.shared.signs.opencv import cv2

Rgb: TypeAlias = tuple[int, int, int]
Pixels: TypeAlias = NDArray[np.uint8]
PixelFormat: TypeAlias = Literal["yuv420p", "yuva420p", "yuv444p"]

_TO_YUV = np.array([[65.481, 128.553, 24.966], [-37.797, -74.203, 112.0], [112.0, -93.786, -18.214]]) / 255
_BLACK = np.array([16, 128, 128])
_TO_RGB = np.linalg.inv(_TO_YUV)


def to_yuv(colours: ArrayLike) -> Pixels:
    """Convert RGB colours, along the last axis, to YUV."""
    yuv: Pixels = np.rint(np.asarray(colours) @ _TO_YUV.T + _BLACK).astype(np.uint8)
    return yuv


def halved(plane: Pixels) -> Pixels:
    height, width = plane.shape
    return np.asarray(cv2.resize(plane, (width // 2, height // 2), interpolation=cv2.INTER_AREA))


@dataclass(frozen=True, eq=False)
class Picture:
    format: PixelFormat
    planes: list[Pixels]  # Y, U, V and, in yuva420p, opacity

    @classmethod
    def from_rgb(cls, image: Pixels, pixel_format: PixelFormat) -> "Picture":
        yuv = cv2.transform(image, np.c_[_TO_YUV, _BLACK])
        luma, *chroma = (np.asarray(plane, np.uint8) for plane in cv2.split(yuv))
        planes = [luma, *(chroma if pixel_format == "yuv444p" else map(halved, chroma))]
        if pixel_format == "yuva420p":
            planes.append(np.full_like(luma, 255))
        return cls(pixel_format, planes)

    def rgb(self) -> Pixels:
        shape = self.planes[0].shape
        full = [
            plane if plane.shape == shape else cv2.resize(plane, shape[::-1]) for plane in self.planes[:3]
        ]
        return np.asarray(cv2.transform(cv2.merge(full), np.c_[_TO_RGB, -_TO_RGB @ _BLACK]))
