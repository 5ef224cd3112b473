"""`signloom evaluate`"""

import json
from dataclasses import asdict
from pathlib import Path

import click

from signloom.shared.core.extras import require_extra
from signloom.shared.transformer.gloss_model.installed import installed_model, load_model
from signloom.text2gloss.commands.corpus_options import (
    FILE,
    gloss_column_option,
    read_pairs,
    text_column_option,
)
from signloom.text2gloss.nmt import evaluation


@click.command()
@click.argument("corpus", type=FILE, required=False)
@click.option("--spoken", help="The language of the sentences, such as de.")
@click.option("--signed", help="The sign language of the glosses, such as gsg.")
@click.option(
    "--direction",
    type=click.Choice(["text-to-gloss", "gloss-to-text"]),
    default="text-to-gloss",
    show_default=True,
)
@click.option(
    "--glosser",
    "glossers",
    type=click.Choice(["lemma", "rules", "nmt"]),
    multiple=True,
    help="May be repeated. [default: each one that is installed]",
)
@click.option(
    "--model",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Score only the model in this folder.",
)
@click.option("--hypotheses", type=FILE, help="Score this file, one output a line, against --references.")
@click.option("--references", type=FILE, help="One correct output a line.")
@text_column_option
@gloss_column_option
@click.option(
    "--tokenize",
    type=click.Choice(["none", "13a", "intl", "char"]),
    help="BLEU's tokenizer. [default: none for glosses, 13a for text]",
)
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of a table.")
def evaluate(
    corpus: Path | None,
    spoken: str | None,
    signed: str | None,
    direction: str,
    glossers: tuple[str, ...],
    model: Path | None,
    hypotheses: Path | None,
    references: Path | None,
    text_column: str,
    gloss_column: str,
    tokenize: str | None,
    as_json: bool,
) -> None:
    """Score glossers on CORPUS, a CSV file of sentences and their glosses, with BLEU and chrF."""
    require_extra("train", "sacrebleu")
    from signloom.text2gloss.nmt.scoring import Scorer

    to_gloss = direction == "text-to-gloss"
    if hypotheses and references and not (corpus or model or glossers):
        systems, expected = evaluation.from_files(hypotheses, references)
    elif corpus and not (hypotheses or references):
        if (model or not to_gloss) and set(glossers) - {"nmt"}:
            raise click.UsageError("--model and gloss-to-text are for the nmt glosser only.")
        pairs = read_pairs(corpus, text_column, gloss_column, spoken)
        texts, glosses = [pair.text for pair in pairs], [pair.glosses for pair in pairs]
        sources, expected = (texts, glosses) if to_gloss else (glosses, texts)
        if model:
            systems = [evaluation.from_model(load_model(model), sources, "gloss" if to_gloss else "text")]
        elif not (spoken and signed):
            raise click.UsageError("Name the languages of CORPUS with --spoken and --signed.")
        elif to_gloss:
            systems = evaluation.from_glossers(
                glossers, texts, spoken, signed, lambda note: click.echo(note, err=True)
            )
        else:
            systems = [evaluation.from_model(installed_model(spoken, signed), sources, "text")]
    else:
        raise click.UsageError("Give either CORPUS, or only --hypotheses and --references.")

    scorer = Scorer(expected, glosses=to_gloss, tokenizer=tokenize)
    results = [(system, scorer.scores(system.outputs)) for system in systems]
    if as_json:
        rows = [{"system": s.name, "fallback": s.fallback, **asdict(scores)} for s, scores in results]
        click.echo(json.dumps({"direction": direction, "sentences": len(expected), "systems": rows}))
        return
    width = max(len("system"), *(len(system.name) for system in systems))
    click.echo(f"{direction}, {len(expected):,} sentences\n{'system':<{width}}   BLEU   chrF  fallback")
    for system, scores in results:
        fallback = "" if system.fallback is None else f"{system.fallback:10.1%}"
        click.echo(f"{system.name:<{width}} {scores.bleu:6.2f} {scores.chrf:6.2f}{fallback}")
    for metric, signature in results[0][1].signatures.items():
        click.echo(f"{metric}: {signature}")
