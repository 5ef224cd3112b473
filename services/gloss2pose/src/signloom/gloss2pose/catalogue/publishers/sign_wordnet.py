"""The Multilingual Sign Language Wordnet: signs linked to synsets, which a spoken wordnet puts in words."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from signloom.gloss2pose.catalogue.downloads import MAX_INDEX_BYTES
from signloom.gloss2pose.catalogue.fetch_job import FetchJob, entry_of, headword_language
from signloom.gloss2pose.importing.compiler import compile_clips
from signloom.gloss2pose.importing.glosses import read_gloss
from signloom.gloss2pose.importing.labels import Label
from signloom.shared.contracts.credit import Credit
from signloom.shared.core.extras import require_extra
from signloom.shared.signs.lexicon.entry import Entry
from signloom.shared.signs.lexicon.pack import CompiledSign
from signloom.shared.spoken.folding import lookup_key
from signloom.shared.spoken.tables import Row, read_table

SITE = "https://www.sign-lang.uni-hamburg.de/easier/sign-wordnet"
WORDS = "https://raw.githubusercontent.com/nltk/nltk_data/gh-pages/packages/corpora/extended_omw.zip"
_CODES = {"bsl": "bfi", "dgs": "gsg", "dsgs": "sgg", "gsl": "gss", "lsf": "fsl", "ngt": "dse"}
LANGUAGES = tuple(_CODES.values())
TERMS = f"""\
The Multilingual Sign Language Wordnet is published by the EASIER project. Its links between signs and
meanings are under CC BY-NC-SA 4.0, which forbids commercial use. That licence does not cover the videos,
which come from the dictionaries listed at {SITE}/credit.html: read the terms of each one that you use.
The words come from Wiktionary, through the Extended Open Multilingual Wordnet."""

_LICENCE = "links CC BY-NC-SA 4.0; video under its dictionary's terms"
_WORD_FILES = {"de": "deu", "el": "ell", "en": "eng", "fr": "fra", "nl": "nld"}
_PARTS_OF_SPEECH = {"n": "NOUN", "v": "VERB", "a": "ADJ", "r": "ADV"}


class _SynsetWords:
    """A spoken language's words by synset, and the reverse."""

    def __init__(self, pairs: Sequence[tuple[str, str]]) -> None:
        self.of: defaultdict[str, list[str]] = defaultdict(list)
        self.meanings: defaultdict[str, set[str]] = defaultdict(set)
        for synset, word in pairs:
            self.of[synset].append(word)
            self.meanings[lookup_key(word)].add(synset)

    def translating(self, synsets: set[str], names: set[str]) -> tuple[str, ...]:
        """The words that the sign is named after, then those that can mean nothing else.

        Any other word of a synset has further meanings, for which this would be the wrong sign.
        """
        words = dict.fromkeys(word for synset in sorted(synsets) for word in self.of[synset])
        named = [word for word in words if lookup_key(word) in names]
        sure = [word for word in words if self.meanings[lookup_key(word)] <= synsets]
        return tuple(dict.fromkeys(named + sure))


def collect(job: FetchJob) -> Iterator[CompiledSign]:
    require_extra("sign2text", "mediapipe")

    def table(name: str, *columns: str) -> list[Row]:
        return job.downloads.read(f"{SITE}/static/csv/{name}.csv", lambda path: read_table(path, columns))

    signs = table("sign_data", "sign_id_wordnet", "language", "gloss", "video")
    links = _surest(table("synset_links_accepted", "sign_id", "synset_id", "confidence"))
    custom = table("custom_synsets", "synset_id", "words_english")
    videos = []
    for signed in job.languages:
        rows = [row for row in signs if _CODES.get(code := row["language"].lower(), code) == signed]
        if rows := [row for row in rows if row["video"]]:
            videos += _videos(rows, signed, links, _words(job, headword_language(signed), custom), job)
    yield from compile_clips(job.clips(videos), job.on_skip, job.jobs)


def _surest(links: Sequence[Row]) -> defaultdict[str, set[str]]:
    """Each sign's synsets, from the links of the highest confidence that the table gives."""
    levels = [_confidence(link["confidence"]) for link in links]
    highest = max(levels, default=0)
    synsets = defaultdict(set)
    for link, level in zip(links, levels, strict=True):
        if level == highest > 0:
            synsets[link["sign_id"]].add(_synset(link["synset_id"]))
    return synsets


def _confidence(text: str) -> float:
    return float(text) if re.fullmatch(r"\d+(\.\d+)?", text) else float("manual" in text.lower())


def _synset(text: str) -> str:
    """As the word lists write it, where satellite adjectives count as adjectives."""
    return re.sub(r"-s$", "-a", text.removeprefix("omw."))


def _words(job: FetchJob, spoken: str, custom: Sequence[Row]) -> _SynsetWords:
    pairs = job.downloads.read(WORDS, lambda path: _lemmas(path, _WORD_FILES[spoken]))
    if spoken == "en":
        pairs += [(row["synset_id"], word) for row in custom for word in row["words_english"].split(",")]
    return _SynsetWords(
        [(_synset(synset), word.replace("_", " ").strip()) for synset, word in pairs if word.strip()]
    )


def _lemmas(path: Path, language: str) -> list[tuple[str, str]]:
    try:
        with ZipFile(path) as archive, archive.open(f"extended_omw/wikt/wn-wikt-{language}.tab") as file:
            text = file.read(MAX_INDEX_BYTES + 1)
    except (BadZipFile, KeyError) as error:
        raise ValueError(str(error)) from None
    if len(text) > MAX_INDEX_BYTES:
        raise ValueError("its word list is too large.")
    rows = (line.split("\t") for line in text.decode().splitlines())
    return [(row[0], row[2]) for row in rows if len(row) == 3 and row[1].endswith("lemma")]


def _videos(
    rows: Sequence[Row], signed: str, links: Mapping[str, set[str]], words: _SynsetWords, job: FetchJob
) -> list[tuple[Entry, str]]:
    found = []
    claims: defaultdict[str, list[set[str]]] = defaultdict(list)  # the meanings of a word, sign by sign
    for row in rows:
        synsets = links[row["sign_id_wordnet"]]
        names = {lookup_key(word) for word in read_gloss(row["gloss"], headword_language(signed)).keywords}
        if not (keywords := words.translating(synsets, names)):
            job.on_skip(f"{row['gloss']} ({row['sign_id_wordnet']})", "No word is sure to translate it.")
            continue
        meanings = {key: words.meanings[key] & synsets for key in map(lookup_key, keywords)}
        for key, meant in meanings.items():
            claims[key].append(meant)
        found.append((row, keywords, meanings))
    videos = []
    for row, keywords, meanings in found:
        meant = set().union(*meanings.values())
        # Two signs for one word with no meaning in common are homonyms, and must not pass for variants.
        homonym = any(own.isdisjoint(other) for key, own in meanings.items() for other in claims[key])
        label = Label(keywords, " ".join(sorted(meant)) if homonym else None)
        page = re.search(r"https?://[^\s,;'\"\]]+", row["links"])
        credit = Credit("Multilingual Sign Language Wordnet", _LICENCE, page[0] if page else SITE)
        kinds = {_PARTS_OF_SPEECH.get(synset.rpartition("-")[2]) for synset in meant}
        entry = entry_of(row["sign_id_wordnet"], signed, label, credit)
        videos.append((replace(entry, part_of_speech=kinds.pop() if len(kinds) == 1 else None), row["video"]))
    return videos
