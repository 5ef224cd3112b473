"""Lexicons written in notation: a CSV of glosses and HamNoSys, or SiGML files."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from signloom.gloss2pose.importing.labels import gloss_of, parse_label, slug
from signloom.gloss2pose.sigml.signs import written_signs
from signloom.shared.errors import InvalidInputError
from signloom.shared.files import read_text
from signloom.shared.lexicon.entry import Credit, Entry
from signloom.shared.motion.layout import Motion
from signloom.shared.notation.synthesis import Synthesis, from_hamnosys
from signloom.shared.tables import read_table

_ALIASES = {"glosses": "gloss", "label": "gloss", "word": "gloss", "notation": "hamnosys", "hns": "hamnosys"}
# PILL1A^, HUIS_2 or SOIR_, but not MP3 or 80.
_VARIANT = re.compile(r"(?<=\D)\d{1,2}[A-Z]?\^\*?$|(?<=[^\W\d_]{3})_?\d{1,2}[A-Z]?\*?$|[_^*]+$")
# The NGT convention: meaning, classifier or direction in braces, then the kind of sign.
_QUALIFIER = re.compile(r"-(?:AM|CL|DI)\{([^{}]*)\}|-(SQ|SP|GR)$")
_NEGATED = {"negatie", "niet"}

OnSkip = Callable[[str, str], None]


@dataclass(frozen=True)
class Name:
    gloss: str
    keywords: tuple[str, ...]
    sense: str | None = None
    part_of_speech: str | None = None


def is_notation(path: Path) -> bool:
    if path.is_dir() or path.suffix.lower() == ".sigml":
        return bool(_sigml_files(path))
    try:
        read_table(path, ["hamnosys"], _ALIASES)
    except InvalidInputError as error:
        # Only a table whose header was found gets as far as any other fault, which reading it will name.
        return error.code == "invalid-table" and "needs a header row" not in error.message
    return True


def read_notation(
    path: Path, *, signed: str, spoken: str, credit: Credit, on_skip: OnSkip
) -> Iterator[tuple[Entry, Motion]]:
    """The signs that can be realised. `on_skip` is told which others there were, and why."""
    is_sigml = path.is_dir() or path.suffix.lower() == ".sigml"
    variants: Counter[str] = Counter()
    for where, written, keywords, synthesise in _sigml_signs(path, on_skip) if is_sigml else _rows(path):
        if not written:
            on_skip(where, "It has no gloss.")
            continue
        try:
            sign = synthesise()
        except InvalidInputError as error:
            on_skip(where if is_sigml else f"{where} ({written})", error.message)
            continue
        name = read_gloss(written, spoken)
        variants[stem := slug(name.gloss)] += 1
        entry = Entry(
            id=f"{stem}-{variants[stem]}",
            gloss=name.gloss,
            signed=signed,
            keywords={spoken: parse_label(keywords).keywords or name.keywords},
            credit=credit,
            sense=name.sense,
            part_of_speech=name.part_of_speech,
            variant=variants[stem],
            priority=int(name.sense is not None),
        )
        yield sign.as_sign(entry)


def read_gloss(written: str, spoken: str) -> Name:
    """The words that a gloss stands for, without the marks by which corpora tell signs apart."""
    written = unicodedata.normalize("NFC", written)
    qualifiers = _QUALIFIER.findall(written)
    senses = [sense.replace("_", " ").lower() for sense, _ in qualifiers if sense]
    text = _VARIANT.sub("", re.sub(r"^[$_]NUM-", "", _QUALIFIER.sub("", written))) or written
    if found := re.fullmatch(r"([^a-z]+)_([a-z]{2,})", text):  # LETTRE_alphabet
        text, senses = found[1], [*senses, found[2]]
    # A negated sign, a letter, a gesture or two signs in a row must not be given for the bare word.
    negated = [sense for sense in senses if sense in _NEGATED]
    letter = any(kind == "SP" for _, kind in qualifiers)
    if negated or letter or text.startswith("$") or "_+_" in text:
        gloss = gloss_of(" ".join([text.replace("_", " "), *negated, *["SP"] * letter]))
        return Name(gloss, (), ", ".join(senses) or None)
    label = parse_label(text.replace("_", " "))
    if not label.keywords:
        return Name(gloss_of(written), ())
    words, verbs = [word.lower() if text.isupper() else word for word in label.keywords], []
    if spoken == "en" and text.isupper():  # TO-EAT-OR-FOOD, TO-OWN-TO-EXIST, TO-USE-STH-UP
        words = [re.sub(r"-(?:sth|sb)(?:-or-(?:sth|sb))?\b", "", word) for word in words]
        words = [
            part
            for word in words
            for part in re.split(r"-or-|-(?=to-)" if word[:3] == "to-" else "-or-", word)
        ]
        verbs = [word.startswith("to-") for word in words]
        words = [word.removeprefix("to-") for word in words]
    # In a gloss, a hyphen may stand for a space.
    spaced = [word.replace("-", " ") for word in words] if text.isupper() else []
    keywords = tuple(dict.fromkeys(word for word in [*spaced, *words] if word.strip()))
    sense = ", ".join(filter(None, [*senses, label.sense])) or None
    return Name(
        gloss_of(keywords[0] if keywords else text), keywords, sense, "VERB" if verbs and all(verbs) else None
    )


_Written = tuple[str, str, str, Callable[[], Synthesis]]  # where, gloss, keywords, and what realises it


def _rows(path: Path) -> Iterator[_Written]:
    for row in read_table(path, ["gloss", "hamnosys"], _ALIASES):
        yield row.where, row["gloss"], row["keywords"], partial(from_hamnosys, row["hamnosys"])


def _sigml_files(path: Path) -> list[Path]:
    files = sorted(path.rglob("*")) if path.is_dir() else [path]
    return [
        file for file in files if file.suffix.lower() == ".sigml" and file.name[0] != "." and file.is_file()
    ]


def _sigml_signs(path: Path, on_skip: OnSkip) -> Iterator[_Written]:
    for file in _sigml_files(path):
        try:
            signs = written_signs(read_text(file))
        except (InvalidInputError, OSError) as error:
            on_skip(file.name, str(error))
            continue
        # Collections copy a file to make a related sign and leave its gloss: a name written as a gloss wins.
        named = file.stem.isupper() and not re.search(r"\d\d", file.stem)
        for sign in signs:
            gloss = file.stem if len(signs) == 1 and (named or not sign.gloss) else sign.gloss or ""
            yield file.name, gloss, "", sign.synthesise
