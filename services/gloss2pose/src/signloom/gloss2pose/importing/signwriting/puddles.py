"""SignPuddle's dictionaries whose terms are in a spoken language that Signloom reads."""

from typing import NamedTuple

from signloom.shared.contracts.credit import Credit

CREDIT = Credit(
    "SignPuddle contributors and the Sutton SignWriting community",
    "CC BY-SA 3.0",
    "https://www.signbank.org/signpuddle/",
)


class Puddle(NamedTuple):
    number: int
    spoken: str


PUDDLES = {
    "ase": Puddle(4, "en"),
    "asf": Puddle(42, "en"),  # Australia
    "asq": Puddle(29, "de"),  # Austria
    "bfi": Puddle(59, "en"),
    "dse": Puddle(68, "nl"),
    "fcs": Puddle(47, "fr"),  # Quebec
    "fsl": Puddle(58, "fr"),
    "gsg": Puddle(53, "de"),
    "gss": Puddle(61, "el"),
    "ils": Puddle(35, "en"),  # International Sign
    "ise": Puddle(63, "it"),
    "isg": Puddle(62, "en"),  # Ireland
    "nsi": Puddle(32, "en"),  # Nigeria
    "nzs": Puddle(70, "en"),  # New Zealand
    "sfb": Puddle(43, "fr"),  # French-speaking Belgium
    "sfs": Puddle(77, "en"),  # South Africa
    "sgg": Puddle(48, "de"),
    "slf": Puddle(50, "it"),
    "sls": Puddle(11, "en"),  # Singapore
    "ssr": Puddle(49, "fr"),
    "vgt": Puddle(44, "nl"),  # Flanders
}
