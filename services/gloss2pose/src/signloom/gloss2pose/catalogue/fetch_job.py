"""What a publisher's module is asked for, and the steps that they all share."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from signloom.gloss2pose.catalogue.downloads import Downloads
from signloom.gloss2pose.importing.labels import Label, parse_label, slug
from signloom.gloss2pose.importing.source_clip import UNNUMBERED, OnSkip, SourceClip
from signloom.shared.contracts.credit import Credit
from signloom.shared.core.errors import InvalidInputError, UnavailableError
from signloom.shared.core.progress import progress
from signloom.shared.languages import spoken_around
from signloom.shared.signs.lexicon.entry import Entry, gloss_of

_MAX_FAILURES_IN_A_ROW = 5

T = TypeVar("T")


@dataclass
class FetchJob:
    languages: Sequence[str]
    downloads: Downloads
    on_skip: OnSkip
    jobs: int | None = None
    videos: bool = False  # prefer recordings where there is notation too
    incomplete: bool = False  # something was left out that a later run may get

    def fetch_each(
        self, title: str, items: Sequence[T], name: Callable[[T], str], address: Callable[[T], str]
    ) -> Iterator[tuple[T, Path]]:
        """A file that fails is skipped, but a publisher that keeps failing is left alone."""
        failures = 0
        for item in progress(items, title, unit="file"):
            try:
                path = self.downloads.file(address(item))
            except InvalidInputError as error:
                self.on_skip(name(item), error.message)
            except UnavailableError as error:
                if (failures := failures + 1) == min(_MAX_FAILURES_IN_A_ROW, len(items)):
                    raise
                self.incomplete = True
                self.on_skip(name(item), error.message)
            else:
                failures = 0
                yield item, path

    def clips(self, videos: Sequence[tuple[Entry, str]]) -> list[SourceClip]:
        """Download each entry's video."""
        fetched = self.fetch_each("Videos", videos, lambda video: name_of(video[0]), lambda video: video[1])
        return [SourceClip(path, entry, name_of(entry)) for (entry, _), path in fetched]


def name_of(entry: Entry) -> str:
    return f"{entry.gloss} ({entry.id})"


def headword_language(signed: str) -> str:
    return str(spoken_around(signed))  # a publisher offers only languages that we know


def parse_headword(text: str) -> Label:
    """A label whose commas are punctuation: "Nein, danke" is no sign for "danke"."""
    return parse_label(re.sub(r"[,;]\s", " ", text.lower() if text.isupper() else text))


def entry_of(identifier: str, signed: str, label: Label, credit: Credit) -> Entry:
    """`label` has a keyword. The id is the publisher's, so it outlives a corrected label."""
    return Entry(
        id=slug(identifier),
        gloss=gloss_of(label.keywords[0]),
        signed=signed,
        keywords={headword_language(signed): label.keywords},
        credit=credit,
        sense=label.sense,
        variant=UNNUMBERED,
    )
