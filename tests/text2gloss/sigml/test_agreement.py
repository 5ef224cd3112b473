import pytest

from signloom.client import Client
from signloom.gateway import pipelines
from signloom.gateway.composition import parse
from signloom.gateway.messages import GlossToPose
from signloom.shared.signs.motion.layout import LEFT_WRIST, RIGHT_WRIST
from signloom.shared.signs.motion.pose_file import read_motion


def travel(line, signed, gestural):
    """Of both wrists during the sign, as its SiGML is played: to the signer's left, down, and inwards."""
    document, _ = pipelines.gloss_to_sigml(parse(GlossToPose, glosses=line, signed=signed), gestural)
    signing = Client().notation_to_pose(sigml=document)
    motion, (sign,) = read_motion(signing.pose), signing.timeline
    return (motion[sign.end_ms // 40 - 1] - motion[sign.start_ms // 40])[[RIGHT_WRIST, LEFT_WRIST]]


@pytest.mark.parametrize("gestural", [False, True])
@pytest.mark.parametrize(
    ("verb", "signed", "hands"),
    [("GIVE[", "ase", 1), ("HELP[", "ase", 2), ("INVITE[backward ", "ase", 2), ("ZEIGEN[", "sgg", 2)],
)
def test_a_verb_travels_between_its_places(verb, signed, hands, gestural):
    assert (travel(f"{verb}from=right to=left]", signed, gestural)[:hands, 0] > 50).all()
    assert (travel(f"{verb}from=left to=right]", signed, gestural)[:hands, 0] < -50).all()
    assert (travel(f"{verb}from=addressee to=signer]", signed, gestural)[:hands, 2] > 30).all()
