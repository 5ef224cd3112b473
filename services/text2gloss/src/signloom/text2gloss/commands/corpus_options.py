"""What `train gloss` and `evaluate` share: naming a corpus's columns, and reading it."""

from pathlib import Path

import click

from signloom.text2gloss.nmt.corpus import GlossedSentence, read_corpus

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)

text_column_option = click.option(
    "--text-column", default="text", help="The column of sentences. [default: text, sentence or translation]"
)
gloss_column_option = click.option(
    "--gloss-column", default="gloss", help="The column of glosses. [default: gloss, glosses or orth]"
)


def read_pairs(path: Path, text_column: str, gloss_column: str, spoken: str | None) -> list[GlossedSentence]:
    corpus = read_corpus(path, text_column, gloss_column, spoken)
    if rows := corpus.incomplete:
        click.echo(
            f"Rows left out for lack of text or glosses: {len(rows)}, the first at {rows[0]}.", err=True
        )
    return corpus.pairs
