"""What each unit does in its clause. A sign language's `rules.toml` puts these roles in order."""

from collections.abc import Sequence

from signloom.shared.spoken.analysis.analyser import analyser
from signloom.shared.spoken.analysis.sentence import AnalysedSentence
from signloom.shared.spoken.word import VERBS, Word
from signloom.text2gloss.parsing.clauses import SUBJECTS, Clause
from signloom.text2gloss.parsing.spacy_parser import ParsedWord

_OBJECTS = frozenset(["obj", "iobj", "dobj", "dative", "oa", "oa2", "da", "expl:comp"])
_ADVERBIALS = frozenset(
    ["mo", "advmod", "obl", "obl:mod", "obl:arg", "prep", "npadvmod", "nmod", "mnr", "op"]
)


def roles(clause: Clause, sentence: AnalysedSentence, tree: Sequence[ParsedWord], spoken: str) -> list[str]:
    words = sentence.words
    starts = [unit.positions.start for unit in clause.units]
    phrases: dict[int, list[int]] = {}
    for place, unit in enumerate(clause.units):
        verb = next(
            (position for position in unit.positions if _is_verb(words[position], tree[position])), None
        )
        top = verb if verb is not None else _top(unit.positions[-1], clause.head, words, tree, spoken)
        phrases.setdefault(top, []).append(place)
    found = [""] * len(starts)
    for top, places in phrases.items():
        role = _role(top, [words[starts[place]] for place in places], sentence, tree, spoken)
        for place in places:
            found[place] = "subject" if clause.units[place].implied_subject else role
    if sentence.type == "wh-question":
        _find_question(found, phrases, clause, words)
    _keep_nouns_in_order(found, [words[start] for start in starts])
    _place_negation(found, clause, sentence, tree, spoken)
    focusing = analyser(spoken).word_class("focusing")
    for place in reversed(range(len(starts) - 1)):
        word = words[starts[place]]
        # "Only" and a preposition say nothing apart from what follows them.
        leans = word.key in focusing or word.reading.pos == "ADP"
        if leans and found[place + 1] not in ("verb", "negation"):
            found[place] = found[place + 1]
    opening = words[starts[0]].reading
    if opening.pos in ("CCONJ", "SCONJ", "INTJ") or ("denial" in opening.flags and opening.pos != "ADP"):
        found[0] = "link"
    return found


def _is_verb(word: Word, node: ParsedWord) -> bool:
    return word.reading.pos == "VERB" or (node.tag in VERBS and word.reading.pos in (None, "ADJ"))


def _top(position: int, head: int, words: Sequence[Word], tree: Sequence[ParsedWord], spoken: str) -> int:
    """The head of the phrase around a word: its last ancestor below the predicate."""
    while position != head:
        parent = tree[position].head
        # Parsers often hang "tomorrow" on a noun beside it.
        bare = tree[parent].tag != "ADP" and all(word.reading.pos != "ADP" for word in words[:position][-2:])
        if bare and _is_time(words[position], spoken) and not _is_time(words[parent], spoken):
            break
        if parent == position or tree[parent].tag in VERBS or words[parent].reading.pos == "VERB":
            break
        if parent == head and tree[position].relation in SUBJECTS | {"obl", "obl:mod"}:
            break
        position = parent
    return position


def _role(
    top: int, phrase: list[Word], sentence: AnalysedSentence, tree: Sequence[ParsedWord], spoken: str
) -> str:
    word_class = analyser(spoken).word_class
    node = tree[top]
    if _is_verb(sentence.words[top], node):
        return "verb"
    if len(phrase) == 1 and _is_time(phrase[0], spoken) and phrase[0].reading.pos != "NOUN":
        return "time"
    if node.relation in SUBJECTS:
        return "subject"
    if any(word.kind == "number" and ":" in word.text for word in phrase[:4]):
        return "time"
    timed = any(_is_time(word, spoken) for word in phrase[:4])
    if timed and (node.relation in _ADVERBIALS or sentence.words[top].reading.pos != "NOUN"):
        return "time"
    if node.relation in _OBJECTS:
        return "object"
    if node.relation in _ADVERBIALS:
        before = sentence.words[max(0, top - 3) : top]
        unsigned = any(word.has("omit") and word.key in word_class("unsigned_place") for word in before)
        if unsigned or phrase[0].key in word_class("place"):
            return "place"
        if node.tag == "ADV" and tree[node.head].tag == "VERB":
            return "adverb"
    return "other"


def _is_time(word: Word, spoken: str) -> bool:
    return not analyser(spoken).word_class("time").isdisjoint([word.key, f"={word.lemma_key}"])


def _find_question(
    found: list[str], phrases: dict[int, list[int]], clause: Clause, words: Sequence[Word]
) -> None:
    """The question word goes with its phrase, as in "which train", but not with a clause that hangs on it."""
    for top, places in phrases.items():
        asking = [place for place in places if words[clause.units[place].positions.start].has("ask")]
        for place in places if asking and top != clause.head else asking:
            found[place] = "question"


def _keep_nouns_in_order(found: list[str], words: list[Word]) -> None:
    """A parser that takes the first noun for the object is too often wrong to swap who does what."""
    if "subject" in found:
        for place in range(found.index("subject")):
            if found[place] in ("object", "other") and words[place].reading.pos != "PRON":
                found[place] = "subject"


def _place_negation(
    found: list[str], clause: Clause, sentence: AnalysedSentence, tree: Sequence[ParsedWord], spoken: str
) -> None:
    """Moves a negation of the whole clause. One of a part, as in "not often", stays with that part."""
    words = sentence.words
    contrast = any(word.key in analyser(spoken).word_class("contrast") for word in words)
    verbs = [unit for unit, role in zip(clause.units, found, strict=True) if role == "verb"]
    first_verb_stands = len(verbs) > 1 and "headshake" not in verbs[0].glosses[-1].non_manual
    for place in reversed(range(len(found))):
        unit = clause.units[place]
        word = words[unit.positions.start]
        if not any(words[position].has("negation") for position in unit.positions):
            continue
        if (unit.from_glossary or unit.glosses[0].step == "phrase") and len(unit.positions) > 1:
            found[place] = "negation" if found[place] == "verb" else found[place]
            continue
        if word.reading.pos in ("PRON", "CCONJ") or (word.reading.pos == "DET" and found[place] == "subject"):
            continue
        if place + 1 == len(found):
            found[place] = "negation"
            continue
        next_role = found[place + 1]
        before_adverb = bool(verbs) and tree[clause.units[place + 1].positions.start].tag == "ADV"
        partial = (
            word.has("focus")
            or (contrast and next_role != "verb")
            or (before_adverb and word.reading.pos != "DET" and next_role != "time")
            or (first_verb_stands and place > found.index("verb"))
        )
        if partial and before_adverb and place + 2 == len(found):  # "not often" closes the clause together
            found[place + 1] = "negation"
        found[place] = found[place + 1] if partial else "negation"
