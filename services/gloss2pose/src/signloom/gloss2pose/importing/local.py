"""A file or folder of any kind that `lexicon add` takes, as signs."""

from collections.abc import Iterator
from pathlib import Path

from signloom.gloss2pose.importing.compiler import compile_clips
from signloom.gloss2pose.importing.index import Defaults, languages_of
from signloom.gloss2pose.importing.notation import is_notation, read_notation
from signloom.gloss2pose.importing.signwriting.dictionary import dictionary_signs
from signloom.gloss2pose.importing.signwriting.records import is_signwriting_file, is_spml, read_records
from signloom.gloss2pose.importing.source_clip import OnSkip
from signloom.gloss2pose.importing.sources import find_clips, lists_clips
from signloom.shared.core.errors import InvalidInputError
from signloom.shared.signs.lexicon.pack import CompiledSign


def local_signs(
    source: Path, defaults: Defaults, labels: Path | None, on_skip: OnSkip, jobs: int | None
) -> Iterator[CompiledSign]:
    if is_spml(source) or not lists_clips(source):
        if is_signwriting_file(source):
            return dictionary_signs(read_records(source, defaults.labels_language), defaults, on_skip)
        if is_notation(source):
            signed, spoken = languages_of(defaults.signed, defaults.spoken)
            return read_notation(
                source, signed=signed, spoken=spoken, credit=defaults.credit, on_skip=on_skip
            )
        if source.is_file():
            message = (
                f"{source.name} needs a header row with path, with gloss and hamnosys, or with terms and fsw."
            )
            raise InvalidInputError("invalid-table", message)
    return compile_clips(find_clips(source, defaults, labels, on_skip), on_skip, jobs)
