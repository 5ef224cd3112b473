"""simplemma's dictionary of a language, as a trie that is built once and then kept.

Loading the original takes up to a second, and importing simplemma a tenth of a cold command.
"""

from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from zlib import crc32

from marisa_trie import LABEL_ORDER, BytesTrie

from signloom.shared.core.atomic_files import replacing
from signloom.shared.core.settings import settings


class Lemmas:
    def __init__(self, spoken: str) -> None:
        path = settings().cache / f"simplemma-{version('simplemma')}" / f"{spoken}.dic"
        try:
            self._trie = _opened(path) or _kept(path, spoken)
        except OSError:  # a read-only home costs time, and nothing else
            self._trie = _built(spoken)

    def of(self, form: str) -> str | None:
        found: list[bytes] | None = self._trie.get(form)
        return found[0].decode() if found else None


class _TrieInMemory(BytesTrie):  # type: ignore[misc]
    @classmethod
    def of(cls, data: memoryview) -> BytesTrie:
        trie = cls().map(data)
        trie.data = data  # `map` neither copies it nor keeps it alive
        return trie


def _opened(path: Path) -> BytesTrie | None:
    """None if it is missing or damaged. A trie trusts its bytes, so their checksum follows them."""
    with suppress(FileNotFoundError):
        data = memoryview(path.read_bytes())
        if data[:-4] and data[-4:] == _checksum(data[:-4]):
            return _TrieInMemory.of(data)
    return None


def _checksum(data: bytes | memoryview) -> bytes:
    return crc32(data).to_bytes(4)


def _kept(path: Path, spoken: str) -> BytesTrie:
    from filelock import FileLock  # 10 ms to import, and needed once

    path.parent.mkdir(parents=True, exist_ok=True)
    # Building takes hundreds of megabytes, so others wait for it.
    with FileLock(path.with_suffix(".lock")):
        if not (trie := _opened(path)):
            trie = _built(spoken)
            with replacing(path) as file:
                file.writelines([data := trie.tobytes(), _checksum(data)])
    return trie


def _built(spoken: str) -> BytesTrie:
    from simplemma.strategies import DefaultDictionaryFactory

    lemmas = DefaultDictionaryFactory().get_dictionary(spoken)
    pairs = ((form, lemma.encode()) for form, lemma in lemmas.items())
    return BytesTrie(pairs, num_tries=1, order=LABEL_ORDER)  # twice the size, but quicker to build
