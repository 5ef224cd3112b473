"""Labelled isolated signs: a table of files, a folder for each sign, or one array of hands."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeAlias
from unicodedata import normalize
from zipfile import BadZipFile

import numpy as np

from signloom.shared.core.progress import progress
from signloom.shared.signs.motion.geometry import Array, runs
from signloom.shared.signs.video_file import VIDEO_SUFFIXES
from signloom.shared.spoken.tables import read_table
from signloom.sign2text.inputs.hands_only import observe_hands
from signloom.sign2text.observation import Observation, Take
from signloom.sign2text.spotting import encoder
from signloom.sign2text.spotting.features import STEP, describe
from signloom.sign2text.spotting.model import SHIPPED, SpotterModel
from signloom.sign2text.spotting.timing import bridged
from signloom.sign2text.training.footage import file_named, invalid_corpus, naming, observe_file

# Where it is from, its label, its split and its frames.
_Example: TypeAlias = tuple[str, str, str, Observation]

_SPLITS = {"": "train", "train": "train", "training": "train", "test": "test"}
_SPLITS |= dict.fromkeys(["val", "valid", "validation", "dev"], "validation")
_ALIASES = {"file": "path", "video": "path", "pose": "path", "gloss": "label", "sign": "label"}
_PAUSE_FRAMES = 10  # a longer one separates a sign from the remains of its neighbour


def read_examples(source: Path, say: Callable[[str], None] = lambda _: None) -> dict[str, list[Take]]:
    """The takes of each split: train, validation or test."""
    read = _from_folder if source.is_dir() else _from_npz if source.suffix.lower() == ".npz" else _from_table
    weights, takes = SpotterModel.read(SHIPPED).weights, defaultdict(list)
    for where, label, split, frames in progress(read(source), "Reading", leave=False):
        if split.casefold() not in _SPLITS:
            raise invalid_corpus(f"{where}: the split must be train, validation or test.")
        if not (label := normalize("NFC", label.strip())):
            raise invalid_corpus(f"{where}: the label is empty.")
        frames = frames.right_dominant()
        signing = np.repeat(encoder.activity(weights, describe(frames[::STEP])) > 0.5, STEP)[: len(frames)]
        split = _SPLITS[split.casefold()]
        if split == "train" and not (signing.any() and frames.found.any()):
            say(f"Left out {where}: no signing was seen in it.")
        else:
            takes[split].append(Take(label, frames, *_longest(runs(signing) or [(0, len(frames))])))
    return takes


def _longest(stretches: list[tuple[int, int]]) -> tuple[int, int]:
    return max(bridged(stretches, _PAUSE_FRAMES), key=lambda stretch: stretch[1] - stretch[0])


def _from_folder(folder: Path) -> Iterator[_Example]:
    for path in sorted(folder.glob("*/*")):
        if path.suffix.lower() in {*VIDEO_SUFFIXES, ".pose"} and not path.name.startswith("."):
            yield f"{path.parent.name}/{path.name}", path.parent.name, "", observe_file(path)


def _from_table(table: Path) -> Iterator[_Example]:
    rows = read_table(table, ["path", "label"], _ALIASES)
    paths = [file_named(table, row, "path") for row in rows]  # all of them, before any is tracked
    for row, path in zip(rows, paths, strict=True):
        with naming(row.where):
            yield row.where, row["label"], row["split"], observe_file(path)


def _from_npz(path: Path) -> Iterator[_Example]:
    try:
        with np.load(path) as arrays:
            hands, lengths = arrays["hands"].astype(np.float32), arrays["lengths"]
            labels = _texts(arrays["labels"])
            splits = _texts(arrays["splits"]) if "splits" in arrays else [""] * len(labels)
        clips = np.split(hands, lengths.cumsum()[:-1])
        is_whole = hands.shape == (lengths.sum(), 2, 21, 3) and len(lengths) == len(labels) == len(splits)
        if not is_whole or lengths.min() < 1:
            raise ValueError
    except (BadZipFile, EOFError, KeyError, TypeError, ValueError):
        message = f"{path.name} needs the arrays hands (frames x 2 x 21 x 3), lengths and labels."
        raise invalid_corpus(message) from None
    # Exports mark an absent hand with one number throughout, such as 0 or -1.
    hands[~np.isfinite(hands).all((-1, -2)) | (hands == hands[..., :1, :1]).all((-1, -2))] = np.nan
    for number, (clip, label, split) in enumerate(zip(clips, labels, splits, strict=True), 1):
        yield f"{path.name} clip {number}", label, split, observe_hands(clip)


def _texts(values: Array) -> list[str]:
    return [value.decode() if isinstance(value, bytes) else str(value) for value in values]
