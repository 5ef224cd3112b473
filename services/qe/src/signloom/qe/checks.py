"""What a request must hold for its direction, and how much it may."""

from signloom.shared.contracts.quality import Case
from signloom.shared.core.errors import InvalidInputError, TooLargeError
from signloom.shared.core.settings import settings
from signloom.shared.languages import require_spoken, spoken_around

# A translation, and above all its glosses, may be longer than its source.
_GROWTH = 4


def checked(case: Case) -> Case:
    """With `spoken` filled in from `signed`."""
    _check_size(case)
    if case.direction == "text-to-text":
        _require(case, "text", "translation", "source", "target")
        require_spoken(case.source or "")
        require_spoken(case.target or "")
        return case
    # The gateway's own signing may have no text, and an imported lexicon no spoken language.
    own = case.timeline is not None or case.evidence is not None
    if not own:
        _require(case, "text")
    if case.spoken:
        require_spoken(case.spoken)
    elif spoken := spoken_around(case.signed):
        case = case.model_copy(update={"spoken": spoken})
    elif not own and case.estimator == "evidence":
        _require(case, "spoken")
    return case


def _require(case: Case, *fields: str) -> None:
    if missing := [field for field in fields if getattr(case, field) is None]:
        raise InvalidInputError("invalid-request", f"To score {case.direction}, send: {', '.join(missing)}.")


def _check_size(case: Case) -> None:
    names = [
        *([case.glosses] if isinstance(case.glosses, str) else case.glosses or ()),
        *(sign.gloss for sign in case.timeline or ()),
        *(sign.gloss or "" for sign in case.signs or ()),
        *(gloss.gloss for sentence in case.sentences or () for gloss in sentence.glosses),
    ]
    limit = _GROWTH * settings().max_text_characters
    if max(len(case.text or ""), len(case.translation or ""), len(names) + sum(map(len, names))) > limit:
        raise TooLargeError("text-too-long", f"A text or its glosses pass {limit:,} characters. Send parts.")
