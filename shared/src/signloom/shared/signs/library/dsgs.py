"""The DSGS lexicon in the `signwriting` package, which we may not redistribute, as a pack in memory.

A sign's HamNoSys is parsed when the sign is first used. Parsing it all would take most of a second, so what
the motion of each leaves out is known from `FLAWS`.

A record has one or two glosses. In a gloss, _1 numbers a form, _A marks a meaning, (D) a dialect and _INT
the sign that a country uses for itself. A second gloss repeats the first without its marks, or says what
it means: GEHEN_E is GEHEN_DAVON, so that sign must not be given for plain "gehen".
"""

import json
import re
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any
from zlib import crc32

from signloom.shared.contracts.credit import Credit
from signloom.shared.core.errors import InvalidInputError
from signloom.shared.signs.lexicon.entry import Entry
from signloom.shared.signs.lexicon.notated import notated_entry
from signloom.shared.signs.lexicon.pack import Pack, pack_in_memory, write_pack
from signloom.shared.signs.notation.signwriting.package import package_file
from signloom.shared.signs.notation.symbols import CHARACTERS, as_characters, read_symbols

CREDIT = Credit(
    "DSGS lexicon in HamNoSys, by Penny Boyes Braem and Sarah Ebling, from the signwriting package",
    "MIT, as is the package",
    "https://github.com/sign-language-processing/signwriting",
)

# By the checksum of a sign's HamNoSys: the symbols that are not realised, or null if the sign cannot be.
FLAWS = Path(__file__).with_name("dsgs-flaws.json")

_MARKS = re.compile(r"(?:_[A-E]|_\d|_INT|\(D\)|\(DIALEKT\)|[!?])*$")
# The usual German for glosses that are misspelled or abbreviated; the first is the sign's name.
_SPELLINGS = {
    "ANDERS_MAL": "andermal",
    "APPENZELL_AUSSERRODEN": "appenzell ausserrhoden",
    "APPENZELL_INNERRODEN": "appenzell innerrhoden",
    "BEWUSSTEIN": "bewusstsein",
    "DOMINIKANISCHE_REP.": "dominikanische republik",
    "EINHÖRCHEN": "eichhörnchen",
    "EINVIERTEL": "viertel",
    "FAMILIEFEST": "familienfest",
    "FLIEGEN_SBW_INSEKT": "fliegen insekt",
    "HALBESTUNDE": "halbe stunde",
    "HALBSTUNDE": "halbe stunde",
    "KLEBESTREIFE": "klebestreifen",
    "LEHRBEAUFTRAGER": "lehrbeauftragter",
    "MILANO": "mailand, milano",
    "MÜNZ": "münzen",
    "NOCHEINMAL": "noch einmal",
    "PHILIPPINIEN": "philippinen",
    "PUNKLTICH": "pünktlich",
    "PÄLÄSTINA": "palästina",
    "SBF_THEMA_WECHSEL": "themenwechsel",
    "SCHNUPPER": "schnuppern",
    "THEMA_WECHSEL": "themenwechsel",
    "TRÄUME": "träumen",
    "WIEVIEL": "wie viel, wie viele, wieviel",
}
# Signs that the word in their gloss would mostly mistranslate; they are found by gloss alone. The
# meanings here and below are model-labelled, from the glosses and from what the notation depicts.
_NOT_THE_WORD = {
    "MORGEN_FRÜH": "Tagesbeginn",  # "morgen" is mostly tomorrow
    "FLIEGE": "Querbinder",
    "FLIEGEN_SBW_INSEKT": "Insekt",
    "TRAKTOR?": "unsicher",  # the record itself cannot decide between a tractor and a coach
}
# Homonyms, by record: the sense, its part of speech, and a priority where the other sense is commoner.
_SENSES = {
    "00431": ("Körperteil", "NOUN", 0),
    "04229": ("Körperteil", "NOUN", 1),
    "03232": ("mittellos", "ADJ", 0),
    "05966": ("Sitzbank", "NOUN", 5),
    "05169": ("fort", "ADV", 0),
    "06222": ("Chef", "NOUN", 0),
    "00171": ("Wundverband", "NOUN", 5),
    "00697": ("Computer", "NOUN", 5),
}


@cache
def dsgs_pack() -> Pack | None:
    records = package_records()
    return pack_in_memory("dsgs", ((entry, None) for entry in dsgs_entries(records))) if records else None


def package_records() -> list[dict[str, Any]]:
    source = package_file("hamnosys/parallel.json")
    return json.loads(source.read_bytes()) if source else []


def dsgs_entries(records: list[dict[str, Any]]) -> Iterator[Entry]:
    """Every entry that can be realised."""
    known = json.loads(FLAWS.read_bytes())
    variants: Counter[str] = Counter()
    for record in records:
        for hamnosys in map(_repaired, record.get("hamnosys", ())):
            key = _checksum(hamnosys)
            if (unrealised := known[key] if key in known else _flaws(hamnosys)) is None:
                continue
            entry = replace(
                _entry(record["sign_id"], record["hns_gloss"], variants),
                hamnosys=as_characters(read_symbols(hamnosys)),
                signwriting=record.get("signwriting"),
            )
            yield notated_entry(entry, unrealised)


def find_flaws(records: list[dict[str, Any]]) -> dict[str, list[str] | None]:
    """What `FLAWS` should hold."""
    notations = (_repaired(hamnosys) for record in records for hamnosys in record.get("hamnosys", ()))
    return {_checksum(hamnosys): _flaws(hamnosys) for hamnosys in notations}


def _flaws(hamnosys: str) -> list[str] | None:
    from signloom.shared.signs.notation.synthesis import from_hamnosys  # slow to load

    try:
        return list(from_hamnosys(hamnosys).unrealised)
    except InvalidInputError:
        return None


def _checksum(hamnosys: str) -> str:
    return f"{crc32(hamnosys.encode()):08x}"


def _entry(record_id: str, glosses: list[str], variants: Counter[str]) -> Entry:
    glosses = [gloss.strip() for gloss in glosses]
    words = _words(glosses)
    stem = "-".join(words[0].split())
    gloss = stem.upper()
    variants[gloss] += 1
    sense, part_of_speech, rarer = _SENSES.get(record_id, (None, None, 0))
    withheld = next(filter(None, map(_NOT_THE_WORD.get, glosses)), None)
    return Entry(
        id=f"{stem}-{variants[gloss]}",
        gloss=f"{gloss}({withheld.upper()})" if withheld else gloss,
        signed="sgg",
        keywords={"de": () if withheld else words},
        credit=CREDIT,
        sense=withheld or sense,
        part_of_speech=part_of_speech,
        variant=variants[gloss],
        priority=_priority(glosses) + rarer,
    )


def _repaired(hamnosys: str) -> str:
    """A space starts a second sign for the word; a few entries, NICHT among them, end in a stray bracket."""
    hamnosys = re.split(" (?=[\ue000-\ue00b])", hamnosys.strip())[0]
    opening, closing = CHARACTERS["seqbegin"], CHARACTERS["seqend"]
    return hamnosys.removesuffix(closing) if hamnosys.count(closing) > hamnosys.count(opening) else hamnosys


def _words(glosses: list[str]) -> tuple[str, ...]:
    """The German that a record translates."""
    glosses = glosses[:2]  # a third is a stray from another record
    stems = [_MARKS.sub("", gloss) for gloss in glosses]
    names = [_SPELLINGS.get(stem, stem.replace("_", " ").lower()) for stem in stems]
    if len(set(names)) == 2:
        for general, (name, other) in enumerate((names, names[::-1])):
            narrowed = set(name.split()) < set(other.split())
            if narrowed or (re.search(r"_[A-E]\b", glosses[general]) and not other.startswith(name[:5])):
                names = [other]
                break
    return tuple(dict.fromkeys(word for name in names for word in name.split(", ")))


def _priority(glosses: list[str]) -> int:
    """The plain or first meaning before later ones, and those before dialect and foreign signs."""
    marks = "".join(_MARKS.search(gloss)[0] for gloss in glosses)  # type: ignore[index]
    if "_INT" in marks or "(D" in marks:
        return 4
    return 2 * bool(re.search("_[B-E]", marks)) + bool(re.search("_[2-9]", marks))


if __name__ == "__main__":  # for containers, whose images lack the package: writes the pack to a file
    write_pack(Path(sys.argv[1]), ((entry, None) for entry in dsgs_entries(package_records())))
