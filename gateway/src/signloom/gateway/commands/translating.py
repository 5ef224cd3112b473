"""The work of `signloom translate`: input to an output file, and what to tell the user about it."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import click

from signloom.gateway import pipelines
from signloom.gateway.commands.options import output_kind, validated
from signloom.gateway.commands.printing import (
    print_glosses,
    print_late,
    print_quality,
    print_summary,
    print_translation,
)
from signloom.gateway.messages import SubtitlesToVideo, TextToVideo, part
from signloom.gateway.pose_json import pose_json
from signloom.shared.contracts.video import MEDIA_TYPES
from signloom.shared.core.atomic_files import replacing
from signloom.shared.spoken.text_files import read_text

_OUTPUTS = [*MEDIA_TYPES, "pose", "json", "sigml"]


class Job:
    def __init__(
        self, options: dict[str, Any], glossary: Path | None, output: Path | None, gloss_json: bool
    ) -> None:
        self._output = output
        self._kind = output_kind(output, ["json"] if gloss_json else _OUTPUTS)
        if gloss_json:
            self._kind = "gloss-json"
        video_format = self._kind if self._kind in MEDIA_TYPES else None
        self._options = validated(SubtitlesToVideo, **options, format=video_format)
        self._glossary = {}
        if glossary:
            from signloom.shared.signs.glossary import read_glossary

            self._glossary = read_glossary(glossary)

    def translate_file(self, source: Path) -> None:
        if source.suffix.lower() in (".srt", ".vtt"):
            self._translate_subtitles(read_text(source))
        else:
            self.translate_text(read_text(source))

    def translate_text(self, text: str) -> None:
        if text != text.encode(errors="replace").decode():
            raise click.UsageError("The text is not valid Unicode. Set your terminal to UTF-8.")
        request = part(TextToVideo, self._options, text=text, glossary=self._glossary)
        if self._kind is None:
            print_glosses(pipelines.text_to_gloss(request))
        elif self._kind == "gloss-json":
            glossed = pipelines.text_to_gloss(request)
            self._write([glossed.model_dump_json().encode(), b"\n"])
            print_quality(glossed.quality)
        elif self._kind == "sigml":
            document, glossed = pipelines.text_to_sigml(request)
            self._write([document.encode()])
            click.echo(f"{self._output}: {glossed.coverage()}", err=True)
            print_quality(glossed.quality)
        else:
            translation = pipelines.text_to_pose(request)
            if self._kind == "pose":
                self._write([translation.pose])
            elif self._kind == "json":
                self._write(pose_json(translation))
            else:
                self._write(pipelines.translation_to_video(translation, request))
            print_translation(translation)
            print_summary(self._output, translation)

    def _translate_subtitles(self, document: str) -> None:
        from tqdm import tqdm

        from signloom.gateway.subtitles.track import SubtitleTrack

        if self._kind in (None, "gloss-json", "sigml"):
            raise click.UsageError("Subtitles become a track: give --output a video, .pose or .json file.")
        with tqdm(total=100, bar_format="{l_bar}{bar}| {elapsed}<{remaining}", delay=0.5, leave=False) as bar:
            track = SubtitleTrack(
                document, self._options, self._glossary, lambda done: bar.update(done * 100 - bar.n)
            )
            if self._kind == "pose":
                self._write(track.pose(track.plan()))
            elif self._kind == "json":
                self._write([track.plan().model_dump_json().encode()])
            else:
                if self._options.min_quality is not None:  # refuse before anything is drawn
                    track.plan()
                self._write(
                    pipelines.scenes_to_video(track.scenes(self._options.caption_kind()), self._options)
                )
        print_late(track.report)
        print_summary(self._output, track.report)

    def _write(self, chunks: Iterable[bytes]) -> None:
        with replacing(self._output) if self._output else click.open_file("-", "wb") as file:
            file.writelines(chunks)
