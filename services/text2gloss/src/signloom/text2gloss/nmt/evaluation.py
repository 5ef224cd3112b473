"""The outputs to be scored: of each glosser as it is served, of a model alone, or from a file."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, get_args

from signloom.shared.contracts.glosses import Gloss, Glosser, TextRequest
from signloom.shared.core.errors import InvalidInputError, NotInstalledError
from signloom.shared.spoken.text_files import read_text
from signloom.shared.transformer.gloss_model.installed import installed_model
from signloom.text2gloss.service import text_to_gloss

if TYPE_CHECKING:
    from signloom.shared.transformer.gloss_model.model import GlossModel, Target


@dataclass(frozen=True)
class SystemOutputs:
    name: str
    outputs: list[str]
    fallback: float | None = None  # the share of inputs that another glosser took over, whole or in part


def from_glossers(
    asked: Sequence[str], texts: Sequence[str], spoken: str, signed: str, note: Callable[[str], None]
) -> list[SystemOutputs]:
    """With none `asked` for, each glosser that is installed."""
    systems = []
    for glosser in get_args(Glosser):
        if asked and glosser not in asked:
            continue
        try:
            systems.append(_served(glosser, texts, spoken, signed))
            if glosser == "nmt":
                systems.append(from_model(installed_model(spoken, signed), texts, "gloss"))
        except NotInstalledError as error:
            if asked or not systems:
                raise
            note(f"Left out {glosser}: {error}")
    return systems


def from_model(model: "GlossModel", sources: Sequence[str], target: "Target") -> SystemOutputs:
    return SystemOutputs("nmt model alone", model.translate(sources, target))


def from_files(hypotheses: Path, references: Path) -> tuple[list[SystemOutputs], list[str]]:
    """The system, and the references. An empty line is an empty output."""
    outputs, expected = _lines(hypotheses), _lines(references)
    while expected and not expected[-1].strip():
        expected.pop()
    while len(outputs) > len(expected) and not outputs[-1].strip():
        outputs.pop()
    if not expected:
        raise InvalidInputError("invalid-corpus", f"{references.name} is empty.")
    if len(outputs) != len(expected):
        message = f"{hypotheses.name} has {len(outputs)} lines, but {references.name} has {len(expected)}."
        raise InvalidInputError("invalid-corpus", message)
    return [SystemOutputs(hypotheses.name, outputs)], expected


def _lines(path: Path) -> list[str]:
    # Not splitlines, which also breaks at separators that may stand inside a sentence.
    return read_text(path).replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n").split("\n")


def _served(glosser: Glosser, texts: Sequence[str], spoken: str, signed: str) -> SystemOutputs:
    outputs, fallbacks = [], 0
    for text in texts:
        request = TextRequest(text=text, spoken=spoken, signed=signed, glosser=glosser)
        sentences = text_to_gloss(request).sentences
        outputs.append(" ".join(_name(gloss, text) for sentence in sentences for gloss in sentence.glosses))
        fallbacks += any(sentence.fallback for sentence in sentences)
    return SystemOutputs(glosser, outputs, fallbacks / len(texts) if glosser == "nmt" or fallbacks else None)


def _name(gloss: Gloss, text: str) -> str:
    """Glossers give numbers as digits, but a corpus mostly glosses them as its text writes them."""
    return text[slice(*gloss.span)] if gloss.step == "number" and gloss.span else gloss.gloss
