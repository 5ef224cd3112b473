"""A request, checked and with everything that a glosser needs for it."""

from collections.abc import Iterable
from dataclasses import dataclass

from signloom.shared.contracts.glosses import Gloss, Glosser, Omission, Sentence, TextRequest
from signloom.shared.core.errors import InvalidInputError, TooLargeError
from signloom.shared.core.settings import settings
from signloom.shared.languages import require_spoken, sign_language_data, spoken_around
from signloom.shared.languages.schemas import SignOrder
from signloom.shared.signs.lexicon.lexicon import Lexicon
from signloom.shared.signs.lexicon.numbers import has_letters, number_parts
from signloom.shared.signs.library.installed import library
from signloom.shared.spoken.analysis.analyser import analyser
from signloom.shared.spoken.analysis.sentence import negates
from signloom.shared.spoken.scanning.scanner import scanner
from signloom.text2gloss.grammar.draft import SentenceDraft
from signloom.text2gloss.grammar.text_grammar import TextGrammar
from signloom.text2gloss.lookup.glossary import glossaries
from signloom.text2gloss.lookup.index import index_of
from signloom.text2gloss.lookup.sentences import SentenceLookup
from signloom.text2gloss.lookup.units import omissions


@dataclass(frozen=True, slots=True)
class Glossed:
    sentence: Sentence
    omitted: list[Omission]


class GlossingJob:
    def __init__(self, request: TextRequest) -> None:
        self.text, self.spoken, self.signed = request.text, request.spoken, request.signed
        require_spoken(self.spoken)
        _require_text(self.text)
        self.lexicon = lexicon = library().lexicon(self.signed)
        _require_pair(self.spoken, lexicon)
        self.scanner = reader = scanner(self.spoken, sign_language_data(self.signed, SignOrder).locale)
        self.sentences = reader.sentences(self.text)
        if not any(word.kind not in ("punctuation", "symbol") for words in self.sentences for word in words):
            if not request.allow_empty:
                raise InvalidInputError("empty-text", "The text has no word. Send a sentence to translate.")
            self.sentences = []
        index = index_of(lexicon, reader, self.spoken)
        self.analyse = analyser(self.spoken).analyse
        self.lookup = SentenceLookup(lexicon, index, glossaries(request.glossary, reader), self.spoken)
        self.grammar = TextGrammar(self.text, self.lookup)

    def finished(self, draft: SentenceDraft, glosser: Glosser, fallback: str | None = None) -> Glossed:
        """Once every sentence has its draft."""
        glosses = [gloss for unit in draft.units for gloss in unit.glosses]
        analysed = draft.analysed
        sentence = Sentence(
            span=analysed.span,
            type=analysed.type,
            glosses=glosses,
            time=draft.time,
            glosser=glosser,
            fallback=fallback,
        )
        lost = [
            Omission(text=self.text[slice(*word.span)], span=word.span, reason="lost", feature=feature)
            for word, feature in draft.lost
        ]
        if any(word.kind == "symbol" and negates(word) for word in draft.words) and not any(
            unit.from_glossary and unit.glosses[0].negation for unit in draft.units
        ):
            # Nothing tells what the ❌ denies, and without it the sentence says the opposite.
            sentence.glosses = []
            return Glossed(sentence, omissions(self.text, draft.words, [], lost=True))
        self.mark_spelled_numbers(glosses)
        return Glossed(sentence, [*omissions(self.text, draft.words, draft.units), *lost])

    def mark_spelled_numbers(self, glosses: Iterable[Gloss]) -> None:
        """A number counts as spelled where one of its parts has no sign."""
        for gloss in glosses:
            if gloss.step == "number" and has_letters(
                number_parts(gloss.gloss, self.lexicon, gloss.by_digit) or ()
            ):
                gloss.step = "fingerspelling"


def _require_text(text: str) -> None:
    limit = settings().max_text_characters
    if len(text) > limit:
        message = f"The text has {len(text):,} characters and the limit is {limit:,}. Send it in parts."
        raise TooLargeError("text-too-long", message)
    try:
        text.encode()
    except UnicodeEncodeError:
        raise InvalidInputError("invalid-text", "The text is not valid Unicode. Send it as UTF-8.") from None


def _require_pair(spoken: str, lexicon: Lexicon) -> None:
    """Spelling out a foreign language word by word would only look like a translation."""
    served = sorted(filter(None, {*lexicon.spoken_languages, spoken_around(lexicon.signed)}))
    if spoken not in served:
        advice = f"Send text in {' or '.join(served)}, or add" if served else "Add"
        raise InvalidInputError(
            "unsupported-pair",
            f"No sign of '{lexicon.signed}' has keywords in '{spoken}'. "
            f"{advice} a lexicon that has them with: signloom lexicon add",
        )
