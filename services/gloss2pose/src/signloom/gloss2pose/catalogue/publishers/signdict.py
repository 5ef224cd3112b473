"""SignDict: a GraphQL index of DGS videos, each with its own licence."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlencode

from pydantic import BaseModel, Field

from signloom.gloss2pose.catalogue.fetch_job import FetchJob, entry_of, parse_headword
from signloom.gloss2pose.importing.compiler import compile_clips
from signloom.shared.contracts.credit import Credit
from signloom.shared.core.extras import require_extra
from signloom.shared.signs.lexicon.entry import Entry
from signloom.shared.signs.lexicon.pack import CompiledSign

SITE = "https://signdict.org"
LANGUAGES = ("gsg",)
TERMS = f"""\
SignDict is an open dictionary of German Sign Language at {SITE}.
Each video has its own author and Creative Commons licence, which may forbid commercial use. You must
keep to it, and show the credit that Signloom returns with each translation. Videos that have no licence,
or one that forbids derivatives, are left out. Downloads cost the publisher money: fetch them once."""

_FIELDS = (
    "id text description type language { iso6393 } currentVideo { videoUrl license copyright user { name } }"
)
_CREATIVE_COMMONS = re.compile(r"(by(?:-nc|-nd|-sa)*)/(\d\.\d)(?:/([a-z]{2}))?/?")


class _User(BaseModel):
    name: str | None = None


class _Video(BaseModel):
    address: str | None = Field(alias="videoUrl")
    license: str | None
    copyright: str | None = None
    user: _User | None = None


class _Language(BaseModel):
    iso6393: str


class _SignDictEntry(BaseModel):
    id: int
    text: str
    description: str | None = None
    type: str
    language: _Language
    video: _Video | None = Field(alias="currentVideo")  # the published video that users rate best


class _Data(BaseModel):
    search: list[_SignDictEntry]


class _Answer(BaseModel):
    data: _Data


def collect(job: FetchJob) -> Iterator[CompiledSign]:
    require_extra("sign2text", "mediapipe")
    videos: list[tuple[Entry, str]] = []
    for item in _index(job):
        label, video = parse_headword(item.text), item.video
        # An "example" is a sentence that shows a word in use; an entry with no video is a wish.
        if item.type == "example" or item.language.iso6393 not in job.languages:
            continue
        if not (video and video.address and label.keywords):
            continue
        licence = _licence(video.license or "")
        if not licence or re.search(r"\bnd\b", licence, re.IGNORECASE):
            reason = f"Its licence ({licence}) forbids derivatives." if licence else "It has no licence."
            job.on_skip(item.text, reason)
            continue
        author = video.copyright or (video.user and video.user.name)
        credit = Credit(f"{author}, SignDict" if author else "SignDict", licence, f"{SITE}/entry/{item.id}")
        label = replace(label, sense=label.sense or (item.description or "").strip() or None)
        videos.append((entry_of(str(item.id), item.language.iso6393, label, credit), video.address))
    yield from compile_clips(job.clips(videos), job.on_skip, job.jobs)


def _index(job: FetchJob) -> list[_SignDictEntry]:
    """A search for no word lists every entry at once. The pages of `index` are unsorted, and lose some."""
    query = urlencode({"query": f"{{ search {{ {_FIELDS} }} }}"})
    return job.downloads.read(f"{SITE}/graphql-api?{query}", _items)


def _items(path: Path) -> list[_SignDictEntry]:
    return _Answer.model_validate_json(path.read_bytes()).data.search


def _licence(text: str) -> str:
    """SignDict gives the end of the licence's address: "by-nc-sa/3.0/de" is CC BY-NC-SA 3.0 DE."""
    found = _CREATIVE_COMMONS.fullmatch(text.strip().lower())
    return " ".join(["CC", *filter(None, found.groups())]).upper() if found else text.strip()
