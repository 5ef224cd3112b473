"""Gloss lines to gloss JSON and back."""

from signloom.shared.contracts.gloss_lines import Lines, LinesRequest
from signloom.shared.core.errors import InvalidInputError
from signloom.shared.core.memory import hold
from signloom.shared.signs.gloss_line.signs import GlossLines, check_length
from signloom.shared.signs.gloss_line.syntax import parse_line
from signloom.shared.signs.library.installed import library
from signloom.text2gloss.scopes import scopes

_BYTES_PER_CHARACTER = 3000  # measured where each character is a sentence


def convert_lines(request: LinesRequest) -> Lines:
    """A slot is kept, as a gloss named like {n}."""
    notation = GlossLines(library().lexicon(request.signed), request.spoken)
    match request.lines, request.sentences:
        case list(lines), None:
            _admit(sum(len(line) or 1 for line in lines))
            sentences = [notation.resolve(parse_line(line)) for line in lines]
            for sentence in sentences:
                sentence.scopes = scopes(sentence)
        case None, list(sentences):
            _admit(sum(len(gloss.gloss) for one in sentences for gloss in one.glosses))
        case _:
            raise InvalidInputError("invalid-request", "Send either 'lines' or 'sentences'.")
    return Lines(lines=[notation.write(sentence) for sentence in sentences], sentences=sentences)


def _admit(characters: int) -> None:
    check_length(characters)
    hold(_BYTES_PER_CHARACTER * characters)
