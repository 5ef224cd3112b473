import struct

import numpy as np
import pytest
from click.testing import CliRunner

from signloom.shared.contracts.credit import Credit
from signloom.shared.contracts.glosses import Gloss, Sentence
from signloom.shared.contracts.recognition import GAP
from signloom.shared.core.errors import SignloomError
from signloom.shared.signs.lexicon.entry import Entry
from signloom.shared.signs.lexicon.pack import write_pack
from signloom.shared.signs.library.installed import library
from signloom.shared.signs.motion import layout
from signloom.shared.signs.motion.pose_file import read_motion, write_pose
from signloom.shared.signs.motion.signer import resting
from signloom.shared.signs.notation.synthesis import from_hamnosys
from signloom.sign2text.commands.prepare import prepare
from signloom.sign2text.spotting import template_cache, vocabulary

GLOSSES = ["MAISON", "CHAT", "TRAVAILLER", "VOITURE"]
INVENTED = (
    "hamsymmlr hamfinger23spread hamfingerhookmod hamextfingeru hampalmr hamear hamlrat "
    "hammoved hamlargemod hammover hammoveu hamlargemod"
)


def glosses(answer):
    return [sign.gloss for sign in answer.signs]


def with_confidence(pose, confidence):
    tail = confidence.astype("<f4").tobytes()
    return pose[: -len(tail)] + tail


@pytest.mark.parametrize("options", [{}, {"dominant_hand": "left"}, {"speed": 0.6}, {"speed": 1.5}])
def test_reads_a_sentence_with_its_times(perform, recognise, options):
    signing = perform(*GLOSSES, **options)
    answer = recognise(signing.pose)
    assert (glosses(answer), answer.method, answer.spoken) == (GLOSSES, "words", "fr")
    assert answer.text == "maison chat travailler voiture"
    for seen, made in zip(answer.signs, signing.timeline, strict=True):
        assert seen.start_ms < (made.start_ms + made.end_ms) / 2 < seen.end_ms
        assert answer.text[slice(*seen.span)] == made.gloss.lower()
        assert seen.confidence + sum(other.confidence for other in seen.alternatives) < 1.01
    assert answer.evidence.explained > 0.9


def test_bears_a_signer_who_steps_back_and_hands_that_are_lost(perform, recognise):
    motion = read_motion(perform(*GLOSSES).pose)
    moved = motion * np.linspace(2, 1.2, len(motion), dtype="f4")[:, None, None] + np.float32(300)
    confidence = np.ones(motion.shape[:2])
    confidence[::5, layout.HANDS] = 0
    answer = recognise(with_confidence(write_pose(moved), confidence))
    assert glosses(answer) == GLOSSES
    assert answer.evidence.hands_lost == pytest.approx(0.2, abs=0.08)


@pytest.mark.parametrize("turns", [1, 2, 3])
def test_a_pose_on_its_side_is_turned_upright(perform, recognise, turns):
    motion = read_motion(perform("MAISON", "CHAT").pose)
    turning = np.linalg.matrix_power(np.array([[0, 1, 0], [-1, 0, 0], [0, 0, 1]], "f4"), turns)
    assert recognise(write_pose(motion @ turning)).text == "maison chat"


def test_reads_a_pose_of_version_0(perform, recognise):
    motion = read_motion(perform("MAISON").pose)
    header = write_pose(motion[:0])[4:-10]
    frames = (
        struct.pack("<Hh", 1, 0) + np.c_[frame, np.ones(len(frame))].astype("<f4").tobytes()
        for frame in motion
    )
    pose = bytes(4) + header + struct.pack("<HH", layout.FPS, len(motion)) + b"".join(frames)
    assert recognise(pose).text == "maison"


def test_a_single_sign_has_ten_candidates_that_can_be_performed(perform, recognise):
    candidates = recognise(perform("MAISON").pose, threshold=1).candidates
    chances = [one.confidence for one in candidates]
    assert (candidates[0].gloss, len({one.gloss for one in candidates})) == ("MAISON", 10)
    assert chances == sorted(chances, reverse=True)
    shown = perform(
        sentences=[Sentence(glosses=[Gloss(gloss=one.gloss, entry=one.entry) for one in candidates])]
    )
    assert [sign.entry for sign in shown.timeline] == [one.entry for one in candidates]
    assert recognise(perform(*GLOSSES).pose).candidates == []


def test_reads_number_signs_and_pointing(perform, recognise):
    answer = recognise(perform("IX-2", "7", "POSS-1", signed="bfi").pose, "bfi")
    assert (answer.text, [sign.via for sign in answer.signs]) == (
        "you 7 my",
        ["pointing", "number", "pointing"],
    )


@pytest.mark.parametrize("name", ["XAVIER", "SOPHIE"])
def test_the_way_into_the_first_letter_is_no_letter(perform, recognise, name):
    greeting = Sentence(glosses=[Gloss(gloss="BONJOUR"), Gloss(gloss=name, step="fingerspelling", name=True)])
    assert recognise(perform(sentences=[greeting]).pose).text == f"bonjour {name}"


def test_letters_are_not_read_as_the_numbers_that_they_resemble(perform, recognise):
    spelled = Sentence(glosses=[Gloss(gloss="MAISON"), Gloss(gloss="BOSTON", step="fingerspelling")])
    assert recognise(perform(sentences=[spelled]).pose).text == "maison BOSTON"


def test_a_prepared_language_is_not_animated_again(home, monkeypatch, perform, recognise):
    entry = Entry("new", "MINE", "bfi", {"en": ("mine",)}, Credit("Test", "CC0"), via="notation")
    write_pack(home / "lexicons" / "mine.pack", [(entry, from_hamnosys(INVENTED).sign)])
    pose = perform("MINE", signed="bfi").pose
    assert "signs can be recognised" in CliRunner().invoke(prepare, ["--signed", "bfi"]).output
    template_cache.pack_templates.cache_clear()
    vocabulary._vocabulary.cache_clear()
    monkeypatch.delattr(template_cache, "embed_takes")
    assert recognise(pose, "bfi").text == "mine"


def test_a_sign_is_a_gap_until_it_is_imported(home, perform, recognise):
    invented = from_hamnosys(INVENTED).motion
    pose = write_pose(np.concatenate([read_motion(perform("MAISON").pose), invented, resting(8)]))
    before = recognise(pose)
    assert before.text == f"maison {GAP}"
    assert (before.signs[1].via, before.signs[1].gloss) == ("unknown", None)
    assert before.evidence.explained < 0.7

    for gloss, motion in (
        ("AUTRE", from_hamnosys("hamfist hamextfingeru hampalmd hamchin").motion),
        ("MIEN", invented),
    ):
        entry = Entry("new", gloss, "fsl", {"fr": (gloss.lower(),)}, Credit("Test", "CC0"))
        write_pack(home / "lexicons" / "mine.pack", [(entry, motion)])
        after = recognise(pose)
    assert (after.text, after.signs[1].entry) == ("maison mien", "mine:new")


def test_the_end_of_an_earlier_sign_is_noted_in_a_clip_of_one_sign_and_is_a_gap_in_a_sentence(
    perform, recognise
):
    remnant = from_hamnosys(INVENTED).motion[-14:]
    clip, sentence = (
        recognise(write_pose(np.concatenate([remnant, read_motion(perform(*signs).pose)])))
        for signs in (["MAISON"], ["MAISON", "CHAT"])
    )
    assert (clip.text, clip.candidates[0].gloss, len(clip.notes)) == ("maison", "MAISON", 1)
    assert (sentence.text, sentence.notes) == (f"{GAP} maison chat", [])


def test_the_end_of_a_negation_is_never_left_out(perform, recognise):
    remnant = library().lexicon("fsl").by_gloss["vouloir-pas"][0].motion()[-16:]
    pose = write_pose(np.concatenate([remnant, read_motion(perform("MAISON").pose)]))
    answer = recognise(pose, threshold=1)
    assert (len(answer.signs), answer.notes) == (2, [])


def test_a_repeated_movement_is_one_sign_but_repeated_digits_stay(perform, recognise):
    assert recognise(perform("VEAU", "VEAU", "VEAU").pose).text == "veau"
    assert glosses(recognise(perform("20", "20").pose)) == ["20", "20"]


def test_a_threshold_of_one_guesses_nothing(perform, recognise):
    answer = recognise(perform("MOI", "CHAT").pose, threshold=1)
    assert (answer.text, set(glosses(answer))) == ("", {None})
    assert answer.signs[-1].alternatives[0].gloss == "CHAT"
    assert "no sign was recognised" in answer.reason


def test_negation_is_kept(perform, recognise):
    assert recognise(perform("VOULOIR-PAS", "VOITURE").pose).text == "ne pas vouloir voiture"
    shaken = Sentence(glosses=[Gloss(gloss="MAISON"), Gloss(gloss="TRAVAILLER", non_manual=["headshake"])])
    assert recognise(perform(sentences=[shaken]).pose).text == "maison travailler [non de la tête]"


@pytest.mark.parametrize(("signed", "name"), [("fsl", "MULLER"), ("gsg", "ANNA"), ("bfi", "ZURICH")])
def test_reads_fingerspelling(perform, recognise, signed, name):
    spelled = Sentence(glosses=[Gloss(gloss=name, step="fingerspelling")])
    answer = recognise(perform(sentences=[spelled], signed=signed).pose, signed)
    assert [(sign.gloss, sign.via) for sign in answer.signs] == [(name, "fingerspelling")]


def test_a_borrowed_sign_names_its_language(perform, recognise):
    assert [sign.language for sign in recognise(perform("MAISON").pose, "ssr").signs] == ["fsl"]


@pytest.mark.parametrize("frames", [1, 2, 3, 50])
def test_nobody_signing_gives_empty_text_and_the_reason(recognise, frames):
    pose = write_pose(resting(frames))
    for answer in (recognise(pose), recognise(with_confidence(pose, np.zeros((frames, layout.POINTS))))):
        assert (answer.text, answer.signs) == ("", [])
        assert answer.reason.startswith("Nobody was")


@pytest.mark.parametrize("scale", [0, 1e-30, 1, 1e30])
def test_noise_is_never_read_as_signs(recognise, scale):
    noise = np.random.default_rng(0).normal(size=(80, layout.POINTS, 3)) * scale
    assert recognise(write_pose(noise.astype("f4"))).text == ""


@pytest.mark.parametrize(
    ("upload", "options", "code"),
    [
        (b"", {}, "empty-upload"),
        (b"Dear Sir,\n" * 50, {}, "invalid-video"),
        (write_pose(resting(9))[:-70], {}, "invalid-pose"),
        (write_pose(resting(60)), {}, "pose-too-long"),
        (write_pose(resting(200)), {}, "body-too-large"),
        (b"\x93NUMPY nonsense", {}, "invalid-features"),
        (b"x", {"signed": "../fsl"}, "unknown-language"),
        (b"x", {"spoken": "xx"}, "unknown-language"),
        (b"x", {"spoken": "de"}, "unsupported-pair"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_requests_name_their_cause(configure, recognise, upload, options, code):
    configure(max_pose_seconds=2, max_upload_bytes=300_000)
    with pytest.raises(SignloomError) as raised:
        recognise(upload, **options)
    assert (raised.value.code, raised.value.status // 100) == (code, 4)
