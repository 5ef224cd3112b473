"""Where the model of a language pair lives, and loading it once."""

import re
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from signloom.shared.core.errors import InvalidInputError, NotInstalledError
from signloom.shared.core.extras import require_extra
from signloom.shared.core.settings import settings
from signloom.shared.languages import codes, require_spoken
from signloom.shared.transformer.stored import MODEL_FILE, StoredModel

if TYPE_CHECKING:
    from signloom.shared.transformer.gloss_model.model import GlossModel

_LANGUAGE_CODE = re.compile(r"[a-z0-9]+(-[a-z0-9]+)*", re.IGNORECASE)


def model_folder(spoken: str, signed: str) -> Path:
    require_spoken(spoken)
    if not _LANGUAGE_CODE.fullmatch(signed) or signed in codes("spoken"):
        message = f"'{signed}' is not the code of a sign language, such as {', '.join(codes('signed'))}."
        raise InvalidInputError("unknown-language", message)
    return settings().models / "gloss" / f"{spoken}-{signed}"


def is_installed(spoken: str, signed: str) -> bool:
    return (model_folder(spoken, signed) / MODEL_FILE).is_file()


def installed_model(spoken: str, signed: str) -> "GlossModel":
    if not is_installed(spoken, signed):
        raise NotInstalledError(
            "missing-model",
            f"No nmt model is installed for {spoken} to {signed}. Train one with: "
            f"signloom train gloss CORPUS.csv --spoken {spoken} --signed {signed}",
        )
    return load_model(model_folder(spoken, signed))


def load_model(folder: Path) -> "GlossModel":
    path = folder / MODEL_FILE
    if not path.is_file():
        raise NotInstalledError("missing-model", f"{folder} has no {MODEL_FILE}. Run: signloom train gloss")
    status = path.stat()
    return _load(folder, (status.st_ino, status.st_mtime_ns))


@lru_cache(maxsize=8)
def _load(folder: Path, _revision: tuple[int, int]) -> "GlossModel":
    """`_revision` makes a running server pick up a newly trained model."""
    require_extra("nmt", "ctranslate2", "sentencepiece")
    from signloom.shared.transformer.gloss_model.model import GlossModel  # needs the extra

    return GlossModel(StoredModel.read(folder))
