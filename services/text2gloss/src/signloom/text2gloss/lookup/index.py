"""A lexicon as one spoken language sees it."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from weakref import WeakKeyDictionary

from signloom.shared.signs.lexicon.lexicon import Lexicon, SignIndex
from signloom.shared.spoken.accents import without_accents
from signloom.shared.spoken.analysis.analyser import analyser
from signloom.shared.spoken.scanning.scanner import Scanner
from signloom.shared.spoken.word import Word
from signloom.text2gloss.lookup.chooser import SignChooser
from signloom.text2gloss.lookup.phrases import PhraseTree, phrase_keys

_ROLE_FLAGS = frozenset(["negation", "denial", "focus", "joined", "literal"])


class KeywordIndex:
    def __init__(self, keywords: SignIndex, scanner: Scanner, spoken: str, signed: str) -> None:
        self.keywords, self.signed = keywords, signed
        self.chooser = SignChooser(keywords, spoken)
        self._scanner = scanner
        self._analyser = analyser(spoken)
        # A phrase is analysed when a text first holds its words, which keeps a large lexicon quick to open.
        self._roles = cache(self._roles_of_phrase)
        self._phrases = self._tree(key for key in keywords if not (key.isalpha() or key[:1].isdigit()))

    def may_open_phrase(self, word: Word) -> bool:
        branches = self._phrases_from(word).branches
        return word.key in branches or word.lemma_key in branches

    def phrases_at(self, words: Sequence[Word], start: int) -> Iterator[tuple[int, str]]:
        """The end and keyword of each phrase that starts here and means the same here, longest first."""
        for end, key in self._phrases_from(words[start]).matches(words, start):
            cuts_a_group = end < len(words) and words[end].has("joined")
            if not cuts_a_group and self._roles(key) == _roles(words[start:end]):
                yield end, key

    @cached_property
    def unaccented(self) -> dict[str, str | None]:
        """Keywords as people type them without accents. None where two would be typed alike."""
        index: dict[str, str | None] = {}
        for key in self.keywords:
            if (plain := without_accents(key)) != key:
                index[plain] = None if plain in index else key
        return index

    def _phrases_from(self, word: Word) -> PhraseTree[str]:
        return self._numbered_phrases if word.key[:1].isdigit() else self._phrases

    @cached_property
    def _numbered_phrases(self) -> PhraseTree[str]:
        """Kept apart, since the reader of numbers takes 30 ms to start and most texts have none."""
        return self._tree(key for key in self.keywords if key[:1].isdigit())

    def _tree(self, keywords: Iterable[str]) -> PhraseTree[str]:
        tree: PhraseTree[str] = PhraseTree()
        for key in keywords:
            for keys in self._variants(key):
                if len(keys) > 1:
                    tree.add(keys, key)
        return tree

    def _variants(self, key: str) -> Iterator[list[str]]:
        keys = phrase_keys(self._scanner.words(key))
        yield keys
        if "-" in key:
            yield phrase_keys(self._scanner.words(key.replace("-", " ")))
        casual = [part for part in keys if part not in self._analyser.word_class("negation_particle")]
        negated = len(casual) == 2 and casual[0] in self._analyser.word_class("not")
        if negated and self._analyser.morphology.form(casual[1]).verb == casual[1]:
            yield casual[::-1]  # a dictionary's "ne pas vouloir" is a sentence's "veux pas"
        elif casual != keys:
            yield casual

    def _roles_of_phrase(self, key: str) -> list[str]:
        words = [word for word in self._scanner.words(key) if word.kind != "punctuation"]
        self._analyser.analyse(words)
        return _roles(words)


def _roles(words: Sequence[Word]) -> list[str]:
    """What must agree for a phrase to match: "j'ai" is not the start of "j'ai mangé"."""
    roles: list[str] = []
    for word in words:
        reading = word.reading
        roles += reading.flags & _ROLE_FLAGS
        if reading.pos == "AUX" or reading.sense:
            roles.append(reading.sense or "AUX")
    return sorted(roles)


_indexes: WeakKeyDictionary[Lexicon, dict[str, KeywordIndex]] = WeakKeyDictionary()


def index_of(lexicon: Lexicon, scanner: Scanner, spoken: str) -> KeywordIndex:
    indexes = _indexes.setdefault(lexicon, {})
    if spoken not in indexes:
        indexes[spoken] = KeywordIndex(lexicon.by_keyword(spoken), scanner, spoken, lexicon.signed)
    return indexes[spoken]
