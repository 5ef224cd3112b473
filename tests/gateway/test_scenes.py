import numpy as np

from signloom.gateway.messages import TextToPose
from signloom.gateway.pipelines import text_to_pose
from signloom.gateway.scenes import captioned_scene, in_parts
from signloom.shared.signs.motion.pose_file import read_motion


def test_the_parts_of_a_long_scene_add_up_to_it():
    signing = text_to_pose(TextToPose(text="Maman mange demain. " * 20, signed="fsl"))
    scene = captioned_scene(signing, "gloss")
    parts = list(in_parts(scene, signing.timeline))
    motions = [read_motion(part.pose) for part in parts]
    assert len(parts) > 1
    assert np.array_equal(np.concatenate(motions), read_motion(scene.pose))

    starts = np.cumsum([0, *map(len, motions[:-1])]) * 40
    shown = [
        (caption.text, start + caption.start_ms, start + caption.end_ms)
        for start, part in zip(starts, parts, strict=True)
        for caption in part.captions
    ]
    assert shown == [(caption.text, caption.start_ms, caption.end_ms) for caption in scene.captions]
