"""spaCy's tags and dependency trees, over our own words."""

from collections.abc import Sequence
from contextlib import ExitStack
from functools import cache
from threading import Lock
from typing import NamedTuple

from signloom.shared.core.errors import InvalidInputError, NotInstalledError
from signloom.shared.core.extras import has_modules, require_extra
from signloom.shared.languages import codes, language_data
from signloom.shared.languages.schemas import WordForms
from signloom.shared.spoken.word import Word

# spaCy's vocabulary keeps every word that it meets, so it is emptied after this many.
_WORDS_KEPT = 100_000
# Of all that spaCy works out for a new word, its models read only these.
_WORD_ATTRIBUTES = "LANG", "LOWER", "NORM", "PREFIX", "SUFFIX", "SHAPE", "IS_SPACE"
_lock = Lock()  # a model serves one thread at a time


class ParsedWord(NamedTuple):
    tag: str
    relation: str
    head: int  # a root is its own


class _Parser:
    def __init__(self, name: str) -> None:
        import spacy

        from signloom.text2gloss.parsing.fused_layers import speed_up

        # The words are ours. As language "xx", French parses alike and loads without 1.6 s of token rules.
        unneeded = ["tokenizer", "ner", "lemmatizer", "senter"]
        self._model = spacy.load(name, exclude=unneeded, config={"nlp": {"lang": "xx"}})
        if "morphologizer" in self._model.pipe_names:  # it gives the tags that we use, so these add nothing
            for unused in {"tagger", "attribute_ruler"} & {*self._model.pipe_names}:
                self._model.disable_pipe(unused)
        for _, component in self._model.pipeline:
            if hasattr(component, "model"):
                speed_up(component.model)
        getters = self._model.vocab.lex_attr_getters  # type: ignore[attr-defined]
        for unread in getters.keys() - {spacy.attrs.IDS[name] for name in _WORD_ATTRIBUTES}:
            del getters[unread]
        self._memory = ExitStack()
        self._words_left = 0

    def parse(self, sentences: Sequence[Sequence[Word]]) -> list[list[ParsedWord]]:
        from spacy.tokens import Doc

        if self._words_left <= 0:
            self._memory.close()
            self._memory.enter_context(self._model.memory_zone())
            self._words_left = _WORDS_KEPT
        self._words_left -= sum(map(len, sentences))
        docs = [
            Doc(
                self._model.vocab,
                words=[word.text.strip() or "," for word in words],
                sent_starts=[position == 0 for position in range(len(words))],
            )
            for words in sentences
        ]
        for _, component in self._model.pipeline:
            if len(docs) > 1 and hasattr(component, "pipe"):
                docs = list(component.pipe(docs, batch_size=64))
            else:
                docs = [component(doc) for doc in docs]
        return [[ParsedWord(token.pos_, token.dep_, token.head.i) for token in doc] for doc in docs]


def parse(sentences: Sequence[Sequence[Word]], spoken: str) -> list[list[ParsedWord]]:
    with _lock:
        return _parser(spoken).parse(sentences)


def installed_spacy_model(spoken: str, sizes: Sequence[str] = ("md", "sm", "lg")) -> str | None:
    family = language_data(spoken, WordForms).spacy_model
    names = [f"{family}_{size}" for size in sizes if family]
    return next((name for name in names if has_modules(name)), None)


@cache
def _parser(spoken: str) -> _Parser:
    data = language_data(spoken, WordForms)
    if not data.spacy_model:
        served = [code for code in codes("spoken") if language_data(code, WordForms).spacy_model]
        message = f"The rules glosser reads {', '.join(served)}. For '{spoken}', use the lemma glosser."
        raise InvalidInputError("unsupported-glosser", message)
    require_extra("rules", "spacy")
    name = installed_spacy_model(spoken)
    if name is None:
        terms = " It is licensed for non-commercial use only." if data.spacy_model_non_commercial else ""
        raise NotInstalledError(
            "missing-model",
            f"The rules glosser needs a spaCy model for '{spoken}'.{terms} "
            f"Run: python -m spacy download {data.spacy_model}_md",
        )
    return _Parser(name)
