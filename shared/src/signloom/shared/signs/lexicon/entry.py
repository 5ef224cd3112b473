"""What a lexicon says about one sign."""

from dataclasses import dataclass, field
from typing import Literal

from signloom.shared.contracts.credit import Credit

# Starts the gloss of a number or letter that is kept for its SignWriting, so that it cannot displace ours.
WRITING_ONLY = "#"


@dataclass(frozen=True, slots=True)
class Entry:
    id: str  # unique in its pack
    gloss: str
    signed: str
    keywords: dict[str, tuple[str, ...]]  # by spoken language: the words and phrases that it translates
    credit: Credit
    via: Literal["recording", "notation"] = "recording"
    sense: str | None = None  # tells homonyms apart, as "accessoire" does for "montre"
    part_of_speech: str | None = None  # a Universal Dependencies tag, where the source gives one
    variant: int = 1
    priority: int = 0  # lower wins
    hamnosys: str | None = None
    quality: float = 1.0  # 0 to 1
    notes: tuple[str, ...] = ()  # what lowered the quality
    # Frames at each end that lie outside the sign proper, where a seam may fall.
    lead_frames: int = 0
    tail_frames: int = 0
    signwriting: str | None = None  # in FSW
    # By `lookup_key`, in place of `priority`: a sign may be the first choice for just some of its words.
    word_priorities: dict[str, int] = field(default_factory=dict)


def gloss_of(keyword: str) -> str:
    """The upper-case name of a sign: "je ne sais pas" is JE-NE-SAIS-PAS."""
    return "-".join(keyword.upper().split())
