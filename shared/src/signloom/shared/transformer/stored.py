"""A model's folder. The model is one archive in it, so that a new one replaces the old in a single step."""

import json
import zlib
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

from signloom.shared.core.atomic_files import replacing
from signloom.shared.core.errors import UnavailableError
from signloom.shared.transformer.recipe import Recipe

FORMAT = 1
MODEL_FILE = "model.zip"
CHECKPOINT_FILE = "checkpoint.safetensors"  # only while a run is unfinished

_RUNTIME = "ctranslate2/"


@dataclass(frozen=True)
class StoredModel:
    recipe: Recipe
    vocabulary: bytes  # a SentencePiece model
    weights: bytes  # safetensors, for torch
    runtime: Mapping[str, bytes]  # CTranslate2's files by name
    notes: Mapping[str, Any]  # the caller's own, as JSON

    def write(self, folder: Path) -> None:
        manifest = {"format": FORMAT, "recipe": asdict(self.recipe), "notes": self.notes}
        folder.mkdir(parents=True, exist_ok=True)
        with replacing(folder / MODEL_FILE) as file, ZipFile(file, "w") as archive:
            archive.writestr("manifest.json", json.dumps(manifest))
            archive.writestr("sentencepiece.model", self.vocabulary)
            archive.writestr("weights.safetensors", self.weights)
            for name, content in self.runtime.items():
                archive.writestr(_RUNTIME + name, content)

    @classmethod
    def read(cls, folder: Path) -> "StoredModel":
        path = folder / MODEL_FILE
        try:
            with ZipFile(path) as archive:
                if damaged := archive.testzip():  # it also compares each name with its second copy
                    raise ValueError(f"{damaged} is damaged")
                manifest = json.loads(archive.read("manifest.json"))
                if manifest["format"] != FORMAT:
                    message = f"{path} has format {manifest['format']}, not {FORMAT}. Train it again."
                    raise UnavailableError("unreadable-model", message)
                runtime = [name for name in archive.namelist() if name.startswith(_RUNTIME)]
                return cls(
                    Recipe(**manifest["recipe"]),
                    archive.read("sentencepiece.model"),
                    archive.read("weights.safetensors"),
                    {name.removeprefix(_RUNTIME): archive.read(name) for name in runtime},
                    manifest["notes"],
                )
        except (
            BadZipFile,
            EOFError,
            KeyError,
            OSError,
            RuntimeError,
            TypeError,
            ValueError,
            zlib.error,
        ) as error:
            message = f"{path} cannot be read ({error}). Train it again."
            raise UnavailableError("unreadable-model", message) from None
