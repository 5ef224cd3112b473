"""`signloom translate`."""

from pathlib import Path
from typing import Any

import click

from signloom.gateway import pipelines, videos
from signloom.gateway.commands import printing
from signloom.gateway.commands.options import FILE, NEW_FILE, output_kind, translation_options
from signloom.gateway.composition import parse
from signloom.gateway.gloss_files import write_gloss_file
from signloom.gateway.messages import FrameRate, SubtitlesToVideo, TextToVideo
from signloom.gateway.motion_files import MOTION_TYPES
from signloom.gateway.output_files import KINDS, kind_of, video_options, write_translation
from signloom.gateway.subtitles.track import SubtitleTrack
from signloom.shared.core.atomic_files import write_whole
from signloom.shared.core.progress import progress_of_passes
from signloom.shared.spoken.subtitles.formats import SUFFIXES as SUBTITLE_SUFFIXES
from signloom.shared.spoken.text_files import read_text
from signloom.shared.spoken.wording import analysed_as

_PASSES = "Signing", "Writing"


@click.command()
@click.argument("text", required=False)
@click.option("-i", "--input", "source", type=FILE, help="A text or subtitle file in place of TEXT.")
@click.option("-o", "--output", type=NEW_FILE, help=f"A file: {', '.join(KINDS)}.")
@click.option("--fps", type=int, help="Frames a second in a pose or 3D file, 10 to 120. Default: 25.")
@click.option("--avatar", type=FILE, help="A .vrm file, to whose body a .vrma is fitted.")
@click.option("--gestural", is_flag=True, help="Write a .sigml file in the gestural form.")
@click.option("--gloss-json", is_flag=True, help="Gloss JSON with no pose, printed or as a .json --output.")
@click.option("--explain", is_flag=True, help="Show which rule gave each word of the text its reading.")
@click.option("--sign-sounds", is_flag=True, help="In subtitles, also sign [music] and speakers' names.")
@translation_options
def translate(
    text: str | None,
    source: Path | None,
    output: Path | None,
    fps: int | None,
    avatar: Path | None,
    gestural: bool,
    gloss_json: bool,
    explain: bool,
    sign_sounds: bool,
    file_language: str | None,
    glossary: dict[str, str],
    gloss_file: str | None,
    **options: Any,
) -> None:
    """Translate TEXT into signing. Without --output, print the glosses."""
    if (text is None) == (source is None):
        raise click.UsageError("Give either TEXT or --input FILE.")
    kind = output_kind(output, ["json"] if gloss_json else KINDS)
    if gloss_file and (gloss_json or kind in (None, "sigml")):
        raise click.UsageError("--gloss-file needs an --output that has a timeline, such as a video.")
    if fps is not None and (gloss_json or kind not in (*MOTION_TYPES, "json")):
        raise click.UsageError("--fps needs a pose or 3D file as --output.")
    if avatar and kind != "vrma":
        raise click.UsageError("--avatar needs a .vrma file as --output.")
    if gestural and kind != "sigml":
        raise click.UsageError("--gestural needs a .sigml file as --output.")
    fps = parse(FrameRate, fps=fps).fps
    options |= video_options(kind)
    text = read_text(source, file_language) if source else text or ""
    if source and source.suffix.lower() in SUBTITLE_SUFFIXES:
        if output is None or gloss_json or kind == "sigml":
            raise click.UsageError("Subtitles become a track: give --output a video, pose, 3D or .json file.")
        track_options = parse(SubtitlesToVideo, sign_sounds=sign_sounds, **options)
        _write_track(text, track_options, glossary, output, gloss_file, fps, avatar)
        return
    if text != text.encode(errors="replace").decode():
        raise click.UsageError("The text is not valid Unicode. Set your terminal to UTF-8.")
    request = parse(TextToVideo, text=text, glossary=glossary, **options)
    if gloss_json:
        glossed = pipelines.text_to_gloss(request)
        printing.write_or_print(output, glossed.model_dump_json().encode() + b"\n")
        printing.print_quality(glossed.quality)
    elif output:
        with progress_of_passes(*_PASSES) as show:
            written = write_translation(
                request, output, gloss_file, fps, gestural, avatar=avatar, on_progress=show
            )
        printing.print_written(output, written)
    else:
        printing.print_glosses(pipelines.text_to_gloss(request))
    if explain:
        printing.print_readings(text, analysed_as(file_language))


def _write_track(
    document: str,
    options: SubtitlesToVideo,
    glossary: dict[str, str],
    output: Path,
    gloss_file: str | None,
    fps: int,
    avatar: Path | None,
) -> None:
    with progress_of_passes(*_PASSES) as show:
        track = SubtitleTrack(document, options, glossary, show)
        if (kind := kind_of(output)) in MOTION_TYPES:
            write_whole(output, track.file(track.plan(), kind, fps, avatar))
        elif kind == "json":
            write_whole(output, track.plan().model_dump_json().encode())
        else:
            write_whole(output, videos.track_video(track, options))
    if gloss_file:
        write_gloss_file(track.report.timeline, output, gloss_file)
    printing.print_late(track.report)
    printing.print_summary(output, track.report)
