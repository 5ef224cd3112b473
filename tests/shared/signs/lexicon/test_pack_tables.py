import gc
import weakref

from signloom.shared.contracts.credit import Credit
from signloom.shared.core.settings import settings
from signloom.shared.signs.lexicon.entry import Entry
from signloom.shared.signs.lexicon.lexicon import Lexicon
from signloom.shared.signs.lexicon.pack import pack_in_memory


def lexicon(word):
    entry = Entry("a", word.upper(), "ase", {"en": (word,)}, Credit("Test", "MIT"))
    return Lexicon(["ase"], [pack_in_memory("tables", [(entry, None)])])


def test_cached_tables_follow_their_pack_and_survive_damage():
    assert list(lexicon("cat").by_keyword("en")) == ["cat"]
    assert list(lexicon("dog").by_keyword("en")) == ["dog"]
    cached = settings().cache / "lexicons" / "tables.npz"
    cached.write_bytes(cached.read_bytes().replace(b"DOG", b"FOG"))
    assert lexicon("dog").by_id["tables:a"].entry.gloss == "DOG"


def test_an_index_does_not_keep_its_lexicon_alive():
    opened = lexicon("cat")
    indexes, alive = (opened.by_keyword("en"), opened.by_gloss, opened.by_id), weakref.ref(opened)
    del opened
    gc.collect()
    assert alive() is None
    assert indexes[0]["cat"] == indexes[1]["cat"] == [indexes[2]["tables:a"]]
