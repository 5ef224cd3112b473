"""Packs by name, in `SIGNLOOM_HOME` or shipped."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from signloom.gloss2pose.importing.index import INDEX_NAME
from signloom.gloss2pose.importing.labels import slug
from signloom.shared.core.errors import InvalidInputError, NotFoundError, UnavailableError
from signloom.shared.core.settings import settings
from signloom.shared.signs.lexicon.pack import SUFFIX, CompiledSign, Pack
from signloom.shared.signs.library.installed import library, shipped_packs

_NAME = re.compile(r"[^\W_][\w-]{0,59}")


def pack_path(name: str) -> Path:
    """Where the user's pack of this name lies, or would."""
    if not _NAME.fullmatch(name):
        message = f"'{name}' cannot name a lexicon. Use up to 60 letters, digits, hyphens and underscores."
        raise InvalidInputError("invalid-name", message)
    return settings().lexicons / f"{name}{SUFFIX}"


def _named(name: str) -> Pack | None:
    if pack_path(name).is_file():
        return Pack(pack_path(name))
    return next((pack for pack in shipped_packs() if pack.name == name), None)


def default_name(source: Path) -> str:
    path = source.resolve()
    if path.name.lower() == INDEX_NAME:
        path = path.parent
    return slug(path.name if path.is_dir() else Path(path.name.removesuffix(".gz")).stem)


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
    with suppress(UnavailableError):  # a damaged pack has nothing to lose
        if pack := _named(name):
            held = {(entry.signed, entry.id) for entry in pack.entries}
    if 2 * len(lost := held - brought) > len(held):
        message = (
            f"The lexicon '{name}' exists and would lose {len(lost)} of its {len(held)} signs, so nothing "
            "was changed. Choose another --name, or pass --replace."
        )
        raise InvalidInputError("lexicon-exists", message)


def open_pack(name: str) -> Pack:
    if pack := _named(name):
        return pack
    names = ", ".join(pack.name for pack in library().packs())
    raise NotFoundError("unknown-lexicon", f"No lexicon is named '{name}'. There are: {names}.")


def remove_pack(name: str) -> None:
    """Delete an imported pack without opening it, so that a damaged one can be removed."""
    if not pack_path(name).is_file():
        open_pack(name)
        raise InvalidInputError("shipped-lexicon", f"'{name}' comes with Signloom and cannot be removed.")
    pack_path(name).unlink()
