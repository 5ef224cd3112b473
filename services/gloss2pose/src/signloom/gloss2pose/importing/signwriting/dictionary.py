"""A dictionary's entries as the signs of a lexicon."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from signloom.gloss2pose.importing.index import Defaults, languages_of
from signloom.gloss2pose.importing.labels import slug
from signloom.gloss2pose.importing.signwriting.puddles import PUDDLES
from signloom.gloss2pose.importing.signwriting.ranking import correct, ranked, read_choices
from signloom.gloss2pose.importing.signwriting.records import Record
from signloom.gloss2pose.importing.signwriting.variants import Variant, read_variants
from signloom.gloss2pose.importing.source_clip import OnSkip
from signloom.shared.contracts.credit import Credit
from signloom.shared.core.errors import InvalidInputError
from signloom.shared.signs.lexicon.entry import WRITING_ONLY, Entry, gloss_of
from signloom.shared.signs.lexicon.notated import notated_entry
from signloom.shared.signs.notation.hamnosys import read_hamnosys
from signloom.shared.signs.notation.model import Sign
from signloom.shared.signs.notation.writing.hamnosys import write_hamnosys

# After the DSGS signs in HamNoSys, which says outright what must be inferred from SignWriting.
_FIRST_PRIORITY = 10


def dictionary_signs(
    records: Sequence[Record], defaults: Defaults, on_skip: OnSkip
) -> Iterator[tuple[Entry, Sign]]:
    by_languages = defaultdict(list)
    for record in records:
        signed = record.signed or defaults.signed
        puddle = PUDDLES.get((signed or "").lower())
        spoken = record.spoken or defaults.spoken or (puddle.spoken if puddle else None)
        by_languages[languages_of(signed, spoken)].append(record)
    ids: Counter[str] = Counter()  # languages may share a word and its sign
    for (signed, spoken), own in by_languages.items():
        for entry, sign in ranked_signs(
            read_variants(own, signed, spoken, on_skip), signed, spoken, defaults.credit
        ):
            ids[entry.id] += 1
            yield entry if ids[entry.id] == 1 else replace(entry, id=f"{entry.id}-{ids[entry.id]}"), sign


def ranked_signs(
    variants: Sequence[Variant], signed: str, spoken: str, credit: Credit
) -> Iterator[tuple[Entry, Sign]]:
    corrections = read_choices(signed, "corrections")
    correct(variants, corrections)
    places: dict[Variant, dict[str, int]] = defaultdict(dict)
    for word, rivals in ranked(variants, read_choices(signed, "signers") + corrections).items():
        for place, variant in enumerate(rivals):
            places[variant][word] = place
    for variant in variants:
        if variant.terms:
            yield _entry(variant, places[variant], signed, spoken, credit), variant.reading.sign


def _entry(variant: Variant, places: Mapping[str, int], signed: str, spoken: str, credit: Credit) -> Entry:
    """It is named after the word for which it ranks highest."""
    terms, reading = variant.terms, variant.reading
    named = min(terms, key=lambda term: (term.word.startswith(WRITING_ONLY), places[term.key]))
    parts_of_speech = {term.part_of_speech for term in terms}
    entry = Entry(
        id=f"{slug(named.word)}-{variant.key}",
        gloss=gloss_of(named.word),
        signed=signed,
        keywords={spoken: tuple({term.key: term.word for term in (named, *terms)}.values())},
        credit=credit,
        sense=named.sense if all(term.sense for term in terms) else None,
        part_of_speech=named.part_of_speech if len(parts_of_speech) == 1 else None,
        variant=places[named.key] + 1,
        priority=_FIRST_PRIORITY + places[named.key],
        hamnosys=_hamnosys(reading.sign),
        signwriting=reading.fsw,
        word_priorities={word: _FIRST_PRIORITY + place for word, place in places.items()},
    )
    entry = notated_entry(entry, tuple(dict.fromkeys(reading.sign.unrealised)))
    return replace(entry, quality=round(min(entry.quality, reading.confidence), 2))


def _hamnosys(sign: Sign) -> str | None:
    """None where it would not be valid, as when it is too long: avatars then get the word spelled."""
    try:
        read_hamnosys(hamnosys := write_hamnosys(sign))
    except InvalidInputError:
        return None
    return hamnosys
