"""The colours that a request asks for."""

from dataclasses import dataclass

from PIL import ImageColor

from signloom.shared.contracts.video import VideoOptions
from signloom.shared.core.errors import InvalidInputError
from signloom.shared.signs.drawing.picture import Rgb

CHROMA_KEY = (0, 177, 64)


@dataclass(frozen=True)
class Colours:
    """The colours that a request asks for. None leaves the choice to the style."""

    skin: Rgb | None = None
    clothing: Rgb | None = None
    hair: Rgb | None = None
    background: Rgb | None = None
    transparent: bool = False


def requested_colours(options: VideoOptions) -> Colours:
    figure = [_parse(name, getattr(options, name)) for name in ("skin", "clothing", "hair")]
    keyword = (options.background or "").strip().lower()
    if keyword == "transparent" and options.format != "webm":
        message = f"{options.format.upper()} has no transparency. Ask for WebM, or the background 'chroma'."
        raise InvalidInputError("invalid-colour", message)
    backgrounds = {"transparent": None, "chroma": CHROMA_KEY}
    background = backgrounds[keyword] if keyword in backgrounds else _parse("background", options.background)
    return Colours(figure[0], figure[1], figure[2], background, keyword == "transparent")


def _parse(name: str, text: str | None) -> Rgb | None:
    if not text:
        return None
    # A "#" is easily lost in a query or a shell.
    for spelling in (text.strip(), f"#{text.strip()}"):
        try:
            red, green, blue, *opacity = ImageColor.getrgb(spelling)
        except ValueError:
            continue
        if opacity in ([], [255]) and max(red, green, blue) <= 255:
            return red, green, blue
    message = (
        f"The {name} colour {text!r} is not a solid colour. Use a CSS name, or hexadecimal like #00b140."
    )
    raise InvalidInputError("invalid-colour", message)


def mix(first: Rgb, second: Rgb, share: float) -> Rgb:
    """The colour that lies `share` of the way from `first` to `second`."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return red, green, blue


def lightness(colour: Rgb) -> float:
    """A colour's lightness, from 0 for black to 1 for white."""
    return (0.299 * colour[0] + 0.587 * colour[1] + 0.114 * colour[2]) / 255
