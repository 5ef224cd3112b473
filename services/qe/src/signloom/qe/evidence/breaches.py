"""The negations and numbers that an alignment shows to be lost, added or swapped."""

from collections.abc import Iterator

from signloom.qe.evidence.alignment import Alignment
from signloom.qe.evidence.findings import Findings
from signloom.qe.evidence.meanings import MeaningUnit
from signloom.qe.inputs.signing import ShownSign

_FARTHEST_SWAP = 6  # numbers


def report_breaches(alignment: Alignment, findings: Findings, words_are_source: bool) -> None:
    only_written, only_signed = ("lost", "added") if words_are_source else ("added", "lost")
    for meaning in alignment.unsigned:
        if meaning.negation or meaning.number:
            kind = "negation" if meaning.negation else "number"
            findings.breach(f"{kind}-{only_written}", meaning.words(alignment.text), meaning.span)
    for sign in alignment.unworded:
        if alignment.negates(sign) or alignment.counts(sign):
            kind = "negation" if alignment.negates(sign) else "number"
            findings.breach(f"{kind}-{only_signed}", sign.gloss, None, sign)
    for meaning, sign in _swapped_numbers(alignment):
        findings.breach("numbers-swapped", meaning.words(alignment.text), meaning.span, sign)


def _swapped_numbers(alignment: Alignment) -> Iterator[tuple[MeaningUnit, ShownSign]]:
    """Signing may reorder phrases, but a number that moves takes its neighbours along."""
    if sum(meaning.number for meaning, _ in alignment.pairs) < 2:
        return
    places = {id(sign): place for place, sign in enumerate(alignment.signs)}
    written = sorted(
        (pair for pair in alignment.pairs if pair[0].span and id(pair[1]) in places),
        key=lambda pair: pair[0].span or (),
    )
    signed = sorted(written, key=lambda pair: places[id(pair[1])])
    in_text, in_signs = _neighbours(written), _neighbours(signed)
    numbers = [pair for pair in written if pair[0].number]
    for index, (one, sign) in enumerate(numbers):
        for other, other_sign in numbers[index + 1 : index + _FARTHEST_SWAP]:
            if (
                one.span != other.span
                and one.gloss != other.gloss
                and places[id(sign)] > places[id(other_sign)]
            ):
                a, b = id(one), id(other)
                kept = len(in_text[a] & in_signs[a]) + len(in_text[b] & in_signs[b])
                if len(in_text[a] & in_signs[b]) + len(in_text[b] & in_signs[a]) > kept:
                    yield one, sign
                    break


def _neighbours(pairs: list[tuple[MeaningUnit, ShownSign]]) -> dict[int, set[tuple[int, str]]]:
    """For each number, by its identity: the glosses up to two places away, with their distances."""
    return {
        id(meaning): {
            (step, pairs[place + step][0].gloss)
            for step in (-2, -1, 1, 2)
            if 0 <= place + step < len(pairs) and not pairs[place + step][0].number
        }
        for place, (meaning, _) in enumerate(pairs)
        if meaning.number
    }
