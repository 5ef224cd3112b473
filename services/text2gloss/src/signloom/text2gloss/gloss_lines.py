"""Gloss lines to gloss JSON and back."""

from signloom.shared.contracts.gloss_lines import Lines, LinesRequest
from signloom.shared.core.errors import InvalidInputError
from signloom.shared.signs.gloss_line.signs import GlossLines, check_length
from signloom.shared.signs.gloss_line.syntax import parse_line
from signloom.shared.signs.library.installed import library
from signloom.text2gloss.scopes import scopes


def convert_lines(request: LinesRequest) -> Lines:
    """A slot is kept, as a gloss named like {n}."""
    notation = GlossLines(library().lexicon(request.signed), request.spoken)
    match request.lines, request.sentences:
        case list(lines), None:
            check_length(sum(map(len, lines)))
            sentences = [notation.resolve(parse_line(line)) for line in lines]
            for sentence in sentences:
                sentence.scopes = scopes(sentence)
        case None, list(sentences):
            check_length(sum(len(gloss.gloss) for one in sentences for gloss in one.glosses))
        case _:
            raise InvalidInputError("invalid-request", "Send either 'lines' or 'sentences'.")
    return Lines(lines=[notation.write(sentence) for sentence in sentences], sentences=sentences)
