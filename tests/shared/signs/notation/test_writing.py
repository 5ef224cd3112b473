import numpy as np
import pytest

from signloom.shared.signs.library.dsgs import dsgs_pack
from signloom.shared.signs.library.installed import library
from signloom.shared.signs.motion.layout import HANDS
from signloom.shared.signs.notation.synthesis import from_hamnosys, synthesise
from signloom.shared.signs.notation.writing.hamnosys import write_hamnosys


def strayed(sign):
    """How far, in pixels, the hands of the written sign are from those of `sign`, on average."""
    motions = [from_hamnosys(write_hamnosys(sign)).motion, synthesise(sign, None, None).motion]
    first, second = (
        motion[np.linspace(0, len(motion) - 1, 12).round().astype(int), HANDS] for motion in motions
    )
    return np.linalg.norm(first - second, axis=-1).mean(axis=0).reshape(2, -1).mean(axis=1).max()


@pytest.mark.parametrize(
    "names",
    [
        "symmlr alternatingmotion fist thumboutmod extfingero palml chest circlel smallmod repeatfromstart",
        "finger23 middlefinger fingernail indexfinger extfingeruo extfingerol palmd lrat chest mover fast",
        "parbegin finger2 plus flathand parend parbegin extfingerd plus extfingero parend palm touch",
        "flathand palml chin seqbegin touch fingertip seqend moveo arcu chest plus nondominant fist",
    ],
)
def test_hamnosys_is_written_as_it_was_read(names):
    read = from_hamnosys(" ".join(f"ham{name}" for name in names.split()))
    assert write_hamnosys(read.sign) == read.hamnosys


def test_signs_read_from_hamnosys_move_the_same_when_written_again():
    pack = dsgs_pack()
    distances = [strayed(pack.model(position)) for position in range(0, len(pack.entries), 20)]
    assert np.mean(np.less(distances, 1)) > 0.95


def test_signs_read_from_signwriting_move_nearly_the_same_in_hamnosys():
    distances = [strayed(sign.pack.model(sign.position)) for sign in library().lexicon("ase").signs[::120]]
    assert np.median(distances) < 12  # about 2 cm
    assert np.percentile(distances, 90) < 30
