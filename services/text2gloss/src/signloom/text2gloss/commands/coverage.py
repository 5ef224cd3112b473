"""`signloom lexicon coverage`."""

import json
from pathlib import Path

import click

from signloom.shared.core.errors import InvalidInputError
from signloom.shared.languages import spoken_around
from signloom.shared.signs.glossary import read_glossary
from signloom.shared.signs.library.installed import library
from signloom.shared.spoken.subtitles.cues import read_subtitles
from signloom.shared.spoken.subtitles.formats import SUFFIXES as SUBTITLE_SUFFIXES
from signloom.shared.spoken.subtitles.passages import passages
from signloom.shared.spoken.text_files import read_text
from signloom.text2gloss.commands.corpus_options import FILE
from signloom.text2gloss.coverage import Coverage, unknown_glosses
from signloom.text2gloss.similar_entries import similar_entries


@click.command()
@click.argument("files", nargs=-1, required=True, type=FILE)
@click.option("--signed", required=True, help="The sign language, such as fsl.")
@click.option("--spoken", help="The language of the texts. By default, the one around the sign language.")
@click.option("--glossary", type=FILE, help="A CSV file with the columns words and glosses.")
@click.option("--top", default=30, show_default=True, type=click.IntRange(0), help="How many signs to list.")
@click.option(
    "--suggest/--no-suggest", default=True, help="Name similar entries, by a spaCy model's vectors."
)
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def coverage(
    files: tuple[Path, ...],
    signed: str,
    spoken: str | None,
    glossary: Path | None,
    top: int,
    suggest: bool,
    as_json: bool,
) -> None:
    """Show what share of FILES (text or subtitles) is signed, and which signs to record next."""
    spoken = spoken or _default_spoken(signed)
    terms = read_glossary(glossary, spoken) if glossary else {}
    if unknown := unknown_glosses(terms, spoken, signed):
        click.echo(f"The lexicon lacks these glosses of the glossary: {', '.join(unknown)}", err=True)
    counts = Coverage()
    unmet = [term for term in terms if ", " in term]
    for text in (_read(path, spoken) for path in files):
        counts.add(text, spoken, signed, terms)
        folded = text.casefold()
        unmet = [term for term in unmet if term.casefold() not in folded]
    if unmet:
        click.echo(f"The glossary's '{unmet[0]}' is one phrase. Give synonyms a row each.", err=True)
    if not counts.total:
        raise InvalidInputError(
            "empty-text", f"No word was found in {', '.join(path.name for path in files)}."
        )

    wanted = counts.missing.most_common(top)
    similar = similar_entries([word for word, _ in wanted], spoken, signed) if suggest and wanted else None
    shares = {
        "signed": counts.signed,
        "numbers": counts.numbers,
        "names": counts.names.total(),
        "spelled": counts.missing.total(),
    }
    if as_json:
        record = [
            {"word": word, "count": count, "similar": (similar or {}).get(word, [])} for word, count in wanted
        ]
        report = {"version": 1, "words": counts.total, **shares, "record_next": record}
        click.echo(json.dumps(report, ensure_ascii=False, indent=2))
        return
    click.echo(f"{counts.total:,} words, without those that signing leaves out:")
    for name, count in shares.items():
        click.echo(f"  {name:<8}{count / counts.total:>7.1%}{count:>10,}")
    if wanted:
        last = "  similar entries" if similar else ""
        click.echo(f"\n{'Record next':<26}{'uses':>7}  {'then signed':>11}{last}")
    reached = counts.signed
    for word, count in wanted:
        reached += count
        entries = ", ".join((similar or {}).get(word, []))
        click.echo(f"{word:<26}{count:>7,}  {reached / counts.total:>11.1%}  {entries}".rstrip())
    if similar:
        click.echo("\nSimilar entries may be opposites. Check each before you put it in a glossary.")
    if names := counts.names.most_common(min(top, 10)):
        click.echo("\nNames spelled most: " + ", ".join(f"{name} ({count})" for name, count in names))


def _default_spoken(signed: str) -> str:
    lexicon = library().lexicon(signed)
    spoken = spoken_around(signed) or next(iter(lexicon.spoken_languages), None)
    if not spoken:
        raise click.UsageError("Name the language of the texts with --spoken.")
    return spoken


def _read(path: Path, spoken: str) -> str:
    text = read_text(path, spoken)
    if path.suffix.lower() in SUBTITLE_SUFFIXES:
        return "\n\n".join(passage.lines for passage in passages(read_subtitles(text, spoken).cues))
    return text
