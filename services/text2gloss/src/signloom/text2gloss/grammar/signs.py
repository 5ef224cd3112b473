"""The signs that grammar calls for: pointing, and a lexicon's signs for time, mood and "someone"."""

from collections.abc import Iterable

from signloom.shared.contracts.glosses import Gloss, Place, Time
from signloom.shared.languages import language_data, sign_language_data
from signloom.shared.languages.schemas import SigningSpace, SpokenGrammar
from signloom.shared.signs.pointing import pointing_gloss, pointing_signs, time_line_gloss
from signloom.text2gloss.lookup.sentences import SentenceLookup
from signloom.text2gloss.lookup.units import make_gloss, signed


class GrammarSigns:
    def __init__(self, lookup: SentenceLookup) -> None:
        self._lexicon = lookup.lexicon
        self.keywords = lookup.index.keywords
        self.grammar = language_data(lookup.spoken, SpokenGrammar)
        self.space = sign_language_data(lookup.lexicon.signed, SigningSpace)
        self._pointing = pointing_signs(lookup.lexicon.signed)

    def first_of(self, keywords: Iterable[str]) -> Gloss | None:
        """The lexicon's sign for the first keyword that has one, in no special sense."""
        for keyword in keywords:
            for sign in self.keywords.get(keyword.replace("_", " "), ()):
                if not sign.entry.sense:
                    return make_gloss(signed("related", sign), None, (), negation=False)
        return None

    def pointing(self, place: Place, *, possessive: bool = False, plural: bool = False) -> Gloss:
        """Where the language's possessive is not known, the index points to the possessor."""
        possessive = possessive and self.space.possessive_hand is not None
        name = pointing_gloss(place, possessive=possessive, plural=plural)
        return Gloss(
            gloss=name,
            step="pronoun",
            hamnosys=self._pointing[name],
            pointing="possessive" if possessive else "index",
            place=place,
            plural=plural,
        )

    def time(self, time: Time) -> Gloss | None:
        if gloss := self.first_of(getattr(self.grammar, time)):
            return gloss
        name = time_line_gloss(time)
        return (
            Gloss(gloss=name, hamnosys=self._pointing[name], pointing="index")
            if name in self._pointing
            else None
        )

    def is_recorded(self, gloss: Gloss) -> bool:
        return gloss.entry is not None and self._lexicon.by_id[gloss.entry].entry.via == "recording"

    def someone(self) -> Gloss:
        return self.first_of(self.grammar.someone) or self.pointing("there")
