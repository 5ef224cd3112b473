"""Converted models on disk: each is fetched and converted once, and appears whole or not at all."""

import hashlib
import re
import shutil
import subprocess
import sys
from pathlib import Path

from filelock import FileLock

from signloom.shared.core.checksums import changed_files
from signloom.shared.core.errors import NotInstalledError, UnavailableError
from signloom.shared.core.extras import has_modules
from signloom.shared.core.settings import settings
from signloom.text2text.models import manifest
from signloom.text2text.models.table import SETTING

RUNTIME_MODULES = ("ctranslate2", "sentencepiece", "sentencex", "tokenizers")
CONVERSION_MODULES = ("huggingface_hub", "torch", "transformers")

_HUB_NAME = re.compile(r"\w[\w.-]*(/\w[\w.-]*)?", re.ASCII)
_HUB_PATIENCE_SECONDS = 5


def local_folder(model: str) -> Path | None:
    folder = Path(model).expanduser()
    return folder.resolve() if folder.is_dir() else None


def location(model: str) -> Path:
    """Where `model` lies once converted. A folder whose files change gets a new place."""
    if folder := local_folder(model):
        files = [(path.name, path.stat()) for path in sorted(folder.iterdir()) if path.is_file()]
        state = [(name, status.st_size, status.st_mtime_ns) for name, status in files]
        name, version = f"{folder.name}-{_digest(folder)}", _digest(state)
    else:
        name, version = model.replace("/", "--"), "hub"
    return settings().models / "text2text" / name / f"{manifest.FORMAT}-{version}"


def is_ready(model: str) -> bool:
    """Whether it can be used with no network."""
    return local_folder(model) is not None or location(model).is_dir()


def converted(model: str) -> Path:
    """The converted model's folder, made now if need be."""
    place = location(model)
    if place.is_dir():
        return place
    if not has_modules(*CONVERSION_MODULES):  # as in the service's image, which only serves models
        message = f"The model {model} is not ready. With the 'text2text' extra, run: signloom models download"
        raise NotInstalledError("missing-model", message)
    source = reachable(model)

    place.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(place.parent / ".lock"):
        if not place.is_dir():
            _convert(model, source, place)
    return place


def discard_if_damaged(model: str) -> None:
    """Remove a conversion whose files have changed, provided that it can be made again."""
    if changed_files(place := location(model), place.glob("*")):
        reachable(model)
        shutil.rmtree(place)


def reachable(model: str) -> str:
    """What to give `from_pretrained`. Fails within seconds, before anything heavy is imported."""
    if folder := local_folder(model):
        if not (folder / "config.json").is_file():
            raise NotInstalledError("missing-model", f"{model} is not a model: it has no config.json.")
        return str(folder)
    if not _HUB_NAME.fullmatch(model):
        raise NotInstalledError("missing-model", f"There is no model folder {model}.")
    # Only conversion needs the hub, and the image that serves models lacks it.
    from huggingface_hub import get_hf_file_metadata, hf_hub_url, try_to_load_from_cache

    try:
        get_hf_file_metadata(hf_hub_url(model, "config.json"), timeout=_HUB_PATIENCE_SECONDS)
    except Exception as error:  # the hub's client raises the errors of whichever HTTP library it uses
        if isinstance(cached := try_to_load_from_cache(model, "config.json"), str):
            return str(Path(cached).parent)
        status = getattr(getattr(error, "response", None), "status_code", None)
        cause = f"answered {status}" if status else "cannot be reached"
        message = (
            f"The model {model} is not downloaded, and the Hugging Face hub {cause}. "
            f"Run `signloom models download` where it is available, or name another model in {SETTING}."
        )
        raise NotInstalledError("missing-model", message) from None
    return model


def _convert(model: str, source: str, place: Path) -> None:
    """In a process of its own, so that a server never holds torch."""
    draft = place.with_name("draft")
    command = [sys.executable, "-P", "-m", "signloom.text2text.models.conversion", source, str(draft)]
    try:
        done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
        if done.returncode:
            cause = done.stdout.strip() or f"the converter ended with status {done.returncode}"
            raise UnavailableError("unreadable-model", f"{model} cannot be used: {cause.splitlines()[-1]}")
        draft.rename(place)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    for outdated in place.parent.iterdir():
        if outdated.is_dir() and outdated != place:
            shutil.rmtree(outdated, ignore_errors=True)


def _digest(value: object) -> str:
    return hashlib.sha256(str(value).encode(errors="replace")).hexdigest()[:12]
