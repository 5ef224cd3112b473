import io
from itertools import permutations
from unicodedata import normalize

import numpy as np
import pytest
from click.testing import CliRunner

from signloom.shared.core.errors import SignloomError
from signloom.shared.signs.library.installed import library
from signloom.shared.signs.motion.pose_file import write_pose
from signloom.shared.signs.motion.signer import resting
from signloom.sign2text.commands.recognizer import train_recognizer
from signloom.sign2text.commands.translator import train_sign2text
from signloom.sign2text.inputs.hands_only import observe_hands
from signloom.sign2text.observation import NECK, from_motion
from signloom.sign2text.training.corpus import read_corpus
from signloom.sign2text.training.examples import read_examples

pytest.importorskip("torch")

TINY = (
    "--signed fsl --spoken fr --width 32 --hidden-width 64 --encoder-layers 1 --decoder-layers 1 --dropout 0"
)
WORDS = ["maison", "chat", "voiture", "pomme", "travailler", "fleur"]


def run(command, *arguments):
    words = [word for one in arguments for word in (one.split() if isinstance(one, str) else [str(one)])]
    result = CliRunner().invoke(command, words, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def npy(array):
    np.save(file := io.BytesIO(), array)
    return file.getvalue()


def subtitles(cues):
    return "\n".join(
        f"{number}\n00:{start // 60:02}:{start % 60:02},000 --> 00:{end // 60:02}:{end % 60:02},000\n{text}\n"
        for number, (start, end, text) in enumerate(cues, 1)
    )


def test_cues_are_rejoined_into_sentences_and_shifted(tmp_path):
    (tmp_path / "news.MP4").touch()
    (tmp_path / "news.fr.srt").write_text(
        subtitles([(1, 3, "Voici Mme Roux,"), (3, 5, "ma voisine. Elle dort.")])
    )
    first, second = read_corpus(tmp_path, "poses", "fr", 2.5)
    assert (first.text, second.text, first.path.name) == (
        "Voici Mme Roux, ma voisine.",
        "Elle dort.",
        "news.MP4",
    )
    assert (first.start, first.end, second.end) == (3.5, 6.5, 7.5)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("gone.pose;Oui;;", "no file 'gone.pose'"),
        (";Oui;;", "the path is empty"),
        ("a.pose;;;", "needs a text"),
        ("a.pose;Oui;2,5;1", "before end"),
        ("a.pose;Oui;nan;", "in seconds"),
    ],
)
def test_a_bad_row_is_named(tmp_path, row, cause):
    (tmp_path / "a.pose").touch()
    (tmp_path / "corpus.csv").write_text(f"Video;Text;Start;End\n{row}\n")
    with pytest.raises(SignloomError, match=f"line 2.*{cause}"):
        read_corpus(tmp_path / "corpus.csv", "poses", "fr", 0)


def test_subtitles_in_another_language_are_not_learned(tmp_path):
    for name in ("news.mp4", "talk.at.mp4"):
        (tmp_path / name).touch()
    for name, text in {"news.de": "Nein.", "news.fr-CH": "Non.", "news.es": "No.", "talk.at": "Oui."}.items():
        (tmp_path / f"{name}.srt").write_text(subtitles([(1, 2, text)]))
    assert [line.text for line in read_corpus(tmp_path, "poses", "fr", 0)] == ["Non.", "Oui."]


@pytest.mark.parametrize("header", ["start_ms,end_ms", "Start (s),End (s)", "begin,end"])
def test_times_under_other_names_are_not_passed_over(tmp_path, header):
    (tmp_path / "a.pose").touch()
    (table := tmp_path / "corpus.csv").write_text(f"path,text,{header}\na.pose,Oui,1,2\na.pose,Non,2,3\n")
    with pytest.raises(SignloomError, match="as start and end"):
        read_corpus(table, "poses", "fr", 0)


@pytest.mark.parametrize(("on_disk", "in_table"), [("NFC", "NFD"), ("NFD", "NFC")])
def test_tables_from_windows_and_macos_find_their_files(tmp_path, perform, on_disk, in_table):
    (tmp_path / "clips").mkdir()
    (tmp_path / "clips" / normalize(on_disk, "été.pose")).write_bytes(perform("MAISON").pose)
    rows = normalize(in_table, "path,text,label\nclips\\été.pose,L'été.,ÉTÉ\n")
    (table := tmp_path / "corpus.csv").write_text(rows, "utf-8")
    assert [line.text for line in read_corpus(table, "poses", "fr", 0)] == ["L'été."]
    assert [take.label for take in read_examples(table)["train"]] == ["ÉTÉ"]


def test_an_array_may_hold_its_labels_as_bytes(tmp_path):
    hands = np.random.default_rng(0).random((5, 2, 21, 3))
    np.savez(tmp_path / "signs.npz", hands=hands, lengths=[5], labels=["ÉTÉ".encode()], splits=[b"test"])
    assert [take.label for take in read_examples(tmp_path / "signs.npz")["test"]] == ["ÉTÉ"]


def test_features_are_pretrained_on_subtitles_tuned_and_served(tmp_path, recognise):
    def features(sentence):
        return np.eye(8, dtype="f4")[[WORDS.index(word) for word in sentence]]

    unseen, *sentences = permutations(WORDS, 3)
    for name, lag in (("loose", 4), ("corrected", 0)):
        (folder := tmp_path / name).mkdir()
        np.save(folder / "show.npy", np.concatenate([np.zeros((lag, 8)), *map(features, sentences)]))
        cues = [(3 * n, 3 * n + 3, " ".join(words).capitalize() + ".") for n, words in enumerate(sentences)]
        (folder / "show.srt").write_text(subtitles(cues))
    options = (
        "--input features --feature-rate 1 --offset 4 --padding 0 --epochs 9 --learning-rate 0.01 --pretrain"
    )
    run(train_sign2text, tmp_path / "corrected", TINY, options, tmp_path / "loose")
    answers = [recognise(npy(features(sentence))) for sentence in (unseen, *sentences[::12])]
    right = [
        answer.text == " ".join(sentence).capitalize() + "."
        for answer, sentence in zip(answers, (unseen, *sentences[::12]), strict=True)
    ]
    assert ({answer.method for answer in answers}, sum(right) >= 8) == ({"feature-model"}, True)
    with pytest.raises(SignloomError, match="reads 8 numbers a frame, not 5"):
        recognise(npy(np.ones((3, 5))))


@pytest.mark.parametrize("kind", ["poses", "glosses"])
def test_a_model_that_learned_nothing_is_never_shown(tmp_path, perform, recognise, kind):
    pose = perform("MAISON", "CHAT").pose
    (tmp_path / "same.pose").write_bytes(pose)
    rows = [f"same.pose,{' '.join(words)}" for words in list(permutations(WORDS, 2))[:24]]
    (tmp_path / "corpus.csv").write_text("\n".join(["path,text", *rows]))
    assert "will not show" in run(
        train_sign2text, tmp_path / "corpus.csv", TINY, f"--input {kind} --epochs 1"
    )
    answer = recognise(pose)
    assert (answer.method, answer.text) == ("words", "maison chat")
    assert "unrelated to the signing" in answer.notes[0]
    assert recognise(pose, use_models=False).notes == []


def test_a_trained_recogniser_is_served(tmp_path, perform, recognise):
    rows = ["path,label,split"]
    for gloss, label in (("MAISON", "HOUSE"), ("CHAT", "CAT"), ("VOITURE", "CAR")):
        for speed in (0.7, 0.8, 1, 1.2, 1.4):
            (tmp_path / f"{label}{speed}.pose").write_bytes(perform(gloss, speed=speed).pose)
            rows.append(f"{label}{speed}.pose,{label},{'test' if speed == 1 else 'train'}")
    (tmp_path / "rest.pose").write_bytes(write_pose(resting(20)))
    (tmp_path / "signs.csv").write_text("\n".join([*rows, "rest.pose,CAT,"]))
    sentence = perform("CHAT", "MAISON", "POMME").pose
    assert recognise(sentence, "bfi").text == ""
    output = run(train_recognizer, tmp_path / "signs.csv", "--signed bfi --steps 5")
    assert "Left out signs.csv line 17" in output
    assert "test: top-1 100.0%" in output
    assert recognise(sentence, "bfi").text == "CAT HOUSE […]"
    with pytest.raises(SignloomError, match="--replace"):
        run(train_recognizer, tmp_path / "signs.csv", "--signed bfi")


def test_hands_in_any_slot_find_their_sides():
    frames = from_motion(library().lexicon("fsl").by_gloss["voiture"][0].motion())
    hands = (frames.hands - (*NECK, 0)) / 430 + (0.5, 0.47, 0)
    swapped = np.random.default_rng(0).random(len(hands)) < 0.5
    hands[swapped] = hands[swapped, ::-1]
    assert observe_hands(hands).palms == pytest.approx(frames.palms, abs=1)
