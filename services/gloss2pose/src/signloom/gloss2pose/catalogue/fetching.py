"""A dictionary of the catalogue, from its name to its signs."""

import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from importlib import import_module
from typing import Protocol, cast

from filelock import FileLock, Timeout

from signloom.gloss2pose.catalogue.downloads import Downloads
from signloom.gloss2pose.catalogue.fetch_job import FetchJob
from signloom.gloss2pose.importing.source_clip import OnSkip
from signloom.shared.core.errors import InvalidInputError, UnavailableError
from signloom.shared.core.settings import settings
from signloom.shared.signs.lexicon.pack import CompiledSign


class Publisher(Protocol):
    TERMS: str
    LANGUAGES: Sequence[str]

    def collect(self, job: FetchJob) -> Iterable[CompiledSign]: ...


def publisher(name: str) -> Publisher:
    return cast(Publisher, import_module(f"{__package__}.publishers.{name.replace('-', '_')}"))


def chosen_languages(name: str, signed: str | None) -> Sequence[str]:
    offered = publisher(name).LANGUAGES
    if signed and signed.lower() not in offered:
        message = f"{name} has no signs of '{signed}'. Use one of: {', '.join(offered)}."
        raise InvalidInputError("unknown-language", message)
    return [signed.lower()] if signed else offered


@contextmanager
def fetching(
    name: str, languages: Sequence[str], on_skip: OnSkip, *, jobs: int | None, videos: bool, keep: bool
) -> Iterator[Iterable[CompiledSign]]:
    """Yield a publisher's signs. Downloads stay in the cache until a run has stored all available ones."""
    folder = settings().cache / "downloads-1" / name
    folder.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(folder.with_suffix(".lock")).acquire(blocking=False)
    except Timeout:
        raise UnavailableError("download-running", f"Another command is fetching {name}.") from None
    with lock, closing(Downloads(folder)) as downloads:
        job = FetchJob(languages, downloads, on_skip, jobs, videos)
        yield publisher(name).collect(job)
        if not keep and not job.incomplete:
            shutil.rmtree(folder)
