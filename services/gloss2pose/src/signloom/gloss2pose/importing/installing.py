"""Packs by name, in `SIGNLOOM_HOME` or shipped."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from signloom.gloss2pose.importing.index import INDEX_NAME
from signloom.gloss2pose.importing.labels import slug
from signloom.gloss2pose.importing.source_clip import CompiledSign
from signloom.shared.core.errors import InvalidInputError, NotFoundError, UnavailableError
from signloom.shared.core.settings import settings
from signloom.shared.signs.lexicon.pack import SUFFIX, Pack
from signloom.shared.signs.library.first_use import first_use_packs
from signloom.shared.signs.library.installed import SHIPPED, library

_NAME = re.compile(r"[^\W_][\w-]{0,59}")


def pack_path(name: str) -> Path:
    """Where the user's pack of this name lies, or would."""
    if not _NAME.fullmatch(name):
        message = f"'{name}' cannot name a lexicon. Use up to 60 letters, digits, hyphens and underscores."
        raise InvalidInputError("invalid-name", message)
    return settings().lexicons / f"{name}{SUFFIX}"


def _existing_path(name: str, languages: list[str]) -> Path | None:
    """Of the packs that are compiled on first use, only those of `languages` are looked at."""
    paths = [pack_path(name), SHIPPED / f"{name}{SUFFIX}", *first_use_packs(languages)]
    return next((path for path in paths if path.stem == name and path.is_file()), None)


def default_name(source: Path) -> str:
    path = source.resolve()
    if path.name.lower() == INDEX_NAME:
        path = path.parent
    return slug(path.name if path.is_dir() else path.stem)


def guard_replacement(name: str, signs: Iterable[CompiledSign]) -> Iterator[CompiledSign]:
    """Pass `signs` on, and fail at their end if the pack `name` would lose most of what it holds.

    That is another lexicon with the same name, or a source whose files have gone, rather than an update.
    """
    brought = set()
    for entry, motion in signs:
        brought.add((entry.signed, entry.id))
        yield entry, motion
    if not brought:
        return
    held = set()
    languages = sorted({signed for signed, _ in brought})
    if path := _existing_path(name, languages):
        with suppress(UnavailableError):  # a damaged pack has nothing to lose
            held = {(entry.signed, entry.id) for entry in Pack(path).entries}
    if 2 * len(lost := held - brought) > len(held):
        message = (
            f"The lexicon '{name}' exists and would lose {len(lost)} of its {len(held)} signs, so nothing "
            "was changed. Choose another --name, or pass --replace."
        )
        raise InvalidInputError("lexicon-exists", message)


def open_pack(name: str) -> Pack:
    if path := _existing_path(name, []):
        return Pack(path)
    packs = {pack.name: pack for pack in library().packs()}
    if name not in packs:
        raise NotFoundError(
            "unknown-lexicon", f"No lexicon is named '{name}'. There are: {', '.join(packs)}."
        )
    return packs[name]


def remove_pack(name: str) -> None:
    """Delete an imported pack without opening it, so that a damaged one can be removed."""
    if not pack_path(name).is_file():
        open_pack(name)
        raise InvalidInputError("shipped-lexicon", f"'{name}' comes with Signloom and cannot be removed.")
    pack_path(name).unlink()
