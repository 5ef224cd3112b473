"""Answers about the installed languages, lexicons and signs."""

import re
from functools import lru_cache

from signloom.shared.contracts.inventory import (
    FoundSign,
    FoundSigns,
    Languages,
    Lexicons,
    LexiconSummary,
    Nothing,
    SignLanguage,
    SignSearch,
    SpokenLanguage,
)
from signloom.shared.languages import codes, language_with, languages, spoken_around
from signloom.shared.languages.schemas import ManualAlphabet, NumberSigns
from signloom.shared.signs.lexicon.lexicon import Lexicon, LexiconSign
from signloom.shared.signs.library.installed import library
from signloom.shared.spoken.accents import without_accents
from signloom.shared.spoken.folding import lookup_key

_JOINERS = re.compile(r"[ '-]")


def can_sign(lexicon: Lexicon) -> bool:
    return bool(lexicon.by_id or language_with(lexicon.signed, ManualAlphabet))


def list_languages(_: Nothing) -> Languages:
    installed = library()
    return Languages(
        spoken=[SpokenLanguage(code=code, name=languages()[code].name) for code in codes("spoken")],
        signed=[_describe(installed.lexicon(code)) for code in installed.signed_codes()],
    )


def list_lexicons(_: Nothing) -> Lexicons:
    installed = library()
    summaries = [
        LexiconSummary(
            name=pack.name,
            shipped=pack not in installed.imported,
            signs=len(pack.entries),
            signed=sorted({entry.signed for entry in pack.entries}),
            spoken=sorted({spoken for entry in pack.entries for spoken in entry.keywords}),
            credits=list(dict.fromkeys(entry.credit for entry in pack.entries)),
        )
        for pack in installed.packs()
    ]
    return Lexicons(lexicons=summaries)


def search_signs(search: SignSearch) -> FoundSigns:
    """Whole matches first, then those that start with the query, then the rest."""
    query = _plain(search.q)
    matches = [
        (names, sign) for names, sign in _searchable(library().lexicon(search.signed)) if query in names
    ]
    matches.sort(key=lambda match: (f"\n{query}\n" not in match[0], f"\n{query}" not in match[0]))
    page = matches[search.offset : search.offset + search.limit]
    return FoundSigns(total=len(matches), signs=[_found(sign) for _, sign in page])


def _describe(lexicon: Lexicon) -> SignLanguage:
    code = lexicon.signed
    known = languages().get(code)
    own = [sign.entry.via for sign in lexicon.signs if sign.entry.signed == code]
    spoken = dict.fromkeys([spoken_around(code), *lexicon.spoken_languages])
    return SignLanguage(
        code=code,
        name=known.name if known else code,
        spoken=[language for language in spoken if language in codes("spoken")] if can_sign(lexicon) else [],
        signs=len(own),
        recorded=own.count("recording"),
        notated=own.count("notation"),
        fallback=known.fallback if known else None,
        borrowed_signs=len(lexicon.signs) - len(own),
        fingerspelling=bool(language_with(code, ManualAlphabet)),
        numbers=bool(language_with(code, NumberSigns)),
    )


@lru_cache(maxsize=16)
def _searchable(lexicon: Lexicon) -> list[tuple[str, LexiconSign]]:
    """Each sign with its names between line breaks, in alphabetical order."""

    def names(sign: LexiconSign) -> str:
        keywords = (word for words in sign.entry.keywords.values() for word in words)
        return "".join(f"\n{_plain(name)}" for name in (sign.entry.gloss, *keywords)) + "\n"

    return sorted(((names(sign), sign) for sign in lexicon.signs), key=lambda pair: pair[0])


def _plain(text: str) -> str:
    """Without accents, or the spaces, hyphens and apostrophes which people often type differently."""
    return _JOINERS.sub("", without_accents(lookup_key(text))) or text


def _found(sign: LexiconSign) -> FoundSign:
    entry = sign.entry
    return FoundSign(
        entry=sign.id,
        gloss=entry.gloss,
        language=entry.signed,
        keywords=entry.keywords,
        sense=entry.sense,
        via=entry.via,
        hamnosys=entry.hamnosys,
        quality=entry.quality,
        credit=entry.credit,
    )
