"""`signloom lexicon list`, `show` and `check`."""

import random
from collections.abc import Sequence
from pathlib import Path

import click

from signloom.gloss2pose import inventory
from signloom.gloss2pose.importing.installing import open_pack
from signloom.shared.contracts.inventory import LexiconSummary, Nothing
from signloom.shared.core.atomic_files import replacing
from signloom.shared.core.errors import InvalidInputError, NotFoundError
from signloom.shared.signs.lexicon.entry import Entry
from signloom.shared.signs.lexicon.pack import Pack
from signloom.shared.spoken.folding import lookup_key
from signloom.shared.spoken.text_files import printable

_MAX_SHEET_ROWS = 100


@click.command()
@click.argument("name", required=False)
def list_lexicons(name: str | None) -> None:
    """List the lexicons, or the entries of the one called NAME."""
    if name:
        entries = open_pack(name).entries
        rows = [(entry.id, entry.gloss, entry.sense or "", ", ".join(_keywords(entry))) for entry in entries]
        _print_table(("ID", "GLOSS", "SENSE", "KEYWORDS"), rows)
    else:
        summaries = list(map(_summary, inventory.list_lexicons(Nothing()).lexicons))
        _print_table(("NAME", "SIGNED", "SPOKEN", "SIGNS", "ORIGIN", "LICENCE"), summaries)


@click.command()
@click.argument("name")
@click.argument("words", nargs=-1)
@click.option("-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="[default: NAME.png]")
@click.option("--count", type=click.IntRange(1, _MAX_SHEET_ROWS), default=12, show_default=True)
@click.option("--page", type=click.IntRange(1), default=1, help="Show a later COUNT entries.")
@click.option("--worst", is_flag=True, help="Put the entries of lowest quality first.")
@click.option("--seed", type=int, help="Put the entries in a random order.")
def show(
    name: str,
    words: tuple[str, ...],
    output: Path | None,
    count: int,
    page: int,
    worst: bool,
    seed: int | None,
) -> None:
    """Draw a contact sheet of the lexicon NAME, or of its entries for WORDS (keywords, glosses or ids)."""
    # The gloss2pose image runs `lexicon list`, and has no drawing libraries.
    from signloom.gloss2pose.commands.sheet import contact_sheet

    pack = open_pack(name)
    output = output or Path(f"{name}.png")
    if output.suffix.lower() != ".png":
        raise InvalidInputError("invalid-output", "The sheet's name must end in .png.")
    positions = _matching(pack, words) if words else list(range(len(pack.entries)))
    if seed is not None:
        random.Random(seed).shuffle(positions)
    if worst:
        positions.sort(key=lambda position: pack.entries[position].quality)
    pages = -(-len(positions) // count)
    if page > pages:
        raise NotFoundError("unknown-page", f"There is no page {page}: the last is {pages}.")
    rows = [
        (_caption(pack.entries[at]), pack.motion(at)) for at in positions[(page - 1) * count : page * count]
    ]
    with replacing(output) as file:
        contact_sheet(rows).save(file, "PNG")
    click.echo(f"{output}: {len(rows)} of {len(positions)} entries, page {page} of {pages}.")


@click.command()
@click.argument("name")
@click.option("--count", type=click.IntRange(1), default=20, show_default=True)
def check(name: str, count: int) -> None:
    """List the worst entries of the lexicon NAME, with what is wrong with each."""
    entries = sorted(open_pack(name).entries, key=lambda entry: entry.quality)
    flawed = [entry for entry in entries if entry.quality < 1 or entry.notes]
    rows = [(f"{entry.quality:.2f}", entry.id, "; ".join(entry.notes)) for entry in flawed[:count]]
    _print_table(("QUALITY", "ID", "NOTES"), rows)
    mean = sum(entry.quality for entry in entries) / len(entries)
    click.echo(f"{len(flawed)} of {len(entries)} entries have a note. Mean quality: {mean:.2f}.")


def _keywords(entry: Entry) -> list[str]:
    return [word for words in entry.keywords.values() for word in words]


def _caption(entry: Entry) -> str:
    return f"{entry.id}: {', '.join(_keywords(entry)) or entry.gloss} (quality {entry.quality:.2f})"


def _matching(pack: Pack, words: Sequence[str]) -> list[int]:
    names = [{*map(lookup_key, (entry.id, entry.gloss, *_keywords(entry)))} for entry in pack.entries]
    positions = []
    for word in words:
        key = lookup_key(word.removeprefix(f"{pack.name}:"))
        if not (found := [position for position, known in enumerate(names) if key in known]):
            message = f"'{pack.name}' has no entry for '{word}'. See: signloom lexicon list {pack.name}"
            raise NotFoundError("unknown-entry", message)
        positions += found
    return list(dict.fromkeys(positions))


def _summary(lexicon: LexiconSummary) -> tuple[str, ...]:
    languages = " ".join(lexicon.signed), " ".join(lexicon.spoken)
    licences = ", ".join(sorted({credit.licence for credit in lexicon.credits}))
    return (
        lexicon.name,
        *languages,
        str(lexicon.signs),
        "built in" if lexicon.shipped else "imported",
        licences,
    )


def _print_table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    lines = [list(map(printable, row)) for row in (header, *rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    click.echo("\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines))
