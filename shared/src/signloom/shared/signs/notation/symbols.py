"""The symbols of HamNoSys 4: their names, less the "ham" that starts each, and their code points."""

import re
from itertools import dropwhile
from typing import NamedTuple

from signloom.shared.core.errors import InvalidInputError

MAX_SYMBOLS = 600


def _each(prefix: str, ways: str) -> str:
    return " ".join(prefix + way for way in ways.split())


# Runs of consecutive code points in the HamNoSysUnicode font.
_RUNS = {
    0x0021: "exclaim",
    0x002C: "comma",
    0x002E: "fullstop",
    0x003F: "query",
    0x007B: "altbegin metaalt altend",
    0xE000: "fist flathand finger2 finger23 finger23spread finger2345 pinch12 pinchall pinch12open cee12"
    " ceeall ceeopen thumboutmod thumbacrossmod thumbopenmod",
    0xE010: "fingerstraightmod fingerbendmod fingerhookmod doublebent doublehooked",
    0xE020: _each("extfinger", "u ur r dr d dl l ul ol o or il i ir ui di do uo"),
    0xE038: "palmu palmur palmr palmdr palmd palmdl palml palmul",
    0xE040: "head headtop forehead eyebrows eyes nose nostrils ear earlobe cheek lips tongue teeth chin"
    " underchin neck shouldertop shoulders chest stomach belowstomach",
    0xE058: "lrbeside lrat coreftag corefref",
    0xE05F: "neutralspace upperarm elbow elbowinside lowerarm wristback wristpulse thumbball palm handback"
    " thumbside pinkyside",
    0xE070: "thumb indexfinger middlefinger ringfinger pinky fingertip fingernail fingerpad fingermidjoint"
    " fingerbase fingerside",
    0xE07C: "wristtopulse wristtoback wristtothumb wristtopinky",
    0xE080: _each("move", "u ur r dr d dl l ul ol o or il i ir ui di do uo"),
    0xE092: _each("circle", "o i d u l r ul dr ur dl ol ir or il ui do uo di"),
    0xE0A4: "fingerplay nodding swinging twisting stircw stirccw replace",
    0xE0AD: "movecross moveX nomotion clocku clockul clockl clockdl clockd clockdr clockr clockur clockfull"
    " arcl arcu arcr arcd wavy zigzag",
    0xE0C0: "ellipseh ellipseur ellipsev ellipseul increasing decreasing smallmod largemod fast slow tense"
    " rest halt",
    0xE0D0: "close touch interlock cross armextended behind brushing",
    0xE0D8: "repeatfromstart repeatfromstartseveral repeatcontinue repeatcontinueseveral repeatreverse"
    " alternatingmotion",
    0xE0E0: "seqbegin seqend parbegin parend fusionbegin fusionend between plus symmpar symmlr nondominant"
    " nonipsi etc orirelative",
    0xE0F0: "mime version40",
}
CHARACTERS = {
    name: chr(first + offset) for first, run in _RUNS.items() for offset, name in enumerate(run.split())
}
# Characters, names and the other spellings that SiGML files use.
_NAMES = (
    {character: name for name, character in CHARACTERS.items()}
    | {f"ham{name.lower()}": name for name in CHARACTERS}
    | {"hamcee12open": "ceeopen", "hamfingerhookedmod": "fingerhookmod", "hampinchopen": "pinch12open"}
)
# Commas and spaces separate names, so as characters they carry no meaning.
_TOKEN = re.compile(r"[A-Za-z][A-Za-z0-9]*|[^\s,\u200b\ufeff]")


class Symbol(NamedTuple):
    name: str
    position: int  # in code points of the text, from 0


class MalformedError(InvalidInputError):
    def __init__(self, problem: str, position: int) -> None:
        super().__init__("invalid-notation", f"Invalid HamNoSys at position {position + 1}: {problem}.")
        self.problem, self.position = problem, position
        self.args = problem, position  # from which pickle makes it again


def name_of(spelling: str) -> str | None:
    """The symbol that a character or a full name stands for."""
    return _NAMES.get(spelling.lower())


def read_symbols(text: str) -> list[Symbol]:
    """The symbols of a transcription in characters, names or both."""
    symbols: list[Symbol] = []
    for token in _TOKEN.finditer(text):
        if len(symbols) == MAX_SYMBOLS:
            raise MalformedError(f"a sign may have at most {MAX_SYMBOLS} symbols", token.start())
        if name := name_of(token[0]):
            symbols.append(Symbol(name, token.start()))
        elif token[0].lower() != "hamspace":
            raise MalformedError(f"{token[0][:40]!a} is not a HamNoSys 4 symbol", token.start())
    return symbols


def without_lead_in(symbols: list[Symbol]) -> list[Symbol]:
    """Some collections start a sign with hamnomotion, before there is a hand that could hold still."""
    return list(dropwhile(lambda symbol: symbol.name == "nomotion", symbols)) or symbols


def as_characters(symbols: list[Symbol]) -> str:
    return "".join(CHARACTERS[symbol.name] for symbol in symbols)
