"""`signloom recognize`."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from signloom.gateway import recognition
from signloom.gateway.commands.options import FILE, NEW_FILE, output_kind
from signloom.gateway.commands.printing import print_recognized, write_or_print
from signloom.gateway.composition import parse
from signloom.gateway.messages import SignToText

_STANDARD_ERROR = 2


@click.command()
@click.argument("file", type=FILE)
@click.option("--signed", required=True, help="The sign language, such as fsl or sgg.")
@click.option("--spoken", help="The language of the text. Default: the sign language's own.")
@click.option("--threshold", type=float, help="Signs of lower confidence are unknown. Default: 0.5.")
@click.option("--models/--no-models", "use_models", default=True, help="Use installed translation models.")
@click.option("--min-quality", type=float, help="Refuse a result that scores less, from 0 to 100.")
@click.option("--json", "as_json", is_flag=True, help="Print the whole answer as JSON.")
@click.option(
    "-o", "--output", type=NEW_FILE, help="A .txt or .json file; or .pose, for a video's landmarks."
)
def recognize(file: Path, as_json: bool, output: Path | None, **given: Any) -> None:
    """Print the signs made out in FILE, a video or a .pose file. Their times go to standard error."""
    kind = output_kind(output, ["txt", "json", "pose"])
    options = parse(SignToText, **given)
    upload = recognition.file_chunks(file)
    with _without_native_logs():
        if kind == "pose":
            write_or_print(output, b"".join(recognition.video_to_pose(upload)))
            return
        answer = recognition.sign_to_text(options, upload)
    if as_json or kind == "json":
        write_or_print(output, answer.model_dump_json().encode() + b"\n")
    else:
        print_recognized(answer)
        write_or_print(output, answer.text.encode() + b"\n")


@contextmanager
def _without_native_logs() -> Iterator[None]:
    """Silence standard error: MediaPipe writes a screenful of harmless warnings, and has no switch."""
    saved = os.dup(_STANDARD_ERROR)
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), _STANDARD_ERROR)
        yield
    finally:
        os.dup2(saved, _STANDARD_ERROR)
        os.close(saved)
