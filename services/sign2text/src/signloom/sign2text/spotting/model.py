"""The spotter's learned parts in one file: the shipped one, or one that `signloom train recognizer` made."""

import hashlib
import zlib
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from signloom.shared.core.atomic_files import replacing
from signloom.shared.core.errors import UnavailableError
from signloom.shared.signs.motion.geometry import Array
from signloom.sign2text.spotting.matching import CUES
from signloom.sign2text.spotting.templates import NO_TEMPLATES, Templates

FORMAT = 4
_OLDEST_FORMAT = 2  # formats 2 and 3 lack the last cues, and everything about whole signs
_CONFIDENCE = {"signs", "lookup"}
FILE = "spotter.npz"
SHIPPED = Path(__file__).with_name(FILE)


@dataclass(frozen=True, eq=False)
class SpotterModel:
    weights: dict[str, Array]  # the networks' layers, and the coefficients of confidence
    # A recogniser's own examples, embedded, which are matched beside the lexicon's signs.
    labels: list[str] = field(default_factory=list)
    examples: Templates = NO_TEMPLATES
    # False for format 2, whose confidence was never weighed against thousands of written signs.
    reads_written_signs: bool = True

    @cached_property
    def fingerprint(self) -> str:
        """Of the weights that make templates."""
        names = sorted(self.weights.keys() - _CONFIDENCE)
        return hashlib.sha256(b"".join(self.weights[name].tobytes() for name in names)).hexdigest()

    def write(self, path: Path) -> None:
        arrays = {f"weights/{name}": values.astype(np.float16) for name, values in self.weights.items()}
        arrays |= {"labels": np.array(self.labels, str), **vars(self.examples)}
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as file:
            np.savez(file, format=FORMAT, **arrays)

    @classmethod
    def read(cls, path: Path) -> "SpotterModel":
        try:
            with np.load(path) as stored:
                if damaged := stored.zip.testzip():
                    raise ValueError(f"{damaged} is damaged")
                if not _OLDEST_FORMAT <= stored["format"] <= FORMAT:
                    raise ValueError(f"format {stored['format']}, not {FORMAT}")
                names = [name for name in stored if name.startswith("weights/")]
                weights = {name.removeprefix("weights/"): stored[name].astype(np.float32) for name in names}
                if not (has_wholes := stored["format"] >= 4):
                    weights |= {"lookup": weights["signs"], "filler": np.array(0.25, np.float32)}
                for name in _CONFIDENCE:
                    weights[name] = np.pad(weights[name], (0, CUES - len(weights[name])))
                labels = stored["labels"].tolist()
                wholes = stored["wholes"] if has_wholes else np.empty((len(labels), 0), np.float16)
                examples = Templates(stored["states"], stored["lengths"], wholes)
                return cls(weights, labels, examples, bool(stored["format"] > _OLDEST_FORMAT))
        except (BadZipFile, EOFError, KeyError, OSError, RuntimeError, ValueError, zlib.error) as error:
            message = f"{path} cannot be read ({error}). Train it again, or remove it."
            raise UnavailableError("unreadable-model", message) from None
