"""Text to a model's word pieces and back, without transformers."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from pathlib import Path

from sentencepiece import SentencePieceProcessor
from tokenizers import Tokenizer

from signloom.shared.contracts.text import Gender
from signloom.text2text.models.manifest import TAGS

END = "</s>"
UNKNOWN = "<unk>"
UNWRITABLE = "\ufffd"
_SPACE = "▁"


class Pieces:
    def __init__(self, folder: Path, vocabulary: Iterable[str]) -> None:
        self.vocabulary = frozenset(vocabulary)
        if (folder / "source.spm").is_file():
            self._source = _sentencepiece(folder / "source.spm")
            self._target = _sentencepiece(folder / "target.spm")
        else:
            self._source = self._target = _tokenizer(folder / "tokenizer.json")
        self.can_read = lru_cache(4096)(lambda character: UNKNOWN not in self.of_source(character))

    def can_write(self, character: str) -> bool:
        return UNKNOWN not in self.of_target(character)

    def of_source(self, text: str) -> list[str]:
        return self._known(self._source(text))

    def of_target(self, text: str) -> list[str]:
        return self._known(self._target(text))

    def prompt(self, instruction: str, text: str, tag: Gender | None = None) -> list[str]:
        """All that the model reads: the instruction, the gender tag, the source and the end mark."""
        opening = [instruction] if instruction in self.vocabulary else self.of_source(instruction)
        return [*opening, *([TAGS[tag]] if tag else []), *self.of_source(text), END]

    def _known(self, pieces: list[str]) -> list[str]:
        """A piece that was trimmed from the vocabulary is read letter by letter."""
        known = self.vocabulary
        return [
            part if part in known else UNKNOWN
            for piece in pieces
            for part in ([piece] if piece in known else piece)
        ]


def text_of(pieces: Sequence[str]) -> str:
    return "".join(UNWRITABLE if piece == UNKNOWN else piece for piece in pieces).replace(_SPACE, " ").strip()


def _sentencepiece(path: Path) -> Callable[[str], list[str]]:
    processor = SentencePieceProcessor(model_file=str(path))
    return lambda text: processor.encode(text, out_type=str)


def _tokenizer(path: Path) -> Callable[[str], list[str]]:
    tokenizer = Tokenizer.from_file(str(path))
    tokenizer.no_truncation()
    tokenizer.no_padding()
    return lambda text: tokenizer.encode(text, add_special_tokens=False).tokens
