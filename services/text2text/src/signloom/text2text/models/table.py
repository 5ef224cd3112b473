"""The table from language pair to model."""

from dataclasses import dataclass

from signloom.shared.core.errors import InvalidInputError, NotInstalledError
from signloom.shared.core.settings import settings
from signloom.shared.languages import codes, require_spoken

PIVOT = "en"
SETTING = "SIGNLOOM_TEXT2TEXT_MODELS"

DEFAULT_MODELS = {
    "de-en": "Helsinki-NLP/opus-mt-de-en",
    "el-en": "Helsinki-NLP/opus-mt-grk-en",  # there is no opus-mt-el-en
    "fr-en": "Helsinki-NLP/opus-mt-fr-en",
    "it-en": "Helsinki-NLP/opus-mt-it-en",
    "nl-en": "Helsinki-NLP/opus-mt-nl-en",
    "en-de": "Helsinki-NLP/opus-mt-en-de",
    "en-el": "Helsinki-NLP/opus-mt-en-el",
    "en-fr": "Helsinki-NLP/opus-mt-en-fr",
    "en-it": "Helsinki-NLP/opus-mt-en-it",
    "en-nl": "Helsinki-NLP/opus-mt-en-nl",
}


@dataclass(frozen=True)
class Leg:
    source: str
    target: str
    model: str  # a name on the Hugging Face hub, or a folder


def model_table() -> dict[str, str]:
    """The defaults under the user's choices. An empty name takes a pair out."""
    chosen = settings().text2text_models
    for pair in chosen:
        languages = pair.split("-")
        if len(languages) != 2 or len(set(languages) & set(codes("spoken"))) != 2:
            message = f"{SETTING}: '{pair}' is not a pair such as en-fr, from {', '.join(codes('spoken'))}."
            raise InvalidInputError("invalid-setting", message)
    return {pair: model for pair, model in (DEFAULT_MODELS | chosen).items() if model}


def find_route(source: str, target: str) -> list[Leg] | None:
    """The pair's own model, else two through English; none are needed within one language."""
    if source == target:
        return []
    table = model_table()
    for pairs in ([(source, target)], [(source, PIVOT), (PIVOT, target)]):
        if all("-".join(pair) in table for pair in pairs):
            return [Leg(*pair, table["-".join(pair)]) for pair in pairs]
    return None


def route(source: str, target: str) -> list[Leg]:
    require_spoken(source)
    require_spoken(target)
    if (legs := find_route(source, target)) is None:
        message = f"No model translates {source} to {target}. Name one in {SETTING}."
        raise NotInstalledError("missing-model", message)
    return legs
