"""The neural glosser: a model's glosses, tied to the text's words, unless they change what it says."""

from collections.abc import Iterator, Sequence

from signloom.shared.contracts.glosses import Gloss, NonManual, Sentence
from signloom.shared.spoken.analysis.sentence import BROWS, AnalysedSentence
from signloom.shared.spoken.folding import loose_key
from signloom.shared.spoken.word import Word
from signloom.text2gloss.job import Glossed, GlossingJob
from signloom.text2gloss.lookup.relatives import relatives
from signloom.text2gloss.lookup.units import Unit, WordSign, make_gloss, omissions
from signloom.text2gloss.nmt.proposal import Proposed, objection, read_proposal
from signloom.text2gloss.nmt.proposing import propose

_SHARED_LETTERS = 4


def gloss(job: GlossingJob) -> Iterator[Glossed]:
    sentences = [job.analyse(words) for words in job.sentences]
    results = [_by_model(sentence, job) for sentence in sentences]
    drafts = {
        n: job.grammar.draft(sentences[n]) for n, result in enumerate(results) if isinstance(result, str)
    }
    for n, result in enumerate(results):
        yield job.finished(drafts[n], "lemma", result) if isinstance(result, str) else result


def _by_model(sentence: AnalysedSentence, job: GlossingJob) -> Glossed | str:
    """The model's glosses, or the reason not to use them."""
    units = job.lookup.resolve(sentence)
    names = propose(job.text[slice(*sentence.span)], job.spoken, job.signed)
    if isinstance(names, str):
        return f"{names[:1].upper()}{names[1:]}."
    proposal = read_proposal(names, sentence, units, job.spoken)
    _align(proposal, units, sentence.words, job.spoken)
    if reason := objection(proposal, sentence, units, job.spoken):
        return reason
    glosses = [gloss for proposed in proposal for gloss in _glosses(proposed, sentence, job)]
    covered = [proposed.unit for proposed in proposal if proposed.unit]
    return Glossed(
        Sentence(span=sentence.span, type=sentence.type, glosses=glosses, glosser="nmt"),
        omissions(job.text, sentence.words, covered, lost=True),
    )


def _align(proposal: Sequence[Proposed], units: Sequence[Unit], words: Sequence[Word], spoken: str) -> None:
    """The same words first, then those that share a stem or lie in a compound. Free units come first."""
    names = [_names(unit, words, spoken) for unit in units]
    used = {id(proposed.unit) for proposed in proposal}
    for exact in (True, False):
        for proposed in proposal:
            if proposed.unit or proposed.number:
                continue
            name = loose_key(proposed.name)
            fits = [
                unit
                for unit, known in zip(units, names, strict=True)
                if proposed.negation == unit.glosses[0].negation
                and (name in known if exact else proposed.negation or _akin(name, known))
            ]
            if fits:
                proposed.unit = min(fits, key=lambda unit: id(unit) in used)
                proposed.exact = exact
                used.add(id(proposed.unit))


def _names(unit: Unit, words: Sequence[Word], spoken: str) -> set[str]:
    written = [
        name for position in unit.positions for name in (words[position].key, words[position].lemma_key)
    ]
    written += relatives(spoken).family(written[-1])
    return {loose_key(name) for name in (*written, *(gloss.gloss for gloss in unit.glosses))}


def _akin(name: str, words: set[str]) -> bool:
    for word in words:
        size = max(_SHARED_LETTERS, min(len(name), len(word)) - 2)
        if name[:size] == word[:size] or (len(name) >= _SHARED_LETTERS and name in word):
            return True
    return False


def _glosses(proposed: Proposed, sentence: AnalysedSentence, job: GlossingJob) -> list[Gloss]:
    unit = proposed.unit
    if unit and (proposed.number or proposed.exact):
        word = sentence.words[unit.positions.start]
        # The look-up knows this word's sense, which the model's bare name does not tell.
        settled = (
            word.reading.sense
            or word.has("unusual")
            or word.reading.pos == "PROPN"
            or any(gloss.entry for gloss in unit.glosses)
        )
        if settled or unit.from_glossary or unit.glosses[0].step == "number":
            return unit.glosses
    marks: list[NonManual] = [BROWS[sentence.type]] if sentence.type in BROWS else []
    if unit:
        marks = unit.glosses[0].non_manual
    if (proposed.negation or proposed.negated) and "headshake" not in marks:
        marks = [*marks, "headshake"]
    span = unit.glosses[0].span if unit else None
    return [make_gloss(_looked_up(proposed, job), span, marks, proposed.negation)]


def _looked_up(proposed: Proposed, job: GlossingJob) -> WordSign:
    if proposed.spelled:
        return WordSign("fingerspelling", proposed.name.upper())
    signs_found = [job.lookup.named(name, "form") for name in proposed.spellings]
    return next((found for found in signs_found if found.sign), signs_found[0])
