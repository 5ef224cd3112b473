"""Looping GIF, with one palette for the whole animation and no dithering."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, groupby, islice

import numpy as np
from PIL import GifImagePlugin, Image

from signloom.shared.signs.drawing.picture import Picture, Pixels, Rgb
from signloom.shared.signs.motion.layout import FPS, FRAME_MS
from signloom.shared.signs.opencv import cv2

_UNCHANGED = 255  # the transparent index, through which the previous frame shows
_LONGEST_HOLD = 10 * FPS
_KEEP_PREVIOUS_FRAME = 1
_TRAILER = b";"


def encode_gif(pictures: Iterable[Picture], colours: Sequence[Rgb], credits: str = "") -> Iterator[bytes]:
    """Repeating the same `Picture` object says that nothing has moved."""
    palette = _palette(colours)
    shown = None
    for picture, repeats in groupby(pictures):
        image = Image.fromarray(picture.rgb()).quantize(palette=palette, dither=Image.Dither.NONE)
        indexes = np.asarray(image)
        while frames := sum(1 for _ in islice(repeats, _LONGEST_HOLD)):
            header = b""
            if shown is None:
                header = b"".join(GifImagePlugin.getheader(image, info={"loop": 0, "comment": credits})[0])
            yield header + _frame(indexes, shown, frames)
            shown = indexes
    yield _TRAILER


def _frame(indexes: Pixels, shown: Pixels | None, frames: int) -> bytes:
    """The smallest rectangle that holds every change."""
    changed = np.ones(indexes.shape, bool) if shown is None else indexes != shown
    left, top, width, height = cv2.boundingRect(changed.view(np.uint8))
    region = np.s_[top : top + max(height, 1), left : left + max(width, 1)]
    patch = Image.fromarray(np.where(changed[region], indexes[region], np.uint8(_UNCHANGED)))
    parts = GifImagePlugin.getdata(
        patch, (left, top), duration=frames * FRAME_MS, transparency=_UNCHANGED, disposal=_KEEP_PREVIOUS_FRAME
    )
    return b"".join(parts)


def _palette(colours: Sequence[Rgb]) -> Image.Image:
    """The colours themselves, then the blends along their edges that lie farthest from any entry so far."""
    entries = list(np.array(list(dict.fromkeys(colours)), float))
    blends = np.concatenate([np.linspace(*pair, 7)[1:-1] for pair in combinations(entries, 2)])
    distances = np.square(blends[:, None] - entries).sum(axis=-1).min(axis=1)
    while len(entries) < _UNCHANGED and distances.max() > 12**2:
        entries.append(blends[distances.argmax()])
        distances = np.minimum(distances, np.square(blends - entries[-1]).sum(axis=-1))
    # Copies of the first entry fill the table: they are never chosen, and make room for `_UNCHANGED`.
    entries += entries[:1] * (256 - len(entries))
    palette = Image.new("P", (1, 1))
    palette.putpalette(np.rint(entries).astype(np.uint8).tobytes())
    return palette
