import pytest

from signloom.gloss2pose.service import gloss_to_pose
from signloom.shared.contracts.gloss_lines import LinesRequest
from signloom.shared.contracts.signing import GlossRequest
from signloom.text2gloss.gloss_lines import convert_lines

OF_THE_SOURCE = {"span", "step", "shows"}


@pytest.mark.parametrize(
    ("text", "spoken", "signed"),
    [
        ("Si tu viens, je ne mange pas. Où est Zoé ? Elle a pris le train 8642 à 9h15.", "fr", "fsl"),
        ("Gestern hat Anna ihm 25 Äpfel gegeben.\n\nKommt er nicht ins Spital?", "de", "sgg"),
        ("Wait at least an hour.", "en", "ase"),  # a phrase that is a sign's second name
        ("My children didn't help her. She will ask them!", "en", "ase"),
    ],
)
def test_a_translation_is_signed_alike_from_its_lines(glossing, text, spoken, signed):
    languages = {"spoken": spoken, "signed": signed}
    made = glossing(text, spoken, signed).sentences
    lines = convert_lines(LinesRequest(sentences=made, **languages)).lines
    read = convert_lines(LinesRequest(lines=lines, **languages)).sentences
    for one, other in zip(made, read, strict=True):
        assert (one.type, one.scopes, one.starts_paragraph) == (
            other.type,
            other.scopes,
            other.starts_paragraph,
        )
        assert [gloss.model_dump(exclude=OF_THE_SOURCE) for gloss in one.glosses] == [
            gloss.model_dump(exclude=OF_THE_SOURCE) for gloss in other.glosses
        ]
    from_lines = gloss_to_pose(GlossRequest(glosses="\n".join(lines), **languages))
    assert from_lines.pose == gloss_to_pose(GlossRequest(sentences=made, **languages)).pose


def timeline(glosses):
    return gloss_to_pose(GlossRequest(glosses=glosses, signed="fsl")).timeline


def test_a_list_of_glosses_reads_spelling_and_entries():
    spelled, entry, unknown = timeline(["fs-PARIS", "lsf:gare", "Le Mans"])
    assert "".join(letter.letter for letter in spelled.letters).upper() == "PARIS"
    assert (entry.entry, unknown.gloss, unknown.via) == ("lsf:gare", "Le Mans", "fingerspelling")


def test_speed_and_pauses_are_performed():
    plain, slow, paused = (
        (sign := timeline(f"GARE{options} MAISON")[0]).end_ms - sign.start_ms
        for options in ("", "[speed=0.5]", "[pause=1000]")
    )
    assert slow == pytest.approx(2 * plain, rel=0.25)
    assert paused - plain == pytest.approx(1000, abs=120)
