"""What `translate` and `recognize` tell the user about a result."""

from pathlib import Path

import click

from signloom.gateway.messages import (
    GlossedText,
    RecognizedText,
    ScoredReport,
    TrackReport,
    TranslationReport,
)
from signloom.gateway.services import call
from signloom.shared.contracts.gloss_lines import CONVERT_LINES, LinesRequest
from signloom.shared.contracts.quality import Quality
from signloom.shared.core.atomic_files import write_whole
from signloom.shared.spoken.analysis.analyser import analyse_text

_PRINTED_REASONS = 3
_LISTED_WORDS = 20


def write_or_print(output: Path | None, result: bytes) -> None:
    if output:
        write_whole(output, result)
    else:
        click.echo(result, nl=False)


def print_written(output: Path, report: TranslationReport | GlossedText) -> None:
    if isinstance(report, GlossedText):
        click.echo(f"{output}: {report.coverage()}", err=True)
        print_quality(report.quality)
    else:
        print_translation(report.glossed)
        print_summary(output, report)


def print_quality(quality: Quality | None) -> None:
    if quality is None:
        click.echo("Quality: not scored, since qe did not answer.", err=True)
        return
    reasons = [f"  {reason.message}" for reason in quality.reasons[:_PRINTED_REASONS]]
    click.echo("\n".join([f"Quality: {quality.score:.0f} of 100", *reasons]), err=True)


def print_summary(output: Path, report: ScoredReport) -> None:
    lines = [f"{output}: {report.duration_ms / 1000:.1f} s, {report.coverage()}", *report.notes]
    spelled = [sign.gloss for sign in report.timeline if sign.via == "fingerspelling"]
    missing = [omission.text for omission in report.omitted if omission.reason == "no-sign"]
    lost = [
        f"{omission.text} ({omission.feature})" for omission in report.omitted if omission.reason == "lost"
    ]
    sounds = [omission.text for omission in report.omitted if omission.reason == "not-dialogue"]
    for label, words in (
        ("Spelled", spelled),
        ("No sign for", missing),
        ("Lost", lost),
        ("Not dialogue", sounds),
    ):
        if distinct := list(dict.fromkeys(words)):
            more = f" and {len(distinct) - _LISTED_WORDS} more" if len(distinct) > _LISTED_WORDS else ""
            lines.append(f"{label}: {', '.join(distinct[:_LISTED_WORDS])}{more}")
    lines += [f"Credit: {credit.source} ({credit.licence})" for credit in report.credits]
    click.echo("\n".join(lines), err=True)
    print_quality(report.quality)


def print_translation(glossed: GlossedText) -> None:
    """Where the glosses come from, unless straight from the glosser that was asked for."""
    if approved := sum(sentence.source == "phrasebook" for sentence in glossed.sentences):
        click.echo(f"From the phrasebook: {approved} of {len(glossed.sentences)} sentences", err=True)
    for fallback in dict.fromkeys(filter(None, (sentence.fallback for sentence in glossed.sentences))):
        click.echo(fallback, err=True)
    if glossed.translation:
        click.echo(f"Translated by {glossed.translation.model}: {glossed.text}", err=True)
        if untranslated := [words.text for words in glossed.translation.untranslated]:
            click.echo(f"Not translated: {', '.join(untranslated)}", err=True)


def print_readings(text: str, spoken: str) -> None:
    """Each word's lemma and reading, and the rules that gave it."""
    for sentence in analyse_text(text, spoken):
        for word in (word for word in sentence.words if word.kind == "word"):
            why = "; ".join(word.rules) or ("part of a phrase" if word.has("joined") else "no rule fits")
            click.echo(f"{word.text:<14} {word.lemma:<14} {word.reading!s:<28} {why}", err=True)


def print_glosses(glossing: GlossedText) -> None:
    """A gloss line for each sentence."""
    print_translation(glossing)
    request = LinesRequest(signed=glossing.signed, spoken=glossing.spoken, sentences=glossing.sentences)
    click.echo("\n".join(call(CONVERT_LINES, request).lines))
    print_quality(glossing.quality)


def print_late(report: TrackReport) -> None:
    for sentence in report.late():
        click.echo(
            f"Line {sentence.line} runs {sentence.late_ms / 1000:.1f} s late: {sentence.text}", err=True
        )
    click.echo(f"{len(report.late())} of {len(report.sentences)} sentences run late.", err=True)


def print_recognized(answer: RecognizedText) -> None:
    for sign in answer.signs:
        times = f"{sign.start_ms / 1000:6.2f} {sign.end_ms / 1000:6.2f} s"
        seen = f"{sign.gloss} {sign.confidence:.0%}" if sign.gloss else "unknown"
        others = ", ".join(f"{other.gloss} {other.confidence:.0%}" for other in sign.alternatives[:3])
        remarks = [*["headshake"] * sign.headshake, *[f"nearest: {others}"] * bool(others and not sign.gloss)]
        click.echo(f"{times}  {seen}{''.join(f' ({remark})' for remark in remarks)}", err=True)
    for note in filter(None, [*answer.notes, answer.reason]):
        click.echo(note, err=True)
    if answer.translation:
        click.echo(f"Translated by {answer.translation.model} from: {answer.intermediate_text}", err=True)
    print_quality(answer.quality)
    if answer.candidates and not answer.text:
        readings = ", ".join(f"{one.gloss} {one.confidence:.0%}" for one in answer.candidates)
        click.echo(f"If this is one sign, it may be: {readings}", err=True)
