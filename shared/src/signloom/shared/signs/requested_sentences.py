"""The sentences of a request for signing, however its glosses were given."""

from signloom.shared.contracts.glosses import Sentence
from signloom.shared.contracts.signing import GlossRequest
from signloom.shared.core.errors import InvalidInputError
from signloom.shared.signs.gloss_line.signs import GlossLines, check_length, text_lines
from signloom.shared.signs.lexicon.lexicon import Lexicon


def sentences_of(request: GlossRequest, lexicon: Lexicon) -> list[Sentence]:
    notation = GlossLines(lexicon, request.spoken)
    match request.sentences, request.glosses:
        case list(sentences), None:
            check_length(sum(len(gloss.gloss) for sentence in sentences for gloss in sentence.glosses))
        case None, str(lines):
            check_length(len(lines))
            sentences = [notation.read(line) for line in text_lines(lines)]
        case None, list(items):
            check_length(sum(map(len, items)))
            glosses = [gloss for item in items if item.strip() for gloss in notation.listed(item.strip())]
            sentences = [Sentence(glosses=glosses)]
        case _:
            raise InvalidInputError(
                "invalid-request", "Send either 'glosses' or the 'sentences' of gloss JSON."
            )
    if not (request.omitted or any(sentence.glosses for sentence in sentences)):
        raise InvalidInputError("empty-input", "There is nothing to sign. Send at least one gloss.")
    return sentences
