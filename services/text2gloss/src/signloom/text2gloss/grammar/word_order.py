"""Puts who acts before whom it is done to, where the text tells them apart by case or voice."""

from dataclasses import dataclass

from signloom.shared.spoken.analysis.sentence import negates
from signloom.shared.spoken.folding import lookup_key
from signloom.shared.spoken.morphology import morphology
from signloom.shared.spoken.word import VERBS, Reading, Word
from signloom.text2gloss.grammar.clauses import PERSONS, Nominal, TensedClause
from signloom.text2gloss.grammar.draft import SentenceDraft, without_headshake
from signloom.text2gloss.grammar.signs import GrammarSigns
from signloom.text2gloss.lookup.units import Unit
from signloom.text2gloss.senses.model import sense_model

_LEFT_OUT = Reading("ADP", frozenset(["omit"]))


@dataclass(frozen=True, slots=True)
class Passive:
    clause: TensedClause
    verb: int
    patient: Nominal
    agent: Nominal | None
    agent_words: range


def is_person(nominal: Nominal, word: Word) -> bool:
    if nominal.tags.isdisjoint(PERSONS):
        return "person" in nominal.tags or word.reading.pos == "PROPN"
    return "thing" not in nominal.tags


def read_as_active(draft: SentenceDraft, signs: GrammarSigns, spoken: str) -> list[Passive]:
    """Gives each passive that can be turned round the reading of its verb. Any other keeps its form."""
    passives, words = [], draft.words
    for clause in draft.clauses:
        verb = next((n for n in range(clause.body, clause.stop) if "passive" in draft.tags[n]), None)
        if verb is None or not (infinitive := morphology(spoken).form(words[verb].text.lower()).verb):
            continue
        if any(
            words[n].reading.pos == "VERB" and "modal" not in draft.tags[n] for n in range(clause.body, verb)
        ):
            continue  # in "I think cats are helped", the first noun is no patient
        patient = next((one for one in clause.nominals if one.preposition is None and one.head < verb), None)
        agent = next((one for one in clause.nominals if "agent" in (one.preposition or ())), None)
        word, key = words[verb], lookup_key(infinitive)
        # "Le train est supprimé" is plain as it stands, with the sign SUPPRIMÉ or the participle spelled.
        entries = [*signs.keywords.get(word.key, ()), *signs.keywords.get(key, ())]
        has_own_sign = any(
            word.key.startswith(name := lookup_key(sign.entry.gloss)) and name != key for sign in entries
        )
        if patient is None:
            continue
        is_personal = is_person(patient, words[patient.head])
        # Left as it stands, "you were prescribed a pill" would have you prescribe it.
        receives = is_personal and any(one.positions.start == verb + 1 for one in clause.nominals)
        if not (agent or receives or (key in signs.keywords and (is_personal or not has_own_sign))):
            continue
        word.reading, word.lemma, word.lemma_key = Reading("VERB", frozenset(["participle"])), infinitive, key
        agent_words = range(agent.positions.start - 1, agent.positions.stop) if agent else range(0)
        if agent:
            words[agent_words.start].reading = _LEFT_OUT
        passives.append(Passive(clause, verb, patient, agent, agent_words))
    return passives


def turn_round(draft: SentenceDraft, passive: Passive, signs: GrammarSigns, spoken: str) -> None:
    """Agent and verb go first: "Tom was not helped by Anna" is ANNA NOT HELP TOM.

    With no agent, a thing stays in front as the topic, since MOVE APPOINTMENT would be a command.
    """
    words, clause = draft.words, passive.clause
    patient = words[passive.patient.head]
    is_noun = passive.patient.tags.isdisjoint(PERSONS)
    may_act = is_person(passive.patient, patient) or (
        is_noun and sense_model(spoken).may_act(patient.lemma_key)
    )
    if not passive.agent and not may_act:
        return
    agent = draft.units_in(passive.agent_words)
    _free_of_headshake(agent)
    # SOMEONE NOT INVITE would blame one person, where the text says that nobody did.
    denied = "headshake" in draft.analysed.non_manual[passive.verb]
    if not agent and not denied:
        agent = [draft.added(signs.someone(), passive.verb, "agent")]
    first_verb = next(n for n in range(clause.body, clause.stop) if words[n].reading.pos in VERBS)
    in_nominals = {position for nominal in clause.nominals for position in nominal.positions}
    verbs = [
        n
        for n in range(first_verb, passive.verb + 1)
        if n not in in_nominals and (words[n].reading.pos in VERBS or negates(words[n]))
    ]
    moved = [*agent, *draft.units_in(verbs)]
    draft.move(moved, before=range(min(first_verb, passive.patient.positions.start), clause.stop))


def put_subject_first(draft: SentenceDraft, clause: TensedClause) -> None:
    """As in "M'aimes-tu ?" and "Den Hund beisst der Mann", whose article then has no more to say."""
    subject = next(
        (one for one in clause.nominals if "subject" in one.tags and one.preposition is None), None
    )
    if subject is None:
        return
    earlier = range(clause.body, subject.positions.start)
    objects = [one for one in clause.nominals if one.head in earlier and "object" in one.tags]
    verbs = [position for position in earlier if draft.words[position].reading.pos == "VERB"]
    moved = [
        unit
        for unit in draft.units_in(subject.positions)
        if unit.implied_subject or not draft.words[unit.positions.start].reading.subject
    ]
    if moved and (before := [*verbs, *(position for one in objects for position in one.positions)]):
        _free_of_headshake(moved)
        draft.move(moved, before=[*before, *subject.positions])
        draft.units = [unit for unit in draft.units if "case" not in draft.tags[unit.positions.start]]


def _free_of_headshake(units: list[Unit]) -> None:
    """A subject that moves in front of its verb is not denied, unless it is "nobody"."""
    for gloss in (gloss for unit in units for gloss in unit.glosses if not gloss.negation):
        gloss.non_manual = without_headshake(gloss.non_manual)
