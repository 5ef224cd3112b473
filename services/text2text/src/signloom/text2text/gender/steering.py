"""Gives drafted passages the speaker's gender, by tags, by FUDGE or by both, and says whether it took."""

from dataclasses import replace

from signloom.shared.contracts.text import Gender, GenderMethod, GenderOutcome
from signloom.shared.core.settings import settings
from signloom.text2text.drafting import Passage
from signloom.text2text.gender.classifier import classifier_for
from signloom.text2text.gender.grammar import OPPOSITE
from signloom.text2text.gender.quotations import first_person_words, has_first_person
from signloom.text2text.gender.search import Fudge
from signloom.text2text.models.engine import Draft, Engine
from signloom.text2text.models.table import Leg

_OPENING_WORDS = 3


class Steering:
    def __init__(self, engine: Engine, leg: Leg) -> None:
        self._engine = engine
        self._leg = leg
        self._classifier = classifier_for(leg.target)
        weight = settings().fudge_lambda
        self._fudge = Fudge(engine, self._classifier, weight) if self._classifier and weight else None
        self.methods: list[GenderMethod] = []
        if engine.manifest.gender_tags:
            self.methods.append("tags")
        if self._fudge:
            self.methods.append("fudge")

    def apply(self, passages: list[Passage], gender: Gender) -> list[Passage]:
        tagged = self._tagged(passages, gender)
        if self._classifier is None:
            # The only evidence left is whether the other tag gives another text.
            return [
                replace(own, gender_outcome="applied") if own.text != other.text else own
                for own, other in zip(tagged, self._tagged(passages, OPPOSITE[gender]), strict=True)
            ]
        steered = (self._steered(passage, gender) for passage in tagged)
        return [replace(passage, gender_outcome=self._outcome(passage, gender)) for passage in steered]

    def _tagged(self, passages: list[Passage], gender: Gender) -> list[Passage]:
        """A tag can sway any word, so a passage that is not about the speaker never gets one."""
        if "tags" not in self.methods:
            return passages
        instruction = self._engine.manifest.instruction(self._leg)
        prompts = {
            index: self._engine.pieces.prompt(instruction, passage.shielded.text, gender)
            for index, passage in enumerate(passages)
            if passage.draft and self._may_concern_speaker(passage)
        }
        tagged = list(passages)
        for (index, prompt), draft in zip(
            prompts.items(), self._engine.translate(list(prompts.values())), strict=True
        ):
            tagged[index] = self._redrafted(replace(passages[index], prompt=prompt), draft)
        return tagged

    def _may_concern_speaker(self, passage: Passage) -> bool:
        """Without a first person, only an opening such as "Sorry" or "Glad to help" can."""
        source = self._leg.source
        if not first_person_words(source) or has_first_person(passage.source, source):
            return True
        words = self._classifier.about_speaker(passage.text) if self._classifier else {}
        return any(passage.text.count(" ", 0, word.start) < _OPENING_WORDS for word in words)

    def _steered(self, passage: Passage, gender: Gender) -> Passage:
        if self._fudge is None or self._outcome(passage, gender) != "incomplete":
            return passage
        if settings().fudge_candidates == "any":
            return self._redrafted(passage, self._fudge.among_any(passage.prompt, gender))
        text, draft = self._fudge.among_inflections(passage.prompt, passage.text, gender)
        return replace(passage, text=text, draft=draft)

    def _redrafted(self, passage: Passage, draft: Draft) -> Passage:
        """Meaning comes before gender: a draft that is cut short never replaces a whole one."""
        if not passage.is_covered_by(draft):
            return passage
        return passage.with_draft(draft, self._leg.target, self._engine.pieces)

    def _outcome(self, passage: Passage, gender: Gender) -> GenderOutcome:
        if self._classifier is None or not self._may_concern_speaker(passage):
            return "nothing-to-mark"
        shown = {word.gender for word in self._classifier.about_speaker(passage.text)}
        return "nothing-to-mark" if not shown else "applied" if shown == {gender} else "incomplete"
