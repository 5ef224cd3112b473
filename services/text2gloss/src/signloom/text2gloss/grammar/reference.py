"""Pronouns as pointing, plurals, and verbs that move from their subject to their object."""

from collections.abc import Sequence

from signloom.shared.contracts.glosses import Agreement, Gloss, Place
from signloom.shared.spoken.folding import lookup_key
from signloom.text2gloss.grammar.clauses import PERSONS, Nominal, TensedClause
from signloom.text2gloss.grammar.draft import SentenceDraft
from signloom.text2gloss.grammar.places import Referent, Referents
from signloom.text2gloss.grammar.signs import GrammarSigns
from signloom.text2gloss.grammar.tags import Tags
from signloom.text2gloss.grammar.word_order import Passive, is_person
from signloom.text2gloss.lookup.units import Unit

_FIXED_PLACES: dict[str, Place] = {"first": "signer", "second": "addressee", "here": "here", "there": "there"}
_POINTED = PERSONS | _FIXED_PLACES.keys()


class Reference:
    """Serves one text, since places hold from sentence to sentence."""

    def __init__(self, signs: GrammarSigns) -> None:
        self._signs = signs
        self._referents = Referents(signs)

    def sign(self, draft: SentenceDraft, passives: Sequence[Passive]) -> None:
        self._referents.sentence += 1
        by_start: dict[int, list[Unit]] = {}
        for unit in draft.units:
            by_start.setdefault(unit.positions.start, []).append(unit)
        for clause in draft.clauses:
            who: dict[int, Referent | Place] = {}
            nouns = {one.head: one for one in clause.nominals if one.tags.isdisjoint(PERSONS)}
            for position in range(clause.start, clause.stop):
                tags, word = draft.tags[position], draft.words[position]
                if not (units := by_start.get(position)):
                    continue
                if not tags.isdisjoint(_POINTED):
                    in_clause = [
                        one
                        for n, one in who.items()
                        if isinstance(one, Referent)
                        and n >= clause.body
                        and "possessive" not in draft.tags[n]
                    ]
                    who[position] = self._pronoun(units[0], tags, in_clause)
                elif position in nouns or word.has("plural") or "plural" in tags:
                    nominal = nouns.get(position) or Nominal(range(position, position + 1), tags, None)
                    who[position] = self._noun(draft, units[-1], nominal)
            passive = next((one for one in passives if one.clause is clause), None)
            for position in range(clause.body, clause.stop):
                if position in by_start and draft.words[position].reading.pos == "VERB":
                    self._agree(draft, clause, position, by_start[position][-1].glosses[-1], who, passive)

    def _pronoun(self, unit: Unit, tags: Tags, in_clause: list[Referent]) -> Referent | Place:
        who: Referent | Place = next((place for tag, place in _FIXED_PLACES.items() if tag in tags), "there")
        plural = "plural" in tags
        if "third" in tags:
            who = self._referents.pronoun(tags, in_clause) or "addressee"
            plural = plural and who != "addressee"
        place, old = self._place(who), unit.glosses[0]
        if unit.from_glossary or len(unit.positions) > 1 or old.negation:
            return who
        new = self._signs.pointing(place, possessive="possessive" in tags, plural=plural)
        if "someone" in tags:
            new = self._signs.someone()
        elif (
            place in ("signer", "addressee")
            and self._signs.is_recorded(old)
            and (old.step == "form" or "possessive" not in tags)
        ):
            # A signer's own pointing beats a synthetic one.
            old.pointing, old.place, old.plural = new.pointing, place, plural
            return who
        new.span, new.non_manual = old.span, old.non_manual
        unit.glosses[:] = [new]
        return who

    def _noun(self, draft: SentenceDraft, unit: Unit, nominal: Nominal) -> Referent:
        word, tags, gloss = draft.words[nominal.head], nominal.tags, unit.glosses[-1]
        plural = word.has("plural") or "plural" in tags
        referent = self._referents.noun(
            nominal, word.lemma_key, unit, person=is_person(nominal, word), plural=plural
        )
        gloss.plural = plural
        # Spelled as written, or signed as KINDER, the word shows its own plural.
        shown = word.key != word.lemma_key and lookup_key(gloss.gloss) == word.key
        if plural and not shown and tags.isdisjoint(("counted", "date")) and not unit.from_glossary:
            # After a thing, a sweep would say "those over there".
            if "person" in referent.tags:
                self._referents.point_after_noun(referent, "plural")
            elif gloss.entry:
                unit.glosses.append(gloss.model_copy(update={"step": "grammar", "shows": "plural"}))
            else:
                draft.lost.append((word, "plural"))
        return referent

    def _agree(
        self,
        draft: SentenceDraft,
        clause: TensedClause,
        verb: int,
        gloss: Gloss,
        who: dict[int, Referent | Place],
        passive: Passive | None,
    ) -> None:
        lemma, space = draft.words[verb].lemma_key, self._signs.space
        backward = lemma in space.backward_verbs
        if not gloss.entry or gloss.agreement or not (backward or lemma in space.agreeing_verbs):
            return
        parties: tuple[Nominal | None, Nominal | None]
        if passive and passive.verb == verb:
            recipients = (one for one in clause.nominals if "recipient" in (one.preposition or ()))
            parties = passive.agent, next(recipients, passive.patient)
        else:
            parties = _parties(draft, clause, verb, self._signs.grammar.objects_before_verb)
        subject, object_ = (
            who.get(one.head) if one and is_person(one, draft.words[one.head]) else None for one in parties
        )
        if parties[0] is None and clause.tense == "imperative":
            subject = "addressee"
        if object_ and object_ != subject:
            ends = [subject and self._place(subject), self._place(object_)]
            start, end = reversed(ends) if backward else ends
            gloss.agreement = Agreement(start=start, end=end, backward=backward)

    def _place(self, who: Referent | Place) -> Place:
        return self._referents.place_of(who) if isinstance(who, Referent) else who


def _parties(
    draft: SentenceDraft, clause: TensedClause, verb: int, objects_before_verb: bool
) -> tuple[Nominal | None, Nominal | None]:
    """The subject and the object or recipient of an active verb. Neither, where they are in doubt."""
    verbs = [n for n in range(clause.body, clause.stop) if draft.words[n].reading.pos == "VERB" and n != verb]
    previous = max((n for n in verbs if n < verb), default=-1)
    following = min((n for n in verbs if n > verb), default=clause.stop)
    bare = [one for one in clause.nominals if one.preposition is None]
    if objects_before_verb:
        subjects = [one for one in bare if "subject" in one.tags]
        subject = next(
            iter(subjects or [one for one in bare if one.head < verb and "object" not in one.tags]), None
        )
        # In "Il te demande de m'aider", it is not the subject who helps.
        if any(one is not subject and one.head < previous for one in bare):
            return None, None
        objects = [one for one in bare if one is not subject and previous < one.head < following]
        objects = [
            one
            for one in objects
            if one.head > verb or "object" in one.tags or previous >= 0 or clause.finite != verb
        ]
    else:
        subject = next((one for one in reversed(bare) if one.head < verb), None)
        objects = [one for one in bare if verb < one.head < following]
        # In "I promised her to help you", the noun before the verb may not be the one who acts.
        if subject and subject.head > previous >= 0 and not subject.tags & PERSONS:
            subject = None
    recipients = [
        one
        for one in clause.nominals
        if verb < one.head < following and "recipient" in (one.preposition or ())
    ]
    recipients = [one for one in objects if "recipient" in one.tags] + recipients
    people = [one for one in (*recipients, *objects) if is_person(one, draft.words[one.head])]
    return subject, next(iter(people), None)
