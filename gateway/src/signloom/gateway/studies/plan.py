"""The TOML file that describes a study. Its paths count from its own folder."""

import tomllib
from pathlib import Path
from typing import Annotated, Any, Literal, Self, TypeAlias

from pydantic import AfterValidator, Field, PositiveInt, ValidationError, ValidationInfo, model_validator

from signloom.shared.contracts.failure import describe_invalid
from signloom.shared.contracts.operation import Request
from signloom.shared.contracts.video import VideoOptions
from signloom.shared.core.errors import InvalidInputError
from signloom.shared.languages import require_spoken, spoken_around
from signloom.shared.spoken.text_files import read_text

NAME_PATTERN = r"^[A-Za-z0-9][A-Za-z0-9_-]{0,63}$"  # of a study, a system or a rater

Direction: TypeAlias = Literal["spoken-to-signed", "signed-to-spoken"]


def _existing(path: Path, info: ValidationInfo) -> Path:
    found = Path(info.context or "") / path.expanduser()
    if not found.exists():
        raise ValueError(f"{found} does not exist")
    return found


_Existing: TypeAlias = Annotated[Path, AfterValidator(_existing)]


class StudySystem(Request):
    """Translations made elsewhere, in `output`; or else Signloom with `options`."""

    output: _Existing | None = None
    redraw: bool = True  # show the videos of `output` through the study's figure
    home: _Existing | None = None  # a SIGNLOOM_HOME with other lexicons or models
    glossary: _Existing | None = None
    options: dict[str, Any] = {}

    @model_validator(mode="after")
    def _check_kind(self) -> Self:
        if self.output and (self.home or self.glossary or self.options):
            raise ValueError("a system with an output takes no home, glossary or options")
        return self


class StudyPlan(Request):
    direction: Direction = "spoken-to-signed"
    signed: str
    spoken: str = ""
    sources: _Existing
    raters: int = Field(ge=1, le=1000)
    raters_per_sentence: PositiveInt = 1000
    instructions: _Existing | None = None
    figure: VideoOptions = VideoOptions()
    systems: dict[Annotated[str, Field(pattern=NAME_PATTERN)], StudySystem] = Field(min_length=1)


def read_plan(path: Path) -> StudyPlan:
    try:
        plan = StudyPlan.model_validate(tomllib.loads(read_text(path)), context=path.parent)
    except tomllib.TOMLDecodeError as error:
        raise invalid_study(f"{path.name} is not valid TOML: {error}.") from None
    except ValidationError as error:
        raise invalid_study(f"{path.name}: {describe_invalid(error.errors())}") from None
    plan.spoken = plan.spoken or spoken_around(plan.signed) or ""
    require_spoken(plan.spoken)
    plan.figure.format = "mp4"
    return plan


def invalid_study(message: str) -> InvalidInputError:
    return InvalidInputError("invalid-study", message)
