"""From a row as a person wrote it to the signs that were approved, and back."""

from functools import lru_cache

from signloom.shared.contracts.glosses import Gloss, Sentence
from signloom.shared.contracts.phrasebook import Row
from signloom.shared.languages import language_data
from signloom.shared.languages.schemas import Formats
from signloom.shared.signs.gloss_line.signs import GlossLines, text_lines
from signloom.shared.signs.gloss_line.syntax import format_line, parse_line, slot_of
from signloom.shared.signs.lexicon.lexicon import LexiconSign
from signloom.shared.signs.lexicon.numbers import number_parts
from signloom.shared.spoken.analysis.sentence import AnalysedSentence, negates
from signloom.shared.spoken.wording import is_negative_sign
from signloom.text2gloss.job import GlossingJob
from signloom.text2gloss.phrasebook.store import StoredRow
from signloom.text2gloss.phrasebook.template import (
    SLOT_TYPES,
    check_template,
    invalid_row,
    list_key,
    slots,
    with_example_values,
)

# The gateway glosses a long text in rounds, and holds back so many sentences at the end of each.
MOST_SENTENCES = 3


class Approval:
    def __init__(self, job: GlossingJob) -> None:
        self._job, self._lexicon = job, job.lexicon
        self._notation = GlossLines(job.lexicon, job.spoken)
        self._question_marks = language_data(job.spoken, Formats).question_marks

    def approve(self, row: Row, origin: str = "") -> StoredRow:
        """The row with every sign fixed to its entry. Raises `InvalidInputError` for a mistake."""
        text, list_name = " ".join(row.text.split()), list_key(row.list_name)
        check_template(text)
        if list_name and (slots(text) or list_name in SLOT_TYPES):
            raise invalid_row(f"A choice has no slot, and no list is named {', '.join(SLOT_TYPES)}.")
        lines = [parse_line(line) for line in text_lines(row.glosses)]
        analysed = self._analysed(text)
        if not lines or max(len(lines), len(analysed)) > MOST_SENTENCES:
            raise invalid_row(f"A row needs text and glosses for 1 to {MOST_SENTENCES} sentences.")
        sentences = [self._notation.resolve(line) for line in lines]
        if len(lines) == len(analysed):
            for line, sentence, source in zip(lines, sentences, analysed, strict=True):
                # A question needs its face, and people do not write the mark twice.
                if not line.has_ending and source.words[-1].text[0] in self._question_marks:
                    sentence.type = source.type
        glosses = [gloss for sentence in sentences for gloss in sentence.glosses]
        _check_slots(text, glosses)
        for gloss in glosses:
            self._check_signable(gloss)
        return StoredRow(
            text=text,
            glosses="\n".join(format_line(self._pinned(sentence), full_stop=True) for sentence in sentences),
            signs={
                gloss.entry: _digest(self._lexicon.by_id[gloss.entry]) for gloss in glosses if gloss.entry
            },
            list_name=list_name,
            approved_by=row.approved_by,
            approved_on=row.approved_on,
            origin=origin,
        )

    def sentences(self, row: StoredRow) -> list[Sentence]:
        """With slots unfilled. Raises `InvalidInputError` where a sign is no longer the one approved."""
        for entry, digest in row.signs.items():
            if (sign := self._lexicon.by_id.get(entry)) is None:
                raise invalid_row(f"Its sign {entry} has been removed.")
            if _digest(sign) != digest:
                raise invalid_row(f"Its sign {sign.entry.gloss} ({entry}) has changed since it was approved.")
        return [self._notation.resolve(parse_line(line)) for line in text_lines(row.glosses)]

    def short_glosses(self, row: StoredRow) -> str:
        """The shortest lines that `approve` reads as the same signs."""
        asks = any(mark in row.text for mark in self._question_marks)
        return "\n".join(
            self._notation.write(parse_line(line).sentence, asks) for line in text_lines(row.glosses)
        )

    def lost_negation(self, row: StoredRow) -> bool:
        """Whether the text negates and the signs do not seem to. Only a signer can tell: ANNULÉ may do."""
        if not any(negates(word) for sentence in self._analysed(row.text) for word in sentence.words):
            return False
        glosses = [gloss for line in text_lines(row.glosses) for gloss in parse_line(line).sentence.glosses]
        return not any(
            gloss.negation
            or "headshake" in gloss.non_manual
            or is_negative_sign(gloss.gloss, self._job.spoken)
            for gloss in glosses
        )

    def _analysed(self, text: str) -> list[AnalysedSentence]:
        return [self._job.analyse(words) for words in self._job.scanner.sentences(with_example_values(text))]

    def _pinned(self, sentence: Sentence) -> Sentence:
        """Without the notation that its entries and pointing signs bring, which may improve."""
        return self._notation.shortened(sentence, keep_entries=True)

    def _check_signable(self, gloss: Gloss) -> None:
        in_parts = gloss.step in ("fingerspelling", "number") and not gloss.entry
        if in_parts and not number_parts(gloss.gloss, self._lexicon, gloss.by_digit):
            raise invalid_row(f"The alphabet of '{self._lexicon.signed}' cannot spell {gloss.gloss}.")
        short = self._pinned(Sentence(glosses=[gloss])).glosses[0]
        if short.hamnosys or short.signwriting:
            from signloom.shared.signs.notation import synthesis  # slow to load, and seldom needed

            if short.hamnosys:
                synthesis.from_hamnosys(short.hamnosys)
            else:
                synthesis.from_signwriting(short.signwriting or "")


def _check_slots(text: str, glosses: list[Gloss]) -> None:
    declared = {slot.name for slot in slots(text)}
    used = set(filter(None, map(slot_of, glosses)))
    if unknown := used - declared:
        raise invalid_row(f"The glosses have {{{min(unknown)}}}, and the text has no such slot.")
    if unused := declared - used:
        raise invalid_row(f"The glosses lack {{{min(unused)}}}, so its value would not be signed.")


@lru_cache(maxsize=2**14)
def _digest(sign: LexiconSign) -> str:
    return sign.pack.digest(sign.position)
