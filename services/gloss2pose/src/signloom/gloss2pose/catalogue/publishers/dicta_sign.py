"""Dicta-Sign: a page for each of about 1,000 concepts, with a video and HamNoSys in four languages."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import urljoin

from signloom.gloss2pose.catalogue.fetch_job import FetchJob, entry_of, name_of
from signloom.gloss2pose.importing.compiler import compile_clips, numbered
from signloom.gloss2pose.importing.labels import parse_label
from signloom.shared.contracts.credit import Credit
from signloom.shared.core.errors import InvalidInputError
from signloom.shared.core.extras import require_extra
from signloom.shared.signs.lexicon.entry import Entry
from signloom.shared.signs.lexicon.notated import notated_sign
from signloom.shared.signs.lexicon.pack import CompiledSign
from signloom.shared.signs.notation.synthesis import from_hamnosys

SITE = "https://www.sign-lang.uni-hamburg.de/dicta-sign/portal"
_CODES = {"BSL": "bfi", "DGS": "gsg", "LSF": "fsl", "GSL": "gss"}
LANGUAGES = tuple(_CODES.values())
TERMS = f"""\
The Dicta-Sign lexicon is published by the University of Hamburg for the Dicta-Sign project, at
{SITE}/. Others report its licence as CC BY-NC-SA 3.0, which forbids
commercial use, and one that it forbids derivatives, as synthesised signing is. We could not check this
with the publisher: read the terms there, and ask before you publish anything made from it."""

_NO_VIDEO = "na.webm"


@dataclass
class _Sign:
    label: str = ""
    language: str = ""
    hamnosys: str = ""
    video: str = ""


class _ConceptPage(HTMLParser):
    """Each title starts a sign, so a part that one language lacks is never taken from the next."""

    _FIELDS = {"title-c": "label", "title-l1": "language", "hns": "hamnosys"}

    def __init__(self, text: str) -> None:
        super().__init__()
        self.signs: list[_Sign] = []
        self._field: str | None = None
        self.feed(text)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._field = next((self._FIELDS[value] for _, value in attrs if value in self._FIELDS), None)
        if self._field == "label":
            self.signs.append(_Sign())
        if self.signs and tag == "source" and (dict(attrs).get("type") or "").startswith("video/webm"):
            self.signs[-1].video = self.signs[-1].video or dict(attrs).get("src") or ""

    def handle_data(self, data: str) -> None:
        if self._field and self.signs and not getattr(self.signs[-1], self._field):
            setattr(self.signs[-1], self._field, data.strip())

    def handle_endtag(self, tag: str) -> None:
        self._field = None


def collect(job: FetchJob) -> Iterator[CompiledSign]:
    if job.videos:
        require_extra("sign2text", "mediapipe")
    signs = list(_signs(job))
    videos = [(entry, video) for entry, video in signs if job.videos and video]
    filmed = set()
    for entry, motion in compile_clips(job.clips(videos), job.on_skip, job.jobs):
        filmed.add(entry.id)
        yield entry, motion
    yield from numbered(_synthesised([entry for entry, _ in signs if entry.id not in filmed], job))


def _signs(job: FetchJob) -> Iterator[tuple[Entry, str | None]]:
    concepts = job.downloads.read(f"{SITE}/concepts/concepts_eng.html", _concepts)
    for concept, path in job.fetch_each("Concepts", concepts, "concept {}".format, _address):
        found = _ConceptPage(path.read_text("utf-8", "replace")).signs
        by_language = {_CODES[code]: sign for sign in found if (code := sign.language[:3]) in _CODES}
        if not by_language:
            path.unlink()
            job.on_skip(f"concept {concept}", "Its page is not in the format that Signloom knows.")
        credit = Credit("Dicta-Sign, University of Hamburg", "non-commercial, as reported", _address(concept))
        for signed, sign in by_language.items():
            if signed in job.languages and (label := parse_label(sign.label)).keywords:
                entry = entry_of(f"{signed} {concept}", signed, label, credit)
                filmed = sign.video.startswith(".") and not sign.video.endswith(_NO_VIDEO)
                video = urljoin(_address(concept), sign.video) if filmed else None
                yield replace(entry, hamnosys=sign.hamnosys or None), video


def _concepts(path: Path) -> list[str]:
    if found := re.findall(r'href="cs/cs_(\d{1,6})\.html"', path.read_text("utf-8", "replace")):
        return list(dict.fromkeys(found))
    raise ValueError("it lists no concept.")


def _address(concept: str) -> str:
    return f"{SITE}/concepts/cs/cs_{concept}.html"


def _synthesised(entries: list[Entry], job: FetchJob) -> Iterator[CompiledSign]:
    for entry in entries:
        if not entry.hamnosys:
            job.on_skip(name_of(entry), "It has no HamNoSys.")
            continue
        try:
            sign = from_hamnosys(entry.hamnosys)
        except InvalidInputError as error:
            job.on_skip(name_of(entry), error.message)
        else:
            yield notated_sign(sign, entry)
