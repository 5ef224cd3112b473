"""SignSuisse: a JSON sitemap for each language, and one archive of Holistic poses."""

import hashlib
import shutil
import tarfile
import zlib
from collections.abc import Iterator, Mapping
from pathlib import Path
from urllib.parse import urljoin

from pydantic import BaseModel, TypeAdapter

from signloom.gloss2pose.catalogue.fetch_job import (
    FetchJob,
    entry_of,
    headword_language,
    name_of,
    parse_headword,
)
from signloom.gloss2pose.importing.compiler import compile_clips
from signloom.gloss2pose.importing.source_clip import SourceClip
from signloom.shared.contracts.credit import Credit
from signloom.shared.core.atomic_files import replacing
from signloom.shared.signs.lexicon.entry import Entry
from signloom.shared.signs.lexicon.pack import CompiledSign

SITE = "https://signsuisse.sgb-fss.ch"
POSES = "https://datasets.sigma-sign-language.com/poses/holistic/signsuisse.tar"
LANGUAGES = ("sgg", "ssr", "slf")
TERMS = f"""\
SignSuisse is published by the Swiss Federation of the Deaf (SGB-FSS) at {SITE}.
It is free to consult, but Signloom knows of no open licence for it: read the terms there, and ask
SGB-FSS before you publish or sell anything made from it. The poses were extracted by the
sign-language-datasets project, and come as one large archive from {POSES}."""

MAX_ARCHIVE_BYTES = 128 * 2**30
MAX_POSE_BYTES = 32 * 2**20


class _SignSuisseEntry(BaseModel):
    uid: int | str
    name: str
    link: str = ""


def collect(job: FetchJob) -> Iterator[CompiledSign]:
    entries: dict[str, Entry] = {}
    for signed in job.languages:
        address = f"{SITE}/index.php?eID=sitemap&lang={headword_language(signed)}&format=json"
        entries |= _entries(job.downloads.read(address, _sitemap), signed, job)
    targets = {name: job.downloads.folder / name for name in entries}
    found = job.downloads.read(POSES, lambda archive: _extract(archive, targets), MAX_ARCHIVE_BYTES)
    clips = []
    for name, entry in entries.items():
        if name in found:
            clips.append(SourceClip(targets[name], entry, name_of(entry)))
        else:
            job.on_skip(name_of(entry), "The archive has no usable pose for it.")
    yield from compile_clips(clips, job.on_skip, job.jobs)


def _sitemap(path: Path) -> list[_SignSuisseEntry]:
    return TypeAdapter(list[_SignSuisseEntry]).validate_json(path.read_bytes())


def _entries(items: list[_SignSuisseEntry], signed: str, job: FetchJob) -> dict[str, Entry]:
    """The dictionary's entries, by the name of their pose in the archive. Nothing tells homonyms apart."""
    entries = {}
    for item in items:
        label = parse_headword(item.name)
        if not label.keywords:
            job.on_skip(str(item.uid), "It has no label.")
            continue
        page = urljoin(SITE, item.link) if item.link.startswith(("/", SITE)) else SITE
        credit = Credit("SignSuisse, SGB-FSS", "© SGB-FSS, no open licence", page)
        digest = hashlib.md5(f"signsuisse{item.uid}isolated".encode(), usedforsecurity=False).hexdigest()
        entries[f"ss{digest}.pose"] = entry_of(str(item.uid), signed, label, credit)
    return entries


def _extract(archive: Path, targets: Mapping[str, Path]) -> set[str]:
    """A member's path only picks one of `targets`, so nothing is written anywhere else."""
    found = set()
    try:
        with tarfile.open(archive) as members:
            for member in members:
                name = member.name.rpartition("/")[2]
                if name not in targets or not member.isreg() or member.size > MAX_POSE_BYTES:
                    continue
                if not targets[name].exists() and (source := members.extractfile(member)):
                    with replacing(targets[name]) as file:
                        shutil.copyfileobj(source, file)
                found.add(name)
    except (tarfile.TarError, EOFError, zlib.error) as error:
        raise ValueError(f"the archive is damaged ({error})") from None
    return found
