"""Takes a text's sentences from their analysis to units that show their grammar."""

from collections.abc import Callable
from functools import partial

from signloom.shared.spoken.analysis.sentence import AnalysedSentence
from signloom.text2gloss.grammar import small_words, word_order
from signloom.text2gloss.grammar.clauses import tensed_clauses
from signloom.text2gloss.grammar.draft import SentenceDraft
from signloom.text2gloss.grammar.reference import Reference
from signloom.text2gloss.grammar.signs import GrammarSigns
from signloom.text2gloss.grammar.tags import grammar_tagger
from signloom.text2gloss.grammar.time import TimeFrame
from signloom.text2gloss.lookup.sentences import SentenceLookup
from signloom.text2gloss.lookup.units import Unit


class TextGrammar:
    """A later sentence may add pointing to an earlier one, so no draft is final until the text ends."""

    def __init__(self, text: str, lookup: SentenceLookup) -> None:
        self._text, self._lookup = text, lookup
        self._signs = GrammarSigns(lookup)
        self._reference, self._time = Reference(self._signs), TimeFrame(self._signs)

    def draft(
        self, sentence: AnalysedSentence, order: Callable[[list[Unit]], list[Unit]] | None = None
    ) -> SentenceDraft:
        """`order` is a glosser's own. Without one, the text's order changes only to keep who does what."""
        signs, spoken = self._signs, self._lookup.spoken
        tags = grammar_tagger(spoken).tags(sentence)
        draft = SentenceDraft(sentence, tags, tensed_clauses(sentence.words, tags))
        small_words.leave_out(draft)
        passives = [] if order else word_order.read_as_active(draft, signs, spoken)
        draft.units = self._lookup.resolve(sentence, partial(small_words.is_set_phrase, draft))
        self._reference.sign(draft, passives)
        if order:
            draft.units = order(draft.units)
        else:
            for clause in draft.clauses:
                if passive := next((one for one in passives if one.clause is clause), None):
                    word_order.turn_round(draft, passive, signs, spoken)
                else:
                    word_order.put_subject_first(draft, clause)
        small_words.spare_spelling(draft, signs, self._text)
        self._time.sign(draft)
        return draft
