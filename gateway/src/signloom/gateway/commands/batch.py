"""`signloom batch`."""

import re
import sys
from collections import Counter
from pathlib import Path
from typing import Any
from zlib import crc32

import click
from tqdm import tqdm

from signloom.gateway.batches.manifest import BatchManifest
from signloom.gateway.batches.rendering import render_rows
from signloom.gateway.batches.rows import read_rows
from signloom.gateway.commands.options import FILE, FOLDER, translation_options
from signloom.gateway.output_files import KINDS
from signloom.shared.core.processes import cores
from signloom.shared.core.progress import progress


def _shard(_context: click.Context, _option: click.Parameter, text: str) -> tuple[int, int]:
    match = re.fullmatch(r"([0-9]{1,6})/([0-9]{1,6})", text)
    if not match or int(match[1]) >= int(match[2]):
        raise click.BadParameter("write I/N, where I counts from 0 to N - 1, such as 0/4.")
    return int(match[1]), int(match[2])


@click.command()
@click.argument("file", type=FILE)
@click.option("-o", "--output", required=True, type=FOLDER, help="A folder.")
@click.option("--format", type=click.Choice(KINDS), default="mp4", show_default=True)
@click.option("--jobs", type=click.IntRange(1), help="Processes. Default: one for each core.")
@click.option("--shard", default="0/1", callback=_shard, help="I/N: only part I of N, counting from 0.")
@translation_options
def batch(
    file: Path,
    output: Path,
    jobs: int | None,
    shard: tuple[int, int],
    file_language: str | None,
    gloss_file: str | None,
    **options: Any,
) -> int:
    """Sign each row of FILE, a table with `id` and `text` or lines of text, into a file of its own."""
    rows = list(read_rows(file, file_language, options))
    # By id, so that a new row moves no other to another shard.
    rows = [row for row in rows if crc32(row.id.encode()) % shard[1] == shard[0]]
    output.mkdir(parents=True, exist_ok=True)
    manifest, outcomes = BatchManifest(output, shard), {}
    results = render_rows(rows, manifest, gloss_file, jobs or cores())
    for row, outcome in progress(results, total=len(rows), unit="row", delay=0.2):
        outcomes[row.where] = outcome
        if outcome.error:
            tqdm.write(f"{row.where}, id {row.id!r}: {outcome.error}", sys.stderr)
    manifest.write(outcomes[row.where] for row in rows)
    counts = Counter(outcome.status for outcome in outcomes.values())
    summary = f"{counts['written']} written, {counts['unchanged']} unchanged, {counts['failed']} failed"
    click.echo(f"{manifest.path}: {summary}", err=True)
    return 1 if counts["failed"] else 0
