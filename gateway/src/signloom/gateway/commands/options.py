"""Options and checks that several commands have in common."""

from collections.abc import Callable, Sequence
from functools import reduce, wraps
from pathlib import Path
from typing import Any

import click

from signloom.shared.contracts.operation import primary_language
from signloom.shared.languages import spoken_around
from signloom.shared.signs.glossary import read_glossary

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
NEW_FILE = click.Path(dir_okay=False, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)

_TRANSLATION_OPTIONS = [
    click.option("--signed", required=True, help="The sign language, such as fsl or sgg."),
    click.option("--spoken", help="The language of the text. Default: the sign language's own."),
    click.option("--glosser", help="lemma (default), rules or nmt."),
    click.option("--glossary", type=FILE, help="A CSV of your own words and glosses."),
    click.option(
        "--speaker-gender", help="feminine or masculine, for text that goes through another language."
    ),
    click.option("--min-quality", type=float, help="Refuse a translation that scores less, from 0 to 100."),
    click.option("--approved-only", is_flag=True, help="Refuse a sentence that the phrasebook lacks."),
    click.option("--speed", type=float, help="0.25 to 3. Default: 1."),
    click.option("--dominant-hand", help="right (default) or left."),
    click.option("--emotion", help="neutral (default), happy, sad, angry, worried or surprised."),
    click.option("--style", help="avatar (default), skeleton or pix2pix."),
    click.option("--size", type=int, help="Width and height in pixels. Default: 512."),
    click.option("--captions", help="none (default), gloss or sentence."),
    click.option("--skin", help="A CSS colour name, or hexadecimal."),
    click.option("--clothing", help="A colour."),
    click.option("--hair", help="A colour."),
    click.option("--background", help="A colour, chroma, or transparent (WebM)."),
    click.option(
        "--gloss-file", type=click.Choice(["vtt", "eaf"]), help="Also write the glosses, for WebVTT or ELAN."
    ),
]


def translation_options(command: Callable[..., object]) -> Callable[..., object]:
    """The options of `translate` and `batch`, with the glossary read and the language of their files."""

    @wraps(command)
    def run(glossary: Path | None, **options: Any) -> object:
        language = primary_language(options["spoken"] or "") or spoken_around(options["signed"])
        terms = read_glossary(glossary, language) if glossary else {}
        return command(file_language=language, glossary=terms, **options)

    return reduce(lambda decorated, option: option(decorated), reversed(_TRANSLATION_OPTIONS), run)


def output_kind(output: Path | None, kinds: Sequence[str]) -> str | None:
    """The suffix of `output`, without its dot. Checked before any work is done for it."""
    if output is None:
        return None
    kind = output.suffix.lower().removeprefix(".")
    if kind not in kinds:
        raise click.UsageError(f"Name the output with one of: {', '.join(f'.{one}' for one in kinds)}.")
    if not output.parent.is_dir():
        raise click.UsageError(f"The folder {output.parent} does not exist.")
    return kind
