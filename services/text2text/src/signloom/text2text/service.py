"""The operations of text2text. Models and their runtime load with the first translation."""

from itertools import permutations

from signloom.shared.contracts.inventory import Nothing
from signloom.shared.contracts.operation import Service
from signloom.shared.contracts.text import (
    LIST_TEXT_PAIRS,
    TEXT_TO_TEXT,
    TextPair,
    TextPairs,
    TextToTextRequest,
    TranslatedText,
)
from signloom.shared.core.errors import TooLargeError
from signloom.shared.core.extras import has_modules, require_extra
from signloom.shared.core.settings import settings
from signloom.shared.languages import codes
from signloom.text2text.models.store import RUNTIME_MODULES, is_ready
from signloom.text2text.models.table import find_route, route


def text_to_text(request: TextToTextRequest) -> TranslatedText:
    if len(request.text) > (limit := settings().max_text_characters):
        raise TooLargeError("text-too-long", f"The text is over {limit} characters. Send it in parts.")
    legs = route(request.source, request.target)
    require_extra("text2text", *RUNTIME_MODULES)
    from signloom.text2text.translation import translate

    return translate(request, legs)


def list_text_pairs(request: Nothing) -> TextPairs:
    if not has_modules(*RUNTIME_MODULES):
        return TextPairs(pairs=[])
    routes = {pair: legs for pair in permutations(codes("spoken"), 2) if (legs := find_route(*pair))}
    ready = {model: is_ready(model) for model in {leg.model for legs in routes.values() for leg in legs}}
    return TextPairs(
        pairs=[
            TextPair(
                source=source,
                target=target,
                models=[leg.model for leg in legs],
                downloaded=all(ready[leg.model] for leg in legs),
            )
            for (source, target), legs in routes.items()
        ]
    )


SERVICE = Service(
    "text2text",
    TEXT_TO_TEXT.bind(text_to_text),
    LIST_TEXT_PAIRS.bind(list_text_pairs),
    data=lambda chosen: [
        chosen.models / "text2text",
        chosen.models / "fudge",
        *chosen.text2text_models.values(),
    ],
)
