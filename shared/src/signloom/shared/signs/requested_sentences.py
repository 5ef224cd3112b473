"""The sentences of a request for signing, however its glosses were given."""

from signloom.shared.contracts.glosses import Gloss, Sentence
from signloom.shared.contracts.signing import GlossRequest
from signloom.shared.core.errors import InvalidInputError, TooLargeError
from signloom.shared.core.settings import settings


def sentences_of(request: GlossRequest) -> list[Sentence]:
    if request.sentences is not None and request.glosses is None:
        sentences = request.sentences
    elif request.glosses is not None and request.sentences is None:
        sentences = [
            Sentence(glosses=[Gloss(gloss=name.strip()) for name in request.glosses if name.strip()])
        ]
    else:
        raise InvalidInputError("invalid-request", "Send either 'glosses' or the 'sentences' of gloss JSON.")
    characters = sum(len(gloss.gloss) for sentence in sentences for gloss in sentence.glosses)
    if not characters and not request.omitted:
        raise InvalidInputError("empty-input", "There is nothing to sign. Send at least one gloss.")
    # Glosses may be longer than their text: "%" becomes a word.
    if characters > (limit := 2 * settings().max_text_characters):
        message = f"The glosses have {characters} characters; the limit is {limit}. Send fewer at a time."
        raise TooLargeError("text-too-long", message)
    return sentences
