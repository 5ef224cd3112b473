import os
import struct
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np
import pytest

from signloom.shared.contracts.credit import Credit
from signloom.shared.core.errors import InvalidInputError, UnavailableError
from signloom.shared.signs.lexicon.entry import Entry
from signloom.shared.signs.lexicon.pack import Pack, write_pack
from signloom.shared.signs.library.installed import library
from signloom.shared.signs.motion.layout import ARMS_AND_HANDS, FACE
from signloom.shared.signs.motion.signer import resting
from signloom.shared.signs.motion.skeleton import points
from signloom.shared.signs.notation.synthesis import from_hamnosys

MOTION = resting(5) + np.random.default_rng(1).uniform(-20, 20, (5, 178, 3)).astype(np.float32)
WAVE = from_hamnosys("hamflathand hamextfingeru hampalmd hamchest hammover hamrepeatfromstart")


def sign(name, signed="xyz", **fields):
    return Entry(name, "HAUS", signed, {"de": ("Haus",)}, Credit("Us", "CC0"), **fields), MOTION


def test_entries_and_motion_read_back(tmp_path):
    signs = [sign("a", sense="home", notes=("blurred",)), sign("b", lead_frames=2)]
    write_pack(tmp_path / "p.pack", signs)
    pack = Pack(tmp_path / "p.pack")
    assert pack.entries == [entry for entry, _ in signs]
    assert np.abs(pack.motion(1) - MOTION)[:, ARMS_AND_HANDS].max() < 0.04
    assert np.abs(pack.motion(1) - MOTION)[:, FACE, :2].max() < 0.1


def test_channels_read_back(tmp_path):
    write_pack(tmp_path / "p.pack", [(sign("a")[0], WAVE.channels)])
    pack = Pack(tmp_path / "p.pack")
    assert np.abs(pack.channels(0) - WAVE.channels).max() < 2e-4
    assert np.abs(pack.motion(0) - WAVE.motion).max() < 0.2


def test_stored_channels_still_give_the_same_points():
    motion = Pack(Path(__file__).with_name("version-2-channels.pack")).motion(0)
    fingertips = [(264.7, 426.2, -135.7), (246, 438.4, -153.1), (285.3, 402.8, -122.3), (279.6, 413, -155.4)]
    assert np.allclose(motion[1, [140, 144, 161, 177]], fingertips, atol=0.2)


def test_a_pack_stored_in_format_1_still_opens_whole():
    pack = Pack(Path(__file__).with_name("version-1.pack"))
    words, credit = {"de": ("Haus", "Heim")}, Credit("Us", "CC0")
    assert pack.entries == [
        Entry("haus", "HAUS", "sgg", words, credit, sense="home", priority=2, lead_frames=1)
    ]
    shoulder, forehead = pack.motion(0)[1, [1, 10], :2]
    assert np.allclose([shoulder, forehead], [(171, 236), (259, 77.6)], atol=0.1)
    assert np.abs(points(pack.channels(0)) - pack.motion(0))[:, :2, :2].max() < 1


def test_a_pack_stored_in_format_2_still_opens_whole():
    pack = Pack(Path(__file__).with_name("version-2.pack"))
    frames, model, notation = pack.entries
    assert frames == replace(sign("a")[0], signwriting="M518x518S10043488x483", word_priorities={"haus": 3})
    assert np.allclose(pack.motion(0)[1, 1, :2], (171, 236), atol=3)
    assert model.hamnosys is None
    assert pack.model(1) == pack.model(2) == from_hamnosys(notation.hamnosys).sign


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


def test_a_word_may_rank_its_signs_in_an_order_of_its_own(home):
    words = {"de": ("Haus", "Heim")}
    signs = [
        (replace(sign(name)[0], keywords=words, word_priorities={"haus": rank, "heim": 1 - rank}), MOTION)
        for rank, name in enumerate(["house", "home"])
    ]
    write_pack(home / "lexicons" / "mine.pack", signs)
    lexicon = library().lexicon("xyz")
    for index in (lexicon.by_keyword("de"), lexicon.by_gloss):
        assert [index[word][0].entry.id for word in ("haus", "heim")] == ["house", "home"]


def test_a_sign_kept_as_its_model_moves_as_its_notation_does(tmp_path):
    write_pack(tmp_path / "p.pack", [(sign("a")[0], WAVE.sign)])
    pack = Pack(tmp_path / "p.pack")
    assert pack.model(0) == WAVE.sign
    assert np.array_equal(pack.motion(0), WAVE.motion)
    assert pack.path.stat().st_size < 1000


def contents(pack):
    return pack.entries, [pack.motion(position).tobytes() for position in range(len(pack.entries))]


def damaged(data, count):
    """`data` with one bit flipped, cut short, or with a stretch cut out."""
    random = Random(1)
    for _ in range(count):
        # Half fall in the preamble, index and summary, which are a small part of the file.
        at = random.choice([random.randrange(len(data)), random.randrange(-450, 20) % len(data)])
        yield data[:at] + bytes([data[at] ^ 1 << random.randrange(8)]) + data[at + 1 :]
        yield data[:at]
        yield data[:at] + data[at + random.randrange(1, 50) :]


def test_a_damaged_pack_gives_the_right_answer_or_a_clear_error(tmp_path):
    write_pack(path := tmp_path / "mine.pack", [sign("a"), (sign("b")[0], WAVE.sign)])
    whole = contents(Pack(path))
    for data in damaged(path.read_bytes(), 200):
        with suppress(UnavailableError):
            assert contents(Pack(path, data)) == whole


def test_a_damaged_pack_of_format_1_which_has_no_checksum_never_gives_impossible_motion():
    path = Path(__file__).with_name("version-1.pack")
    for data in damaged(path.read_bytes(), 100):
        with suppress(UnavailableError):
            assert np.abs(Pack(path, data).motion(0)).max() < 3000


@pytest.mark.parametrize("kept", [0, 100])
def test_a_pack_that_is_cut_short_while_open_gives_a_clear_error(tmp_path, kept):
    write_pack(path := tmp_path / "mine.pack", [sign("a")])
    pack = Pack(path)
    os.truncate(path, kept)
    with pytest.raises(UnavailableError, match="'mine' cannot be read"):
        pack.motion(0)
