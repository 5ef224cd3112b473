"""What a written form can be, from simplemma's dictionary and the language's endings.

Only the dictionary is asked, never simplemma's guessing rules, so no lemma is invented.
"""

import re
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from pathlib import Path

from marisa_trie import BytesTrie

from signloom.shared.languages import language_data
from signloom.shared.languages.schemas import Readings, WordForms
from signloom.shared.spoken.lemmas import Lemmas

REMEMBERED_FORMS = 50_000
LONGEST_WORD = 64
MODELS = Path(__file__).with_name("models")


@dataclass(frozen=True, slots=True)
class WordForm:
    lemma: str  # the dictionary's, or the form itself
    verb: str | None  # its infinitive, if it can be a verb
    known: bool
    plural: bool  # if it is a noun, it is the plural of `lemma`


class Morphology:
    def __init__(self, spoken: str) -> None:
        data = language_data(spoken, WordForms)
        self._spoken = spoken
        self._lemmas, self._verbs = _by_form(data.lemmas), _by_form(data.verbs)
        listed = MODELS / f"{spoken}.verbs"
        self._verb_forms = BytesTrie().mmap(str(listed)) if listed.exists() else {}
        self._infinitive = data.infinitive_endings
        self._probes = [probe.split(">") for probe in data.verb_probes]
        self._probed = tuple(ending for ending, _ in self._probes)
        self._particles = language_data(spoken, Readings).classes.get("particle", ())
        self._plural = re.compile(data.plural)
        self._spellings = data.spellings
        self.form = lru_cache(REMEMBERED_FORMS)(self._form)

    @cached_property
    def dictionary(self) -> Lemmas:
        return Lemmas(self._spoken)

    def lookup(self, text: str) -> str | None:
        if text in self._lemmas:
            return self._lemmas[text]
        for written, standard in self._spellings.items():  # the Swiss write ss for ß
            if written in text and (lemma := self.dictionary.of(text.replace(written, standard))):
                return lemma.replace(standard, written)
        lemma = self.dictionary.of(text)
        # The dictionary gives some plain verbs' forms to a separable verb: "arbeitet" to "abarbeiten".
        if lemma and lemma.startswith(self._particles):
            for particle in self._particles:
                plain = lemma.removeprefix(particle)
                if plain != lemma and not text.lower().startswith(particle) and self.dictionary.of(plain):
                    return plain
        return lemma

    def _form(self, text: str) -> WordForm:
        lemma = self.lookup(text)
        base = lemma or text
        verb = self._verb(text, lemma)
        # Where infinitives have an ending, "invités" is no plural of the dictionary's "inviter".
        nominal = base != verb or not self._infinitive
        plural = nominal and base.lower() != text.lower() and bool(self._plural.search(text.lower()))
        return WordForm(base, verb, lemma is not None, plural)

    def _verb(self, text: str, lemma: str | None) -> str | None:
        if text in self._verbs:
            return self._verbs[text]
        if not text.islower():
            return None
        if listed := self._verb_forms.get(text):
            return str(listed[0].decode())
        if lemma and lemma != text and self._conjugates(lemma) == lemma:
            return lemma
        return self._conjugates(text)

    def _conjugates(self, text: str) -> str | None:
        """The dictionary gives "porte" one lemma, the noun. That "porterons" exists reveals the verb."""
        if text in self._verbs:
            return self._verbs[text]
        for ending, other in self._probes if text.endswith(self._probed) else ():
            if text.endswith(ending) and len(text) > len(ending):
                sibling = text.removesuffix(ending) + other
                lemma = self.lookup(sibling)
                if lemma and lemma != sibling and lemma.islower() and self._is_infinitive(lemma, text):
                    return lemma
        return None

    def _is_infinitive(self, lemma: str, text: str) -> bool:
        return lemma.endswith(self._infinitive) if self._infinitive else lemma == text

    def host_of_clitic(self, stem: str, whole: str) -> str | None:
        """The infinitive in `whole`, if that is one and a pronoun, as "dire" is in "dirlo"."""
        for host in (stem + "e", stem + "re"):
            if stem.endswith("r") and self.form(host).verb == host and self.lookup(whole) in (None, host):
                return host
        return None


morphology = cache(Morphology)


def _by_form(table: dict[str, tuple[str, ...]]) -> dict[str, str]:
    return {form: lemma for lemma, forms in table.items() for form in (lemma, *forms)}
