"""`signloom translate`."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from signloom.gateway.commands.options import FILE, NEW_FILE


@click.command()
@click.argument("text", required=False)
@click.option("-i", "--input", "source", type=FILE, help="A .txt, .srt or .vtt file in place of TEXT.")
@click.option("-o", "--output", type=NEW_FILE, help="A .mp4, .webm, .gif, .pose, .json or .sigml file.")
@click.option("--gloss-json", is_flag=True, help="Gloss JSON with no pose, printed or as a .json --output.")
@click.option("--signed", required=True, help="The sign language, such as fsl or sgg.")
@click.option("--spoken", help="The language of the text. Default: the sign language's own.")
@click.option("--glosser", help="lemma (default), rules or nmt.")
@click.option("--glossary", type=FILE, help="A CSV of your own words and glosses.")
@click.option("--speaker-gender", help="feminine or masculine, for text that goes through another language.")
@click.option("--min-quality", type=float, help="Refuse a translation that scores less, from 0 to 100.")
@click.option("--speed", type=float, help="0.25 to 3. Default: 1.")
@click.option("--dominant-hand", help="right (default) or left.")
@click.option("--style", help="avatar (default), skeleton or pix2pix.")
@click.option("--size", type=int, help="Width and height in pixels. Default: 512.")
@click.option("--captions", help="none (default), gloss or sentence.")
@click.option("--skin", help="A CSS colour name, or hexadecimal.")
@click.option("--clothing", help="A colour.")
@click.option("--hair", help="A colour.")
@click.option("--background", help="A colour, chroma, or transparent (WebM).")
def translate(
    text: str | None,
    source: Path | None,
    output: Path | None,
    gloss_json: bool,
    glossary: Path | None,
    **options: Any,
) -> None:
    """Translate TEXT into signing. Without --output, print the glosses."""
    if (text is None) == (source is None):
        raise click.UsageError("Give either TEXT or --input FILE.")
    with _quick_start():
        from signloom.gateway.commands.translating import Job

    job = Job(options, glossary, output, gloss_json)
    if source:
        job.translate_file(source)
    else:
        job.translate_text(text or "")


@contextmanager
def _quick_start() -> Iterator[None]:
    """For the imports, which are most of a short command and leave no garbage."""
    gc.disable()
    from signloom.shared.contracts.operation import Message

    # One command needs few of the messages. A server builds them all, before its threads can race to.
    Message.model_config["defer_build"] = True
    yield
    gc.freeze()
    gc.enable()
