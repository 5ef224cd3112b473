"""The spotter's learned parts in one file: the shipped one, or one that `signloom train recognizer` made."""

import hashlib
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from signloom.shared.core.atomic_files import replacing
from signloom.shared.core.errors import UnavailableError
from signloom.shared.signs.motion.geometry import Array
from signloom.sign2text.spotting.encoder import DIMENSIONS

FORMAT = 2
FILE = "spotter.npz"
SHIPPED = Path(__file__).with_name(FILE)


@dataclass(frozen=True, eq=False)
class SpotterModel:
    weights: dict[str, Array]  # the networks' layers, and "signs" and "letters" for confidence
    # A recogniser's own examples, embedded, which are matched beside the lexicon's signs.
    labels: list[str] = field(default_factory=list)
    states: Array = field(default_factory=lambda: np.empty((0, DIMENSIONS), np.float32))
    lengths: Array = field(default_factory=lambda: np.empty(0, np.intp))

    @cached_property
    def fingerprint(self) -> str:
        return hashlib.sha256(
            b"".join(self.weights[name].tobytes() for name in sorted(self.weights))
        ).hexdigest()

    def write(self, path: Path) -> None:
        arrays = {f"weights/{name}": values.astype(np.float16) for name, values in self.weights.items()}
        arrays |= {"labels": np.array(self.labels, str), "states": self.states.astype(np.float16)}
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as file:
            np.savez(file, format=FORMAT, lengths=self.lengths, **arrays)

    @classmethod
    def read(cls, path: Path) -> "SpotterModel":
        try:
            with np.load(path) as stored:
                if stored["format"] != FORMAT:
                    raise ValueError(f"format {stored['format']}, not {FORMAT}")
                names = [name for name in stored if name.startswith("weights/")]
                weights = {name.removeprefix("weights/"): stored[name].astype(np.float32) for name in names}
                return cls(
                    weights, stored["labels"].tolist(), stored["states"].astype(np.float32), stored["lengths"]
                )
        except (BadZipFile, EOFError, KeyError, OSError, ValueError) as error:
            message = f"{path} cannot be read ({error}). Train it again, or remove it."
            raise UnavailableError("unreadable-model", message) from None
