import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from signloom.shared.core.errors import InvalidInputError
from signloom.shared.spoken.subtitles.cues import read_subtitles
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


def read_cues(document):
    return read_subtitles(document, "fr").cues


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
    st.integers(3, 9),
)
def test_no_word_is_lost_or_moved(texts, step):
    assert " ".join(passage.text for passage in passages(read_cues(srt(texts, step)))) == " ".join(texts)


@given(
    st.lists(
        st.sampled_from(
            [
                *SRT.splitlines(),
                *VTT.splitlines(),
                "-->",
                "<",
                "²",
                " ",
                "- a",
                "[b]",
                "(c",
                "AL:",
                "<v B>",
                "\x1e",
                "[Script Info]",
                "<tt>",
            ]
        )
    ).map("\n".join)
)
def test_any_document_gives_cues_or_a_clear_error(document):
    try:
        cues = read_cues(document)
    except InvalidInputError:
        return
    assert all(cue.text and cue.start_ms <= cue.end_ms for cue in cues)


def said(document):
    return [passage.text for passage in passages(read_cues(document))]


def vtt(*cues):
    return "WEBVTT\n\n" + "".join(f"00:{a:06.3f} --> 00:{b:06.3f}\n{text}\n\n" for a, b, text in cues)


@pytest.mark.parametrize(
    "cues",
    [
        [(0, 2, "bonjour maman"), (2, 4, "bonjour maman\nmerci papa")],
        [
            (0, 2, " \nbonjour<00:00:01.000><c> maman</c>"),
            (2, 2.01, "bonjour maman\n "),
            (2.01, 4, "bonjour maman\nmerci papa"),
            (4, 4.01, "merci papa"),
        ],
        [(0, 2, "bonjour maman"), (0, 2, "bonjour maman"), (2, 4, "merci papa")],
        [(0, 1, "bonjour"), (1, 2, "bonjour maman"), (2, 4, "bonjour maman\nmerci papa")],
    ],
)
def test_rolling_captions_say_each_line_once(cues):
    assert said(vtt(*cues)) == ["bonjour maman merci papa"]


def test_what_is_said_again_after_a_pause_counts_again():
    assert said(vtt((0, 1, "Non."), (2, 3, "Non."))) == ["Non.", "Non."]


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("- Tu viens\n- Pas demain", ["Tu viens", "Pas demain"]),
        ("Tu viens\n\x1b[31m- Pas demain\x1b[0m", ["Tu viens", "Pas demain"]),
        ("<v Anna>Tu viens</v> <v.loud Ben>pas demain</v>", ["Tu viens", "pas demain"]),
        ("<v Anna>Tu viens\n<v Anna>pas demain", ["Tu viens pas demain"]),
        ("-2 cafés ?\n-3 cafés.", ["2 cafés ?", "3 cafés."]),
        ("-4 à Lille\n-2 à Lyon", ["-4 à Lille -2 à Lyon"]),
        ("- Il fait froid ?\n-4 degrés.", ["Il fait froid ? -4 degrés."]),
        (r"<bdo dir=ltr><p>{b}Un\hcafé{/b}</p></bdo>", ["Un café"]),
        ("Écris à <anna@example.org>", ["Écris à <anna@example.org>"]),
        ("Ouvert\n(sauf le dimanche)", ["Ouvert (sauf le dimanche)"]),
        ("INTERDIT : Fumer", ["INTERDIT : Fumer"]),
    ],
)
def test_speakers_and_markup_are_told_from_what_is_said(text, sentences):
    assert said(vtt((0, 4, text))) == sentences


def test_sounds_and_names_are_listed_or_kept():
    document = vtt((0, 2, "(elle rit) Merci."), (2, 3, "[musique]"), (3, 5, "PAUL : Oui. (il sort)"))
    subtitles = read_subtitles(document, "fr")
    assert [cue.text for cue in subtitles.cues] == ["Merci.", "Oui."]
    assert subtitles.not_dialogue == ["(elle rit)", "[musique]", "(il sort)", "PAUL :"]
    assert read_subtitles(document, "fr", keep_sounds=True).cues[1].text == "[musique]"


@pytest.mark.parametrize(
    ("document", "line"),
    [
        (vtt((0, 1, "Un."), (2, 3, "Deux.")).replace("-->", "->", 1), 3),
        ("1\nUn.\n00:00:01,000 --> 00:00:02,000\n\n" + srt(["Deux."]), 2),
        ("Un.\n00:00:01,000 --> 00:00:02,000\nDeux.", 1),
    ],
)
def test_a_first_cue_never_vanishes(document, line):
    with pytest.raises(InvalidInputError, match=f"line {line}:"):
        read_cues(document)


@pytest.mark.parametrize(
    ("timing", "text", "times", "note"),
    [
        ("00:01.000 --> 00:03.000", " \nUn\ncafé.", (1000, 3000), "line 4: a line of spaces"),
        ("00:05.000 --> 00:03.000", "Un\ncafé.", (5000, 7000), "line 3: this cue ends before"),
        ("-00:01.000 --> 00:03.000", "Un\ncafé.", (0, 3000), "line 3: a negative time"),
    ],
)
def test_a_small_fault_is_read_with_a_note(timing, text, times, note):
    document = f"WEBVTT\n\n{timing}\n{text}"
    assert summary(document) == [(*times, "Un\ncafé.")]
    assert note in read_subtitles(document).notes[0]


def test_the_number_of_a_cue_that_was_cut_off_is_not_said():
    assert said(srt(["Quai."]) + "2\n") == ["Quai."]
    assert said(srt(["12"])) == ["12"]


def test_a_long_caption_does_not_hold_up_the_dialogue_under_it():
    found = list(passages(read_cues(vtt((0, 59, "Gare de Lyon"), (2, 4, "bonjour"), (30, 32, "merci")))))
    times = [(one.text, one.time_at(0), one.time_at(len(one.text))) for one in found]
    assert times == [("Gare de Lyon", 0, 2000), ("bonjour", 2000, 4000), ("merci", 30_000, 32_000)]


ASS = r"""[Script Info]
ScriptType: v4.00+

[Events]
Format: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text
Comment: 0,0:00:00.00,0:00:01.00,Default,,0,0,0,,a remark
Dialogue: 0,0:00:01.00,0:00:02.50,Default,,0,0,0,,{\i1}Oui,{\i0}\N3 < 4.
"""
TTML = """<?xml version="1.0"?>
<tt xmlns="http://www.w3.org/ns/ttml"><body><div>
<p begin="00:00:01.000" end="00:00:02.500"><span>Oui,</span><br/>3 &lt; 4.</p>
</div></body></tt>"""


def test_ass_and_ttml_are_read_or_refused_whole():
    assert summary(ASS) == summary(TTML) == [(1000, 2500, "Oui,\n3 < 4.")]
    assert [read_cues(document)[0].line for document in (ASS, TTML)] == [7, 3]
    for document in (TTML[:-9], TTML.replace("00:00:01.000", "25f"), TTML.replace("<tt", "<!DOCTYPE tt><tt")):
        with pytest.raises(InvalidInputError, match="TTML"):
            read_cues(document)


def test_empty_lines_cost_no_memory():
    document = srt(["Oui."]) + "\n" * 2_000_000
    tracemalloc.start()
    assert said(document) == ["Oui."]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 3 * len(document)


def test_a_character_reference_of_thousands_of_digits_is_refused_with_its_line():
    with pytest.raises(InvalidInputError, match="line 3"):
        read_cues(vtt((1, 2, f"&#{'9' * 5000};")))
