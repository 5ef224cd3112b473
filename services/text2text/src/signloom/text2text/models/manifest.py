"""What a converted model can do, and what must come before a source for it to do so."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Literal

from signloom.shared.contracts.text import Gender
from signloom.shared.core.checksums import BLANK, verified, with_checksum
from signloom.shared.core.errors import NotInstalledError, UnavailableError
from signloom.text2text.models.table import SETTING, Leg

FORMAT = 1
FILE = "signloom.json"
TAGS: dict[Gender, str] = {"feminine": "<fem>", "masculine": "<masc>"}


@dataclass(frozen=True)
class Manifest:
    family: Literal["marian", "t5"]
    max_positions: int
    instructions: dict[str, str]  # by pair: T5's task prefix, Marian's target tag, or nothing
    gender_tags: bool

    def instruction(self, leg: Leg) -> str:
        """Refuses a pair that the model does not know: it would answer in another language."""
        if (instruction := self.instructions.get(f"{leg.source}-{leg.target}")) is None:
            known = ", ".join(self.instructions) or "none of our pairs"
            message = f"{leg.model} translates {known}, not {leg.source}-{leg.target}. Change {SETTING}."
            raise NotInstalledError("wrong-model", message)
        return instruction

    def write(self, folder: Path) -> None:
        fields = {"format": FORMAT, "checksum": BLANK, **asdict(self)}
        (folder / FILE).write_bytes(with_checksum(json.dumps(fields, indent=1).encode()))

    @classmethod
    def read(cls, folder: Path) -> "Manifest":
        try:
            fields = json.loads(verified((folder / FILE).read_bytes()))
            fields.pop("checksum", None)
            if (found := fields.pop("format")) != FORMAT:
                raise ValueError(f"it has format {found}, not {FORMAT}")
            return cls(**fields)
        except (AttributeError, KeyError, OSError, TypeError, ValueError) as error:
            message = f"{folder / FILE} is damaged, or from a later release ({error})."
            raise UnavailableError("unreadable-model", message) from None
