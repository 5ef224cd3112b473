"""The typeface of captions and labels: Noto Sans, which covers Latin, Greek and Cyrillic."""

from importlib.resources import files

from PIL import ImageFont


def font(size: int) -> ImageFont.FreeTypeFont:
    """A new face each time, since FreeType's faces cannot be shared between threads."""
    path = files("fontpkg_noto_sans") / "files" / "NotoSans[wdth,wght].ttf"
    # The basic layout gives the same pixels whether or not the system has a shaping library.
    face = ImageFont.truetype(str(path), size, layout_engine=ImageFont.Layout.BASIC)
    face.set_variation_by_name("Medium")
    return face
