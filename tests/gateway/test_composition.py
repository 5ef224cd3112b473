import pytest

from signloom.gateway.composition import flat_model, flatten, parse, unflatten
from signloom.gateway.messages import GlossedText, TextToPose, TextToVideo, Translation
from signloom.gateway.pipelines import text_to_pose
from signloom.shared.core.errors import InvalidInputError

TEXT = {"text": "Merci.", "signed": "fsl"}


def test_options_side_by_side_reach_their_members():
    request = parse(TextToVideo, **TEXT, speed=2, size=64, captions=True, skin=None)
    assert (request.signing.speed, request.video.picture.size, request.video.caption_kind()) == (
        2,
        64,
        "gloss",
    )


@pytest.mark.parametrize("option", [{"sped": 2}, {"speed": 99}, {"size": 3}])
def test_a_wrong_option_is_named_as_the_user_wrote_it(option):
    with pytest.raises(InvalidInputError, match=f"^{next(iter(option))}: "):
        parse(TextToVideo, **TEXT, **option)


def test_pose_json_holds_all_of_gloss_json_and_reads_back():
    translation = text_to_pose(TextToPose(**TEXT))
    assert GlossedText.model_fields.keys() < flat_model(Translation).model_fields.keys()
    read = Translation(**unflatten(Translation, flatten(translation).model_dump()))
    assert (read.timeline, read.glossed.sentences) == (translation.timeline, translation.glossed.sentences)
