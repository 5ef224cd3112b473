"""Synthesised letters against recorded ones, and the speed of spelling.

    python benchmarks/alphabets.py [--sheets FOLDER]

Each synthesised letter ranks the recordings of its alphabet, which come with spoken-to-signed, by handshape
and orientation alone. Letters that differ only in movement, such as A and Ä, therefore cannot be told
apart: the first figure accepts such a twin, and the strict one does not. There are two measures, because
the depth of a recording is only estimated.
"""

import argparse
import csv
import random
import string
import time
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont
from pose_format import Pose
from reference import reference_package

from signloom.gloss2pose.spelling.words import spell
from signloom.shared.languages import language_data
from signloom.shared.languages.schemas import ManualAlphabet
from signloom.shared.signs.drawing.skeleton import DIGIT_COLOURS, PALM_COLOUR
from signloom.shared.signs.motion import layout
from signloom.shared.signs.motion.signer import HAND_BONE_LENGTHS, hand_bones

LANGUAGES = ["sgg", "gsg", "gss", "ase"]
ORIENTATION_WEIGHT = 0.5
CELL = 150


def unit(vectors):
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def recorded_hands(signed):
    """Each letter's right hand, over the stillest third of the frames in which it is raised."""
    folder = reference_package() / "assets" / "fingerspelling_lexicon"
    hands = {}
    for row in csv.DictReader((folder / "index.csv").read_text("utf-8").splitlines()):
        if row["signed_language"] == signed:
            body = (
                Pose.read((folder / row["path"]).read_bytes()).get_components(["RIGHT_HAND_LANDMARKS"]).body
            )
            frames = body.data.data[body.confidence[:, 0, 0] > 0, 0]
            height = frames[:, 0, 1]
            raised = frames[height < height.min() + 70]
            speed = np.abs(np.gradient(raised[..., :2], axis=0)).mean(axis=(1, 2)) if len(raised) > 1 else [0]
            still = raised[np.argsort(speed)[: len(raised) // 3 + 1]]
            hands[row["words"].lower()] = np.median(still - still[:, :1], axis=0)

    # Depth is in units of the lost video width: take the scale at which bone lengths vary least.
    def unevenness(scale):
        bones = hand_bones(np.stack(list(hands.values())) * [1, 1, scale])
        return np.log(np.linalg.norm(bones, axis=-1)).std(axis=0).mean()

    scale = min(np.geomspace(100, 5000, 60), key=unevenness)
    return {letter: hand * [1, 1, scale] for letter, hand in hands.items()}


def synthesised_hand(letter, signed):
    hand = spell(letter, signed).motion[0, layout.RIGHT_HAND]
    return hand - hand[0]


def as_seen(first, second):
    """Between the joints in the picture, once both hands have the same centre and size. Nothing is turned."""
    seen = [hand[:, :2] - hand[:, :2].mean(axis=0) for hand in (first, second)]
    return np.linalg.norm(seen[0] / np.linalg.norm(seen[0]) - seen[1] / np.linalg.norm(seen[1]))


def in_depth(first, second):
    """Between the directions of the finger bones within the palm, plus between the axes of the palms."""

    def describe(hand):
        along = unit(hand[9])
        normal = unit(np.cross(hand[5] - hand[17], along))
        palm = np.stack([np.cross(along, normal), along, normal])
        return unit(hand_bones(hand))[np.arange(20) % 4 > 0] @ palm.T, palm

    shape, turn = (
        np.linalg.norm(a - b, axis=-1).mean() for a, b in zip(describe(first), describe(second), strict=True)
    )
    return shape + ORIENTATION_WEIGHT * turn


def compare(signed, distance, sheets):
    recorded = recorded_hands(signed)
    letters = [letter for letter in language_data(signed, ManualAlphabet).letters if letter in recorded]
    ours = {letter: synthesised_hand(letter, signed) for letter in letters}
    strict, misses = 0, []
    for letter, hand in ours.items():
        ranking = sorted(letters, key=lambda other: distance(hand, recorded[other]))
        strict += ranking[0] == letter
        if in_depth(hand, ours[ranking[0]]) > 0.01:
            misses.append(f"{letter}>{ranking[0]} (rank {ranking.index(letter) + 1})")
    right = len(letters) - len(misses)
    print(f"{signed}: {right}/{len(letters)}, strict {strict}. Misses: {', '.join(misses)}")
    if sheets:
        draw_sheet(ours, recorded).save(sheets / f"{signed}.png")
    return right, strict, len(letters)


def draw_sheet(ours, recorded, columns=5):
    """Each synthesised hand with the recorded one to its right."""
    sheet = Image.new("RGB", (columns * 2 * CELL, -(-len(ours) // columns) * CELL), "white")
    draw = ImageDraw.Draw(sheet)
    for index, letter in enumerate(ours):
        corner = np.array([index % columns * 2, index // columns]) * CELL
        draw.text(tuple(corner), ascii(letter), "black", ImageFont.load_default(15))
        for side, hand in enumerate((ours[letter], recorded[letter])):
            size = np.linalg.norm(hand_bones(hand), axis=-1).sum() / HAND_BONE_LENGTHS.sum()
            points = hand[:, :2] / size
            points += corner + CELL * np.array([0.6 + 0.8 * side, 0.5]) - (points.min(0) + points.max(0)) / 2
            for start, end in layout.HAND_LIMBS:
                colour = DIGIT_COLOURS[start // 4] if end - start == 1 else PALM_COLOUR
                draw.line([*points[start], *points[end]], colour, 2)
    return sheet


def time_spelling():
    randomly = random.Random(0)

    def words(count, length):
        return ["".join(randomly.choices(string.ascii_lowercase, k=length)) for _ in range(count)]

    for label, batch in [
        ("first word", words(1, 8)),
        ("next 20 words of 8 letters", words(20, 8)),
        ("next 500", words(500, 8)),
        ("next 2,000", words(2000, 8)),
        ("words of 800 letters", words(20, 800)),
    ]:
        start = time.process_time()
        frames = sum(len(spell(word, "fsl").motion) for word in batch)
        each = (time.process_time() - start) / len(batch) * 1000
        rate = len("".join(batch)) / frames * layout.FPS
        print(f"{label}: {each:.3f} ms a word, {rate:.1f} letters a second")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sheets", type=Path, help="a folder for pictures of every pair of hands")
    sheets = parser.parse_args().sheets
    if sheets:
        sheets.mkdir(parents=True, exist_ok=True)
    time_spelling()
    for distance in (as_seen, in_depth):
        print(f"\n{distance.__name__}")
        right, strict, total = np.sum([compare(signed, distance, sheets) for signed in LANGUAGES], axis=0)
        print(f"all: {right}/{total} = {right / total:.0%}, strict {strict}/{total} = {strict / total:.0%}")


if __name__ == "__main__":
    main()
