"""Lexicons written in notation: a CSV of glosses and HamNoSys, or SiGML files."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from signloom.gloss2pose.importing.glosses import read_gloss
from signloom.gloss2pose.importing.index import GLOSS_HEADINGS, has_heading
from signloom.gloss2pose.importing.labels import parse_label, slug
from signloom.gloss2pose.importing.source_clip import OnSkip
from signloom.gloss2pose.importing.sources import files_under
from signloom.gloss2pose.sigml.signs import written_signs
from signloom.shared.contracts.credit import Credit
from signloom.shared.core.errors import InvalidInputError
from signloom.shared.signs.lexicon.entry import Entry
from signloom.shared.signs.lexicon.notated import notated_sign
from signloom.shared.signs.lexicon.pack import CompiledSign
from signloom.shared.signs.notation.synthesis import Synthesis, from_hamnosys
from signloom.shared.spoken.tables import read_table
from signloom.shared.spoken.text_files import read_text

_ALIASES = {
    **dict.fromkeys(["glosses", "label", "word", *GLOSS_HEADINGS.split()], "gloss"),
    **dict.fromkeys(["notation", "hns"], "hamnosys"),
    **dict.fromkeys(["keyword", "words"], "keywords"),
}
_SIGML_SUFFIX = ".sigml"
_NO_GLOSS = "It has no gloss."
_LOST_SYMBOLS = "Its HamNoSys was lost in saving. Save the original as CSV UTF-8."


class _Realised(NamedTuple):
    gloss: str
    keywords: str
    synthesis: Synthesis


def is_notation(path: Path) -> bool:
    return bool(_sigml_files(path)) if _is_sigml(path) else has_heading(path, "hamnosys", _ALIASES)


def read_notation(
    path: Path, *, signed: str, spoken: str, credit: Credit, on_skip: OnSkip
) -> Iterator[CompiledSign]:
    """The signs that can be realised. `on_skip` is told which others there were, and why."""
    variants: Counter[str] = Counter()
    for gloss, keywords, synthesis in (_sigml_signs if _is_sigml(path) else _rows)(path, spoken, on_skip):
        name, label = read_gloss(gloss, spoken), parse_label(keywords)
        sense = name.sense or label.sense
        variants[stem := slug(name.gloss)] += 1
        entry = Entry(
            id=f"{stem}-{variants[stem]}",
            gloss=name.gloss,
            signed=signed,
            keywords={spoken: label.keywords or name.keywords},
            credit=credit,
            sense=sense,
            part_of_speech=name.part_of_speech,
            variant=variants[stem],
            priority=int(sense is not None),
        )
        yield notated_sign(synthesis, entry)


def _rows(path: Path, spoken: str, on_skip: OnSkip) -> Iterator[_Realised]:
    for row in read_table(path, ["gloss", "hamnosys"], _ALIASES, spoken):
        if not row["gloss"]:
            on_skip(row.where, _NO_GLOSS)
            continue
        try:
            yield _Realised(row["gloss"], row["keywords"], from_hamnosys(row["hamnosys"]))
        except InvalidInputError as error:
            # A spreadsheet's plain CSV has a question mark for each character beyond its code page.
            reason = _LOST_SYMBOLS if row["hamnosys"].startswith("??") else error.message
            on_skip(f"{row.where} ({row['gloss']})", reason)


def _is_sigml(path: Path) -> bool:
    return path.is_dir() or path.suffix.lower() in (_SIGML_SUFFIX, ".xml")


def _sigml_files(path: Path) -> list[Path]:
    return [path / file for file in files_under(path, [_SIGML_SUFFIX])] if path.is_dir() else [path]


def _sigml_signs(path: Path, spoken: str, on_skip: OnSkip) -> Iterator[_Realised]:
    for file in _sigml_files(path):
        try:
            signs = written_signs(read_text(file, spoken))
        except (InvalidInputError, OSError) as error:
            on_skip(file.name, str(error))
            continue
        # Collections copy a file to make a related sign and leave its gloss: a name written as a gloss wins.
        named = file.stem.isupper() and not re.search(r"\d\d", file.stem)
        for sign in signs:
            if not (gloss := file.stem if len(signs) == 1 and (named or not sign.gloss) else sign.gloss):
                on_skip(file.name, f"{sign.label}: {_NO_GLOSS}")
                continue
            try:
                yield _Realised(gloss, "", sign.synthesise())
            except InvalidInputError as error:
                on_skip(file.name, error.message)
