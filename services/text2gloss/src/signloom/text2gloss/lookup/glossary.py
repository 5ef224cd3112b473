"""The glossary of a request, on top of the installation's."""

import re
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

from signloom.shared.core.errors import InvalidInputError, TooLargeError, UnavailableError
from signloom.shared.core.settings import settings
from signloom.shared.signs.glossary import read_glossary
from signloom.shared.spoken.scanning.scanner import Scanner
from signloom.text2gloss.lookup.phrases import LONGEST_PHRASE, PhraseTree, phrase_keys
from signloom.text2gloss.lookup.terms import DROP

MOST_TERMS = 20_000
LONGEST_TERM = 200
LONGEST_GLOSSES = 2000
_SLOT = re.compile(r"\{[\w:]+\}")


def glossaries(terms: Mapping[str, str], scanner: Scanner) -> list[PhraseTree[str]]:
    """Best first."""
    trees = [_tree(terms, scanner)] if terms else []
    if path := settings().glossary:
        try:
            trees.append(_file_tree(path, path.stat().st_mtime_ns if path.exists() else 0, scanner))
        except (InvalidInputError, TooLargeError) as error:  # the installation's fault, not the request's
            raise UnavailableError(error.code, f"SIGNLOOM_GLOSSARY: {error}") from None
    return trees


@lru_cache(maxsize=16)
def _file_tree(path: Path, _changed: int, scanner: Scanner) -> PhraseTree[str]:
    return _tree(read_glossary(path, scanner.spoken), scanner)


def _tree(terms: Mapping[str, str], scanner: Scanner) -> PhraseTree[str]:
    if len(terms) > MOST_TERMS:
        raise TooLargeError("glossary-too-large", f"A glossary holds at most {MOST_TERMS} terms. Shorten it.")
    tree: PhraseTree[str] = PhraseTree()
    for term, glosses in terms.items():
        short = len(term) <= LONGEST_TERM and len(glosses) <= LONGEST_GLOSSES
        keys = phrase_keys(scanner.words(term)) if short else []
        has_glosses = glosses.strip() == DROP or any(map(str.isalnum, glosses))
        if _SLOT.search(term):
            message = f"The glossary term {term[:40]!r} has a slot, which only the phrasebook can fill."
            raise InvalidInputError("invalid-glossary", message)
        if not 0 < len(keys) <= LONGEST_PHRASE or not has_glosses:
            message = (
                f"The glossary term {term[:40]!r} needs 1 to {LONGEST_PHRASE} words in up to {LONGEST_TERM} "
                f"characters, and glosses in up to {LONGEST_GLOSSES}, or {DROP} to drop it."
            )
            raise InvalidInputError("invalid-glossary", message)
        tree.add(keys, glosses)
    return tree
