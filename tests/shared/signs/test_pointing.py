import numpy as np
import pytest

from signloom.shared.signs.motion import layout
from signloom.shared.signs.notation.synthesis import from_hamnosys
from signloom.shared.signs.pointing import pointing_signs


@pytest.mark.parametrize("signed", ["ase", "fsl"])
def test_every_pointing_sign_is_realised_whole_and_unlike_the_others(signed):
    made = {name: from_hamnosys(hamnosys) for name, hamnosys in pointing_signs(signed).items()}
    assert [name for name, sign in made.items() if sign.unrealised] == []
    ends = {np.round(sign.motion[[0, -1]][:, layout.HANDS]).tobytes() for sign in made.values()}
    assert len(ends) == len(made)


def test_a_language_has_only_the_pointing_that_its_sources_give():
    assert {"IX-1", "IX-3a-PL"} <= pointing_signs("gss").keys()
    assert pointing_signs("gss").keys().isdisjoint(["POSS-1", "IX-PAST"])
    assert pointing_signs("ssr") == pointing_signs("fsl")
