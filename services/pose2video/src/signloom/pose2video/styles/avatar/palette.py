"""Every tone of the avatar, derived from four colours so that any choice of them stays legible."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from signloom.pose2video.colours import Colours, lightness, mix
from signloom.shared.signs.drawing.picture import Rgb

Tone = TypeVar("Tone")

_SKIN, _HAIR, _BACKGROUND = (228, 172, 134), (66, 42, 38), (226, 234, 240)
# Interpreters wear a plain top that contrasts with their hands.
_DARK_TOP, _LIGHT_TOP = (36, 84, 112), (128, 186, 200)
_WHITE, _NIGHT = (255, 255, 255), (16, 10, 18)


@dataclass(frozen=True)
class Palette(Generic[Tone]):
    """Colours, or the inks mixed from them."""

    face: Tone
    clothing: Tone
    hair: Tone
    hand_back: Tone
    hand_side: Tone
    palm: Tone
    palm_shadow: Tone
    hand_shade: Tone
    hand_shadow: Tone
    hand_line: Tone
    hand_rim: Tone
    crease: Tone
    nail: Tone
    face_shade: Tone
    face_line: Tone
    blush: Tone
    lips: Tone
    mouth: Tone
    tongue: Tone
    white: Tone
    teeth: Tone
    iris: Tone
    lashes: Tone
    brows: Tone
    hair_shade: Tone
    hair_light: Tone
    hair_line: Tone
    clothing_shade: Tone
    clothing_light: Tone
    clothing_line: Tone


def _shaded(colour: Rgb, tint: Rgb, share: float) -> Rgb:
    """Darkened as by coloured light, which keeps shadows warm instead of grey."""
    red, green, blue = (value * light // 255 for value, light in zip(colour, tint, strict=True))
    return mix(colour, (red, green, blue), share)


def _is_dark(colours: Colours) -> bool:
    return lightness(colours.skin or _SKIN) < 0.42


def rim_width(colours: Colours) -> float:
    """A heavier contour sets light hands off from the face and each other; dark ones need a light edge."""
    return 1.2 if _is_dark(colours) else 0.6


def avatar_colours(colours: Colours) -> tuple[Rgb, Palette[Rgb]]:
    """The background and the figure's tones."""
    skin, hair = colours.skin or _SKIN, colours.hair or _HAIR
    dark = _is_dark(colours)
    clothing = colours.clothing or (_LIGHT_TOP if dark else _DARK_TOP)
    warm = (176, 112, 104)
    hand = mix(skin, (255, 190, 140) if dark else (255, 214, 180), 0.14)
    palm = mix(skin, (250, 184, 150) if dark else (255, 216, 198), 0.5)
    line = _shaded(mix(skin, _NIGHT, 0.78 if dark else 0.56), warm, 0.6)
    # Features are dark on all but the very darkest skin.
    features = (190, 170, 160) if lightness(skin) < 0.14 else None
    brows = mix(hair, _NIGHT, 0.25) if lightness(skin) - lightness(hair) > 0.3 else mix(line, _NIGHT, 0.6)
    clothing_line = mix(clothing, _NIGHT, 0.55) if lightness(clothing) > 0.13 else mix(clothing, _WHITE, 0.3)
    palette = Palette(
        face=skin,
        clothing=clothing,
        hair=hair,
        hand_back=hand,
        hand_side=mix(hand, palm, 0.5),
        palm=palm,
        palm_shadow=_shaded(palm, warm, 0.5),
        hand_shade=_shaded(hand, warm, 0.36),
        hand_shadow=_shaded(hand, warm, 0.6),
        hand_line=line,
        hand_rim=mix(skin, (255, 240, 225), 0.75) if dark else line,
        crease=_shaded(mix(hand, palm, 0.4), warm, 0.85),
        nail=mix(skin, (255, 236, 232), 0.85),
        face_shade=_shaded(skin, warm, 0.36),
        face_line=features or mix(line, skin, 0.25),
        blush=mix(skin, (232, 110, 100), 0.17),
        lips=_shaded(mix(skin, (204, 78, 82), 0.62), warm, 0.25),
        mouth=(56, 18, 24),
        tongue=(238, 118, 132),
        white=(252, 250, 247),
        teeth=(226, 220, 212),
        iris=(92, 58, 40),
        lashes=(30, 20, 22),
        brows=features or brows,
        hair_shade=mix(hair, _NIGHT, 0.32),
        hair_light=mix(hair, (255, 220, 190), 0.15),
        hair_line=mix(hair, _NIGHT, 0.6),
        clothing_shade=mix(clothing, _NIGHT, 0.18),
        clothing_light=mix(clothing, _WHITE, 0.1),
        clothing_line=clothing_line,
    )
    # The edges of a transparent picture blend with its hidden background, so that matches the outlines.
    return (clothing_line if colours.transparent else colours.background or _BACKGROUND), palette
