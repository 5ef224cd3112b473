"""Where a model lives. This much needs no torch, so that a missing model is reported at once."""

from pathlib import Path

from signloom.shared.core.errors import NotInstalledError
from signloom.shared.core.extras import require_extra
from signloom.shared.core.settings import settings

GENERATOR_FILE = "generator.safetensors"
CHECKPOINT_FILE = "checkpoint.safetensors"


def model_folder() -> Path:
    return settings().pix2pix_model or settings().models / "pix2pix"


def require_torch() -> None:
    require_extra("train", "torch", "safetensors")


def installed_model() -> Path:
    path = model_folder() / GENERATOR_FILE
    if not path.is_file():
        message = (
            "No pix2pix model is installed. Use the style 'avatar', make one with `signloom train pix2pix`, "
            "or set SIGNLOOM_PIX2PIX_MODEL to a model's folder."
        )
        raise NotInstalledError("no-model", message)
    require_torch()
    return path
