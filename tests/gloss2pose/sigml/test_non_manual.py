import pytest

from signloom.gloss2pose.sigml.document import parse
from signloom.gloss2pose.sigml.non_manual import _ELEMENTS, read_non_manual
from signloom.shared.signs.notation.non_manual import MOUTHING
from signloom.shared.spoken.pronunciation import phonemes


@pytest.mark.parametrize(
    ("xml", "marks", "unrealised"),
    [
        ('<hnm_mouthpicture picture="bru:d6"/>', ("mouthing:brudɐ",), ()),
        ('<a><eye_gaze direction="LU"/><shoulder_movement movement="SB"/></a>', ("gaze-ul", "shrug"), ()),
        ('<a><hnm_eyelids tag="SB"/><hnm_mouthgesture tag="L09"/></a>', ("eyes-narrow", "mouthing:bam"), ()),
        (
            '<a><eye_brows movement="XX"/><mouth_picture picture="?"/></a>',
            (),
            ("eye_brows XX", "mouth_picture"),
        ),
    ],
)
def test_codes_become_marks_or_are_reported(xml, marks, unrealised):
    assert read_non_manual([parse(xml)]) == (marks, unrealised)


def test_no_misspelt_mark_passes_for_sounds():
    marks = {mark for codes in _ELEMENTS.values() for listed in codes.values() for mark in listed}
    for sounds in (mark.removeprefix(MOUTHING) for mark in marks if mark.startswith(MOUTHING)):
        assert phonemes(f"/{sounds}/", None) == sounds
