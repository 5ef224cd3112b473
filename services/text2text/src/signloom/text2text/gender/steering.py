"""Gives translated segments the speaker's gender, by tags or FUDGE, and reports the outcome."""

from dataclasses import replace

from signloom.shared.contracts.text import Gender, GenderMethod, GenderOutcome
from signloom.shared.core.settings import settings
from signloom.text2text.gender.classifier import classifier_for
from signloom.text2text.gender.grammar import OPPOSITE
from signloom.text2text.gender.quotations import first_person_words, has_first_person
from signloom.text2text.gender.search import Fudge
from signloom.text2text.models.engine import Engine, Output
from signloom.text2text.models.table import Leg
from signloom.text2text.segments import Segment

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

    def apply(self, segments: list[Segment], gender: Gender) -> list[Segment]:
        tagged = self._tagged(segments, gender)
        if self._classifier is None:
            # The only evidence left is whether the other tag gives another text.
            return [
                replace(own, gender_outcome="applied") if own.text != other.text else own
                for own, other in zip(tagged, self._tagged(segments, OPPOSITE[gender]), strict=True)
            ]
        steered = (self._steered(segment, gender) for segment in tagged)
        return [replace(segment, gender_outcome=self._outcome(segment, gender)) for segment in steered]

    def _tagged(self, segments: list[Segment], gender: Gender) -> list[Segment]:
        """A tag can sway any word, so a segment that is not about the speaker never gets one."""
        if "tags" not in self.methods:
            return segments
        instruction = self._engine.manifest.instruction(self._leg)
        prompts = {
            index: self._engine.pieces.prompt(instruction, segment.shielded.text, gender)
            for index, segment in enumerate(segments)
            if segment.output and self._may_concern_speaker(segment)
        }
        tagged = list(segments)
        for (index, prompt), output in zip(
            prompts.items(), self._engine.translate(list(prompts.values())), strict=True
        ):
            tagged[index] = self._retranslated(replace(segments[index], prompt=prompt), output)
        return tagged

    def _may_concern_speaker(self, segment: Segment) -> bool:
        """Without a first person, only an opening such as "Sorry" or "Glad to help" can."""
        source = self._leg.source
        if not first_person_words(source) or has_first_person(segment.source, source):
            return True
        words = self._classifier.about_speaker(segment.text) if self._classifier else {}
        return any(segment.text.count(" ", 0, word.start) < _OPENING_WORDS for word in words)

    def _steered(self, segment: Segment, gender: Gender) -> Segment:
        if self._fudge is None or self._outcome(segment, gender) != "incomplete":
            return segment
        if settings().fudge_candidates == "any":
            return self._retranslated(segment, self._fudge.among_any(segment.prompt, gender))
        text, output = self._fudge.among_inflections(segment.prompt, segment.text, gender)
        return replace(segment, text=text, output=output)

    def _retranslated(self, segment: Segment, output: Output) -> Segment:
        """Meaning comes before gender: an output that is cut short never replaces a whole one."""
        if not segment.is_covered_by(output):
            return segment
        return segment.with_output(output, self._leg.target, self._engine.pieces)

    def _outcome(self, segment: Segment, gender: Gender) -> GenderOutcome:
        if self._classifier is None or not self._may_concern_speaker(segment):
            return "nothing-to-mark"
        shown = {word.gender for word in self._classifier.about_speaker(segment.text)}
        return "nothing-to-mark" if not shown else "applied" if shown == {gender} else "incomplete"
