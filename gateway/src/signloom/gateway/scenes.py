"""Signing as a scene of a video, with its captions."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from signloom.gateway.messages import Captions
from signloom.shared.contracts.signing import Signing, TimedSign
from signloom.shared.contracts.video import Caption, Scene
from signloom.shared.signs.motion.layout import FRAME_MS
from signloom.shared.signs.motion.pose_file import read_motion, write_pose

_SHORTEST_PART_MS = 30_000


def in_parts(scene: Scene, timeline: Sequence[TimedSign]) -> Iterator[Scene]:
    """Cut a long scene between captions, so that its video starts before all of it is handed over."""
    cuts = [0]
    caption_starts = {caption.start_ms for caption in scene.captions}
    for sign in timeline:
        if sign.start_ms - cuts[-1] >= _SHORTEST_PART_MS and (
            sign.start_ms in caption_starts or not scene.captions
        ):
            cuts.append(sign.start_ms)
    if len(cuts) == 1 or (motion := read_motion(scene.pose)) is None:
        yield scene
        return
    for start, end in pairwise([*cuts, len(motion) * FRAME_MS]):
        captions = [
            Caption(text=caption.text, start_ms=caption.start_ms - start, end_ms=caption.end_ms - start)
            for caption in scene.captions
            if start <= caption.start_ms < end
        ]
        yield Scene(pose=write_pose(motion[start // FRAME_MS : end // FRAME_MS]), captions=captions)


def captioned_scene(signing: Signing, captions: Captions, texts: Sequence[str] = ()) -> Scene:
    """`texts` are the sentences as written; without them, a sentence's caption is its glosses."""

    def caption(text: str, signs: Sequence[TimedSign]) -> Caption:
        return Caption(text=" ".join(text.split()), start_ms=signs[0].start_ms, end_ms=signs[-1].end_ms)

    shown = []
    if captions != "none":
        for index, group in groupby(signing.timeline, lambda sign: sign.sentence):
            signs = list(group)
            if captions == "sentence":
                shown.append(
                    caption(texts[index] if texts else " ".join(sign.gloss for sign in signs), signs)
                )
                continue
            # A gloss stays until the next one starts, so that captions do not blink.
            ends = [*(sign.start_ms for sign in signs[1:]), signs[-1].end_ms]
            shown += [
                Caption(text=sign.gloss, start_ms=sign.start_ms, end_ms=end)
                for sign, end in zip(signs, ends, strict=True)
            ]
    return Scene(pose=signing.pose, captions=shown)
