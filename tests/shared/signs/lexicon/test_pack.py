import struct
from pathlib import Path

import numpy as np
import pytest

from signloom.shared.contracts.credit import Credit
from signloom.shared.core.errors import InvalidInputError, UnavailableError
from signloom.shared.signs.lexicon.entry import Entry
from signloom.shared.signs.lexicon.pack import Pack, write_pack
from signloom.shared.signs.library.installed import library
from signloom.shared.signs.motion.layout import ARMS_AND_HANDS, FACE
from signloom.shared.signs.motion.signer import resting

MOTION = resting(5) + np.random.default_rng(1).uniform(-20, 20, (5, 178, 3)).astype(np.float32)


def sign(name, signed="xyz", **fields):
    return Entry(name, "HAUS", signed, {"de": ("Haus",)}, Credit("Us", "CC0"), **fields), MOTION


def test_entries_and_motion_read_back(tmp_path):
    signs = [sign("a", sense="home", notes=("blurred",)), sign("b", lead_frames=2)]
    write_pack(tmp_path / "p.pack", signs)
    pack = Pack(tmp_path / "p.pack")
    assert pack.entries == [entry for entry, _ in signs]
    assert np.abs(pack.motion(1) - MOTION)[:, ARMS_AND_HANDS].max() < 0.04
    assert np.abs(pack.motion(1) - MOTION)[:, FACE, :2].max() < 0.1


def test_a_pack_stored_in_format_1_still_opens_whole():
    pack = Pack(Path(__file__).with_name("version-1.pack"))
    words, credit = {"de": ("Haus", "Heim")}, Credit("Us", "CC0")
    assert pack.entries == [
        Entry("haus", "HAUS", "sgg", words, credit, sense="home", priority=2, lead_frames=1)
    ]
    shoulder, forehead = pack.motion(0)[1, [1, 10], :2]
    assert np.allclose([shoulder, forehead], [(171, 236), (259, 77.6)], atol=0.1)


def test_a_failed_compilation_keeps_the_old_pack(tmp_path):
    write_pack(tmp_path / "p.pack", [sign("old")])
    with pytest.raises(InvalidInputError):
        write_pack(tmp_path / "p.pack", [])
    assert Pack(tmp_path / "p.pack").entries[0].id == "old"


@pytest.mark.parametrize(
    ("damage", "advice"),
    [
        (lambda data: data[:100], "Add it again"),
        (lambda data: data[:-5], "Add it again"),
        (lambda data: b"", "Add it again"),
        (lambda data: data[:8] + struct.pack("<I", 3) + data[12:], "Upgrade Signloom"),
    ],
)
def test_an_unreadable_pack_is_named(tmp_path, damage, advice):
    path = tmp_path / "mine.pack"
    write_pack(path, [sign("a")])
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(UnavailableError, match=f"'mine'.*{advice}"):
        Pack(path)


def test_a_new_pack_is_picked_up_and_an_open_one_stays_valid(home):
    path = home / "lexicons" / "mine.pack"
    with pytest.raises(InvalidInputError, match="Unknown sign language"):
        library().lexicon("xyz")
    write_pack(path, [sign("old")])
    old = library().lexicon("xyz").signs[0]
    write_pack(path, [sign("new")])
    assert library().lexicon("xyz").signs[0].id == "mine:new"
    assert len(old.motion()) == 5


def test_signs_rank_by_language_then_recording_then_priority(home):
    signs = [
        sign("borrowed", "ise"),
        sign("notated", "slf", via="notation"),
        sign("second", "slf", priority=1),
        sign("first", "slf"),
    ]
    write_pack(home / "lexicons" / "mine.pack", signs)
    ranked = library().lexicon("slf").by_keyword("de")["haus"]
    assert [found.entry.id for found in ranked] == ["first", "second", "notated", "borrowed"]
    assert [found.entry.id for found in library().lexicon("ise").signs] == ["borrowed"]
