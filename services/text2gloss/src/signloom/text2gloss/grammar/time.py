"""Sets the time with a sign where it changes and no word says so, and shows or reports the mood."""

from signloom.shared.contracts.glosses import Feature, Gloss, Time
from signloom.shared.languages.schemas import GrammarTag
from signloom.text2gloss.grammar.clauses import TensedClause
from signloom.text2gloss.grammar.draft import SentenceDraft
from signloom.text2gloss.grammar.signs import GrammarSigns

_TIMES: dict[GrammarTag | None, Time] = {
    "past": "past",
    "unreal": "past",
    "present": "present",
    "future": "future",
}
_SAID: dict[GrammarTag, Time] = {"says-past": "past", "says-future": "future", "says-present": "present"}
_IMAGINED = ("conditional", "says-conditional", "unreal")


class TimeFrame:
    """The time that holds in one text. It starts as the present."""

    def __init__(self, signs: GrammarSigns) -> None:
        self._signs = signs
        self._time: Time = "present"

    def sign(self, draft: SentenceDraft) -> None:
        imagined = [clause for clause in draft.clauses if clause.tense in _IMAGINED]
        for clause in draft.clauses:
            tags = draft.tags[clause.start : clause.stop]
            said = [time for found in tags if found for tag, time in _SAID.items() if tag in found]
            time = _TIMES.get(clause.tense)
            opening = draft.words[clause.start : clause.body + 1]
            subordinate = any(
                word.has("clause") and word.reading.pos != "CCONJ" and not word.has("ask") for word in opening
            )
            if imagined and imagined != [clause] and any(word.has("condition") for word in opening):
                continue  # "if I had money" tells of no past, and its face marks it as imagined
            if said and (time in said or time in (None, "present")):
                self._time = time if time in said and time != "present" else said[0]
            elif time and time != self._time and not (time == "present" and (subordinate or draft.time)):
                # A present tense may go on telling of the future, or name its own day: NOW would be wrong.
                is_dated = any("date" in found for found in tags)
                if time != "present" or (self._time == "past" and not is_dated):
                    self._show(draft, clause, time, self._signs.time(time))
                self._time = time
            if said or (time and not subordinate):
                draft.time = draft.time or self._time
            if clause.tense == "conditional":
                self._show(
                    draft, clause, "conditional", self._signs.first_of(self._signs.grammar.conditional)
                )
            elif clause.tense == "unreal":  # no sign says that it did not happen, or that it did
                self._show(draft, clause, "unreal", None)

    def _show(
        self, draft: SentenceDraft, clause: TensedClause, feature: Feature, gloss: Gloss | None
    ) -> None:
        finite = clause.finite or 0
        if gloss:
            draft.move([draft.added(gloss, finite, feature)], before=range(clause.body, len(draft.words)))
        else:
            draft.lost.append((draft.words[finite], feature))
