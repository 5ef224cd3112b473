"""`signloom phrasebook add`, `list`, `check`, `export` and `remove`."""

import csv
import sys
from collections import Counter
from collections.abc import Callable
from functools import wraps
from hashlib import sha256
from pathlib import Path
from typing import Any

import click

from signloom.shared.contracts.glosses import TextRequest
from signloom.shared.contracts.operation import primary_language
from signloom.shared.core.errors import ConflictError, InvalidInputError
from signloom.shared.languages import spoken_around
from signloom.shared.signs.gloss_line.signs import GlossLines
from signloom.shared.signs.library.installed import library
from signloom.shared.spoken.tables import escape_cell, read_texts, write_table
from signloom.text2gloss.phrasebook.book import FaultyRowsError, Phrasebook
from signloom.text2gloss.phrasebook.spreadsheet import as_draft, as_table, read_spreadsheet
from signloom.text2gloss.phrasebook.template import template
from signloom.text2gloss.service import text_to_gloss

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_NEW_FILE = click.Path(dir_okay=False, path_type=Path)
_MOST_TOLD = 50


def _with_phrasebook(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command the options that name a phrasebook, and that phrasebook first."""

    @click.option("--signed", required=True, help="The sign language, such as fsl or sgg.")
    @click.option("--spoken", help="The language of the texts. Default: the sign language's own.")
    @wraps(command)
    def run(signed: str, spoken: str | None, **options: Any) -> None:
        library().lexicon(signed)  # refuses an unknown language
        if not (language := primary_language(spoken or "") or spoken_around(signed)):
            raise click.UsageError(f"Name the spoken language of '{signed}' with --spoken.")
        command(Phrasebook(language, signed), **options)

    return run


@click.command()
@click.argument("file", type=_FILE)
@click.option("--list", "list_name", default="", help="Add the rows as the choices of this list.")
@click.option("--replace", is_flag=True, help="Also replace what others wrote, and accept changed signs.")
@_with_phrasebook
def add(book: Phrasebook, file: Path, list_name: str, replace: bool) -> None:
    """Add the approved rows of FILE, a CSV with the columns text and glosses."""
    origin = sha256(bytes(file.resolve())).hexdigest()[:12]
    rows, waiting = read_spreadsheet(file, book.spoken, list_name)
    try:
        changes = book.add(rows, origin, replace)
    except FaultyRowsError as found:
        _tell([f"{where}: {error}" for where, error in found.errors.items()])
        if any(isinstance(error, ConflictError) for error in found.errors.values()):
            found.message += " To change a row, start from `phrasebook export`, or use --replace."
        raise
    for change in changes:
        if change.status == "replaced" and change.before:
            before, after = book.listed(change.before), book.listed(change.row)
            click.echo(f"Replaced '{after.text}': {before.glosses} → {after.glosses}")
    _tell([*_problems(book), *book.warnings([change.row for change in changes])])
    counts = Counter(change.status for change in changes)
    click.echo(", ".join(f"{counts[status]} {status}" for status in ("added", "replaced", "unchanged")) + ".")
    if waiting:
        advice = "Write a row's glosses, or accept its suggestion with your name in approved_by."
        click.echo(f"{waiting} left out, as nobody has approved them. {advice}", err=True)


@click.command()
@_with_phrasebook
def list_rows(book: Phrasebook) -> None:
    """Print each row's text, glosses, list and approval."""
    for row in map(book.listed, book.rows):
        cells = [row.text, row.glosses.replace("\n", " / "), row.list_name, row.approved_by, row.approved_on]
        click.echo("\t".join([*cells, row.problem or ""]).rstrip())


@click.command()
@click.argument("texts", type=_FILE, required=False)
@click.option(
    "-o", "--output", type=_NEW_FILE, help="Write the TEXTS that lack a row, with suggested glosses."
)
@_with_phrasebook
def check(book: Phrasebook, texts: Path | None, output: Path | None) -> None:
    """Report rows that cannot be used or that overlap, and the sentences in TEXTS that have no row."""
    if output and not texts:
        raise click.UsageError("--output needs a file of TEXTS.")
    problems, warnings = _problems(book), list(book.warnings(book.rows))
    drafts = _drafts(book, texts) if texts else []
    for line in [*problems, *warnings]:
        click.echo(line)
    if output:
        write_table(output, as_draft(drafts))
    summary = f"{len(book.rows)} rows, {len(problems)} unusable, {len(warnings)} warnings"
    click.echo(f"{summary}; {len(drafts)} sentences not approved." if texts else f"{summary}.")
    if problems or drafts:
        click.get_current_context().exit(1)


@click.command()
@click.argument("file", type=_NEW_FILE, required=False)
@click.option("-o", "--output", type=_NEW_FILE, help="The same as FILE.")
@_with_phrasebook
def export(book: Phrasebook, file: Path | None, output: Path | None) -> None:
    """Write the rows to FILE, or print them, as a CSV that `add` reads."""
    table = as_table(map(book.listed, book.rows))
    if path := file or output:
        write_table(path, table)
    else:
        csv.writer(sys.stdout, lineterminator="\n").writerows(map(escape_cell, row) for row in table)


@click.command()
@click.argument("text")
@click.option("--list", "list_name", default="", help="TEXT is a choice of this list.")
@_with_phrasebook
def remove(book: Phrasebook, text: str, list_name: str) -> None:
    """Remove the row with this TEXT, written with its slots."""
    row = book.listed(book.remove(text, list_name))
    click.echo(f"Removed '{row.text}': {row.glosses}")


def _problems(book: Phrasebook) -> list[str]:
    return [f"'{row.text}' cannot be used. {problem}" for row in book.rows if (problem := book.problem(row))]


def _drafts(book: Phrasebook, texts: Path) -> list[tuple[str, str]]:
    """Prints each sentence that is not approved, and returns it with the machine's glosses."""
    notation, drafts = GlossLines(library().lexicon(book.signed), book.spoken), {}
    for line in read_texts(texts, book.spoken):
        text = line["text"]
        request = TextRequest(text=text, spoken=book.spoken, signed=book.signed)
        try:
            glossing = text_to_gloss(request)
        except InvalidInputError as error:
            raise InvalidInputError(error.code, f"{line.where}: {error}") from None
        for sentence in glossing.sentences:
            written = text[slice(*sentence.span or (0, None))]
            if sentence.source != "phrasebook" and template(written) not in drafts:
                drafts[template(written)] = written, notation.write(sentence)
                click.echo(f"{line.where} is not approved: {written}")
                for row in map(book.listed, book.near(written)[:1]):
                    click.echo(f"  Nearest row: {row.text} → {row.glosses}")
    return list(drafts.values())


def _tell(lines: list[str]) -> None:
    more = [f"And {len(lines) - _MOST_TOLD} more."] if len(lines) > _MOST_TOLD else []
    for line in [*lines[:_MOST_TOLD], *more]:
        click.echo(line, err=True)
