import pytest
from hypothesis import given
from hypothesis import strategies as st

from signloom.shared.core.errors import InvalidInputError
from signloom.shared.spoken.subtitles.cues import read_cues
from signloom.shared.spoken.subtitles.passages import passages

SRT = """1
00:00:01,000 --> 00:00:02,500
<i>Il fait</i>
{\\an8}-4 degrés

2
00:00:02,500 --> 00:00:04,000
- &amp; 3 < 4.
"""
VTT = """WEBVTT - a title
Kind: captions

NOTE a remark
over two lines

STYLE
::cue { color: red }

opening
00:01.000 --> 00:02.500 align:start
<v Anna><c.loud>Il</c> <00:01.500>fait<br>-4 degrés

00:02.500 --> 00:04.000
♪ &amp; 3 &lt; 4. ♪
"""


def summary(document):
    return [(cue.start_ms, cue.end_ms, cue.text) for cue in read_cues(document)]


@pytest.mark.parametrize(
    "document",
    [
        SRT,
        VTT,
        SRT.replace("\n", "\r\n"),
        SRT.replace("\n\n", "\n"),
        SRT.replace("\n", "\n\n"),
        "My film\n\n" + SRT,
    ],
)
def test_cues_are_plain_text_however_they_were_saved(document):
    assert summary(document) == [(1000, 2500, "Il fait\n-4 degrés"), (2500, 4000, "& 3 < 4.")]


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ("00:00:02,500 -> 00:00:04,000", "line 7: write the timing"),
        ("00:00:72,500 --> 00:00:04,000", "line 7: write the timing"),
        ("soon --> later", "line 7: write the timing"),
        ("00:00:05,000 --> 00:00:04,000", "line 7: this cue ends before it starts"),
        ("whenever", "line 6: this cue has no timing"),
    ],
)
def test_a_malformed_cue_is_named_with_its_line(wrong, cause):
    with pytest.raises(InvalidInputError, match=cause):
        read_cues(SRT.replace("00:00:02,500 --> 00:00:04,000", wrong))


def test_a_first_cue_without_a_timing_is_not_lost_silently():
    with pytest.raises(InvalidInputError, match="line 1: this cue has no timing"):
        read_cues(SRT.replace("00:00:01,000 --> 00:00:02,500\n", ""))


def srt(texts, step=2):
    def clock(seconds):
        return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02},000"

    return "".join(
        f"{n + 1}\n{clock(n * step)} --> {clock(n * step + 2)}\n{text}\n\n" for n, text in enumerate(texts)
    )


def test_cues_are_rejoined_into_sentences():
    cues = read_cues(srt(["Je ne veux", "pas venir.", "Toi ? Tu viens...", "...demain."]))
    first, second = passages(cues)
    assert (first.text, second.text) == ("Je ne veux pas venir.", "Toi ? Tu viens... ...demain.")
    assert (first.time_at(0), first.time_at(len(first.text)), second.time_at(0)) == (0, 4000, 4000)


@pytest.mark.parametrize(
    ("texts", "step", "count"),
    [
        (["Voie 2", "100 personnes"], 2, 2),
        (["Voie 3", "Pas de train"], 4, 2),
        (["Je vais à", "Paris"], 3, 1),
        (["Demain,", "Anna vient"], 4, 1),
        (["Je ne veux", "pas"], 6, 1),
    ],
)
def test_without_punctuation_two_numbers_or_a_pause_before_a_capital_part_sentences(texts, step, count):
    assert len(list(passages(read_cues(srt(texts, step))))) == count


words = st.sampled_from(["oui", "Non.", "12", "été ?", "a" * 90])


@given(
    st.lists(st.lists(words, min_size=1, max_size=4).map(" ".join), min_size=1, max_size=30),
    st.integers(2, 9),
)
def test_no_word_is_lost_or_moved(texts, step):
    assert " ".join(passage.text for passage in passages(read_cues(srt(texts, step)))) == " ".join(texts)


@given(st.lists(st.sampled_from([*SRT.splitlines(), *VTT.splitlines(), "-->", "<", "²"])).map("\n".join))
def test_any_document_gives_cues_or_a_clear_error(document):
    try:
        cues = read_cues(document)
    except InvalidInputError:
        return
    assert all(cue.text and cue.start_ms <= cue.end_ms for cue in cues)
