"""A study's results as files for other programs."""

from pathlib import Path

from signloom.gateway.studies.results import Results
from signloom.shared.core.atomic_files import write_whole
from signloom.shared.languages import language_data
from signloom.shared.languages.schemas import RatingPage
from signloom.shared.spoken.tables import write_table

_APPRAISE_TYPES = {"first": "TGT", "repeated": "CHK", "damaged": "BAD"}


def write_appraise_scores(results: Results, path: Path) -> None:
    """The columns of Appraise's ExportSystemScoresToCSV for documents, which has no header row."""
    contents = results.contents
    languages = [language_data(contents.spoken, RatingPage).iso_639_3, contents.signed]
    if contents.direction == "signed-to-spoken":
        languages.reverse()
    rows = (
        (
            one.rater,
            one.task.system,
            one.task.sentence,
            _APPRAISE_TYPES[one.task.kind],
            *languages,
            one.judgement.score,
            contents.sentences[one.task.sentence].document,
            False,  # no score is for a whole document
            "[]",  # no error spans
            round(one.rated_at - one.judgement.seconds, 3),
            round(one.rated_at, 3),
        )
        for one in results.rated
    )
    write_table(path, rows, "utf-8")


def write_training_ratings(results: Results, path: Path) -> None:
    ratings = results.training_ratings()
    write_whole(path, (rating.model_dump_json(exclude_none=True).encode() + b"\n" for rating in ratings))


def write_comments(results: Results, path: Path) -> None:
    rows = (
        (one.rater, one.task.system, results.contents.sentences[one.task.sentence].id, one.judgement.comment)
        for one in results.rated
        if one.judgement.comment and one.task.kind != "damaged"
    )
    write_table(path, [("rater", "system", "id", "comment"), *rows])


def write_corrections(results: Results, path: Path) -> None:
    """A glossary that spells each word whose sign was marked wrong, until someone names a better sign."""
    rows = (
        (
            sign.words,
            " ".join(f"fs-{word}" for word in sign.words.upper().split()),
            sign.entry,
            sign.marked,
            sign.shown,
        )
        for sign in results.marked_signs()
        if sign.words and sign.entry
    )
    write_table(path, [("words", "glosses", "marked_entry", "times_marked", "times_shown"), *rows])
