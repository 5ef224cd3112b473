"""The operations of text2gloss."""

import re
from collections.abc import Iterable

from signloom.shared.contracts.gloss_lines import CONVERT_LINES
from signloom.shared.contracts.glosses import TEXT_TO_GLOSS, Glossing, TextRequest
from signloom.shared.contracts.inventory import CHECK_GLOSSING_PAIR, LanguagePair, PairSupport
from signloom.shared.contracts.operation import Service
from signloom.shared.contracts.phrasebook import LIST_ROWS, REMOVE_ROW, SAVE_ROW
from signloom.shared.contracts.sigml import GLOSS_TO_SIGML, Sigml, SigmlRequest
from signloom.shared.contracts.signwriting import TEXT_TO_SIGNWRITING, SignWritingRequest, WrittenGlossing
from signloom.shared.core.current_request import checkpoint
from signloom.shared.core.errors import InvalidInputError
from signloom.shared.core.memory import reserved
from signloom.shared.core.settings import settings
from signloom.shared.languages import require_spoken
from signloom.shared.signs.glossary import read_glossary
from signloom.shared.signs.library.installed import check_library, library
from signloom.text2gloss.gloss_lines import convert_lines
from signloom.text2gloss.glossers import lemma, nmt, rules
from signloom.text2gloss.job import Glossed, GlossingJob
from signloom.text2gloss.phrasebook.operations import list_rows, remove_row, save_row
from signloom.text2gloss.phrasebook.signing import with_phrasebook
from signloom.text2gloss.scopes import scopes
from signloom.text2gloss.spelling import beyond_alphabet, omitting

_BLANK_LINE = re.compile(r"\n[^\S\n]*\n|\u2029")
_GLOSSERS = {"lemma": lemma.gloss, "rules": rules.gloss, "nmt": nmt.gloss}
_BYTES_PER_CHARACTER = 2000  # measured where each character is a word


def text_to_gloss(request: TextRequest) -> Glossing:
    with reserved(_memory(request)):
        job = GlossingJob(request)
        results = _glossed(job, request)
        return _gathered((omitting(result, beyond_alphabet, job) for result in results), request)


def gloss_to_sigml(asked: SigmlRequest) -> Sigml:
    from signloom.text2gloss.sigml.signs import to_sigml  # the notation readers take 80 ms to import

    glosses = (gloss.gloss for sentence in asked.request.sentences or () for gloss in sentence.glosses)
    characters = sum(map(len, asked.request.glosses or glosses))
    with reserved(2 * _BYTES_PER_CHARACTER * min(characters, settings().max_text_characters)):
        return to_sigml(asked)


def text_to_signwriting(request: SignWritingRequest) -> WrittenGlossing:
    from signloom.text2gloss.signwriting.fsw import FswWriter, to_fsw  # the font readers take 25 ms to import
    from signloom.text2gloss.signwriting.pictures import to_svg

    with reserved(2 * _memory(request)):
        job = GlossingJob(request)
        glossing = _gathered(map(FswWriter(job).writable, _glossed(job, request)), request)
        fsw = to_fsw(glossing.sentences)
        return WrittenGlossing(glossing=glossing, fsw=fsw, svg=to_svg(fsw) if request.svg else None)


def _glossed(job: GlossingJob, request: TextRequest) -> Iterable[Glossed]:
    glosser = _GLOSSERS[request.glosser]
    if request.phrasebook == "ignore":
        return glosser(job)
    return with_phrasebook(job, glosser, approved_only=request.phrasebook == "only")


def _memory(request: TextRequest) -> int:
    return _BYTES_PER_CHARACTER * min(len(request.text), settings().max_text_characters)


def check_pair(pair: LanguagePair) -> PairSupport:
    require_spoken(pair.spoken)
    return PairSupport(direct=pair.spoken in library().lexicon(pair.signed).spoken_languages)


def _check_data() -> None:
    check_library()
    if glossary := settings().glossary:
        read_glossary(glossary)


def _gathered(results: Iterable[Glossed], request: TextRequest) -> Glossing:
    sentences, omitted, end = [], [], 0
    for result in results:
        checkpoint()
        omitted += result.omitted
        if (sentence := result.sentence).glosses:
            start, stop = sentence.span or (end, end)
            sentence.scopes = scopes(sentence)
            sentence.starts_paragraph |= bool(_BLANK_LINE.search(request.text, end, start))
            sentences.append(sentence)
            end = stop
    if not sentences and not request.allow_empty:
        lost = " ".join(omission.text for omission in omitted[:10])[:200]
        message = f"Nothing in this text can be signed or spelled in '{request.signed}': {lost}"
        raise InvalidInputError("nothing-to-sign", message)
    return Glossing(spoken=request.spoken, signed=request.signed, sentences=sentences, omitted=omitted)


SERVICE = Service(
    "text2gloss",
    TEXT_TO_GLOSS.bind(text_to_gloss),
    GLOSS_TO_SIGML.bind(gloss_to_sigml),
    TEXT_TO_SIGNWRITING.bind(text_to_signwriting),
    CONVERT_LINES.bind(convert_lines),
    LIST_ROWS.bind(list_rows),
    SAVE_ROW.bind(save_row),
    REMOVE_ROW.bind(remove_row),
    CHECK_GLOSSING_PAIR.bind(check_pair),
    data=lambda chosen: [chosen.lexicons, chosen.glossary, chosen.phrasebooks, chosen.models / "gloss"],
    check_data=_check_data,
)
