"""The two requests that make signing: from glosses and from notation."""

from collections.abc import Iterator

from signloom.gloss2pose.composing.clip import Clip
from signloom.gloss2pose.composing.performance import Performance, PerformedSign
from signloom.gloss2pose.composing.sign_lookup import look_up
from signloom.gloss2pose.inventory import can_sign
from signloom.gloss2pose.pacing import FLUENT, STRESSED
from signloom.shared.contracts.glosses import Gloss, Omission, Sentence
from signloom.shared.contracts.signing import GlossRequest, NotationRequest, Signing
from signloom.shared.core.errors import InvalidInputError, NotInstalledError
from signloom.shared.signs.lexicon.lexicon import Lexicon
from signloom.shared.signs.library.installed import library
from signloom.shared.signs.requested_sentences import sentences_of


def gloss_to_pose(request: GlossRequest, first_sentence: int = 0) -> Signing:
    lexicon = library().lexicon(request.signed)
    if not can_sign(lexicon):
        message = f"No signs are installed for '{request.signed}'. Add some with: signloom lexicon add"
        raise NotInstalledError("no-lexicon", message)
    performance = Performance(request, request.omitted)
    for index, sentence in enumerate(sentences_of(request, lexicon), first_sentence):
        missing: list[Gloss] = []
        signs = performance.gather(_look_up_all(sentence, lexicon, request.spoken, missing))
        if any(gloss.negation for gloss in missing):
            performance.notes.append(f"Sentence {index + 1} is left out: its negation cannot be signed.")
            signs, missing = [], sentence.glosses
        performance.omitted += [
            Omission(text=gloss.gloss, span=gloss.span, reason="no-sign") for gloss in missing
        ]
        performance.add_sentence(signs, index, sentence.type, sentence.starts_paragraph, sentence.emotion)
    return performance.as_pose()


def notation_to_pose(request: NotationRequest) -> Signing:
    # The synthesiser takes 80 ms to import, and most translations do not need it.
    from signloom.gloss2pose.sigml.signs import from_sigml
    from signloom.shared.signs.notation.synthesis import from_hamnosys, from_signwriting_text

    match request.hamnosys, request.sigml, request.signwriting:
        case str(hamnosys), None, None:
            signs = [from_hamnosys(hamnosys)]
        case None, str(sigml), None:
            signs = from_sigml(sigml)
        case None, None, str(signwriting):
            signs = from_signwriting_text(signwriting)
        case _:
            raise InvalidInputError("invalid-request", "Send one of 'hamnosys', 'sigml' and 'signwriting'.")
    performance = Performance(request)
    asked = Gloss(gloss="notation")
    performed = (
        PerformedSign(asked, sign.gloss or "", Clip(sign.channels), "notation", unrealised=sign.unrealised)
        for sign in signs
    )
    performance.add_sentence(performance.gather(performed))
    return performance.as_pose()


def _look_up_all(
    sentence: Sentence, lexicon: Lexicon, spoken: str | None, missing: list[Gloss]
) -> Iterator[PerformedSign]:
    # A single word keeps its dictionary form, and the end of a sentence its stress.
    paces = [*[FLUENT] * (len(sentence.glosses) - 1), STRESSED if len(sentence.glosses) > 1 else None]
    for gloss, pace in zip(sentence.glosses, paces, strict=False):
        if sign := look_up(gloss, lexicon, spoken, pace):
            yield sign
        else:
            missing.append(gloss)
