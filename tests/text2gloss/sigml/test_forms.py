"""Both forms of SiGML mean the sign that they were written from."""

from itertools import chain

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from signloom.gloss2pose.sigml.signs import from_sigml
from signloom.shared.core.errors import InvalidInputError
from signloom.shared.languages import sign_language_data
from signloom.shared.languages.schemas import ManualAlphabet, NumberSigns
from signloom.shared.signs.notation.hamnosys import read_hamnosys
from signloom.shared.signs.notation.synthesis import from_hamnosys
from signloom.shared.signs.pointing import pointing_signs
from signloom.text2gloss.sigml.cwasa import cwasa_tags
from signloom.text2gloss.sigml.document import SigmlSign, write_sigml

BSL = sign_language_data("bfi", ManualAlphabet).letters
DGS = sign_language_data("gsg", NumberSigns).signs
SHORT = {"[": "parbegin", "+": "plus", "]": "parend", "(": "seqbegin", ")": "seqend", "/": "between"}
SHORT |= {"{": "altbegin", "|": "metaalt", "}": "altend"}
HANDS = "[ fist extfingeru palmd + flathand extfingero palmu ] chest"


def names(short):
    return " ".join(f"ham{SHORT.get(name, name)}" for name in short.split())


def test_letters_and_numbers_take_the_forms_that_cwasa_reads():
    for letter in "hj":
        assert cwasa_tags(BSL[letter]) == ["hamsymmlr", *BSL[letter].split()]
    for letter in "kx":
        tags = " ".join(cwasa_tags(BSL[letter]))
        assert names("[ indexfinger fingermidjoint + indexfinger fingermidjoint") in tags
        assert "side" not in tags
    changes = "[ replace fist + replace finger2345 thumboutmod fingerhookmod ] repeatfromstart"
    assert " ".join(cwasa_tags(DGS["60"])).endswith(names(changes))


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("fist upperarm touch moveX", "fist Upperarm touch movex"),
        ("nomotion fist { moveu | moved | moveo } { fast | slow }", "fist moveu fast"),
        ("fist [ indexfinger fingerpad thumbside + palm ]", "fist [ indexfinger fingerpad + palm ]"),
        (
            "fist [ fingerside pinkyside + pinky fingerside thumbside ]",
            "fist [ pinkyside + pinky fingerside ]",
        ),
        (
            "symmlr fist replace [ fist + flathand ] [ extfingeru + extfingero ] palmd",
            "symmlr fist [ replace fist extfingeru palmd + replace flathand extfingero palmd ]",
        ),
        (
            f"{HANDS} moveu fast ( [ moveo + movel ] replace flathand ) + fist moved",
            f"symmlr {HANDS} [ moveu fast + nomotion ]"
            " ( [ moveo + movel ] [ replace flathand + nomotion ] ) + fist moved",
        ),
        (f"{HANDS} [ moveu replace flathand ]", f"{HANDS} [ moveu replace flathand ]"),
    ],
)
def test_other_signs_of_the_same_kinds(written, read):
    assert cwasa_tags(names(written)) == names(read).split()


@pytest.mark.parametrize(
    "hamnosys",
    [
        *chain(BSL.values(), list(DGS.values())[::3], list(pointing_signs("ase").values())[::4]),
        names(
            "symmlr alternatingmotion cee12 thumbopenmod extfingeru palmd circlel smallmod repeatfromstart"
        ),
        names("finger2 extfingeru palml chin lrat ( touch indexfinger fingertip ) moveo wavy fast halt"),
        names("flathand extfingero palmd chest moved ( repeatfromstartseveral mover ) + fist palml twisting"),
        names(f"{HANDS} moveo ( brushing palm ) repeatfromstart repeatfromstartseveral"),
    ],
    ids=lambda hamnosys: hamnosys.replace("ham", "")[-30:],
)
def test_the_gestural_form_is_signed_like_its_hamnosys(hamnosys):
    (sign,) = from_sigml(write_sigml([SigmlSign("A", hamnosys)], gestural=True))
    assert sign.unrealised == ()
    np.testing.assert_allclose(sign.motion, from_hamnosys(hamnosys).motion, atol=0.5)


PHRASES = [
    *("fist", "flathand thumboutmod", "extfingeru", "palmd", "chest", "palm touch", "fingerpad thumbside"),
    *("moveu", "circleo clockfull", "twisting", "nomotion", "fast", "repeatfromstart", "alternatingmotion"),
    *("replace fist", "replace [ fist + flathand ]", "( brushing chest )", "( repeatcontinue mover )"),
    *("touch", "etc", "nondominant", "( head nodding )"),
]
RUNS = st.recursive(
    st.sampled_from(PHRASES),
    lambda runs: st.builds(
        str.format,
        st.sampled_from(["{} {}", "[ {} {} ]", "[ {} + {} ]", "( {} {} )", "{{ {} | {} }}"]),
        runs,
        runs,
    ),
    max_leaves=8,
)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(RUNS)
def test_whatever_is_read_can_be_written_in_both_forms(run):
    hamnosys = names(f"{HANDS} {run}")
    try:
        read_hamnosys(hamnosys)
    except InvalidInputError:
        return
    read_hamnosys(" ".join(cwasa_tags(hamnosys)))
    assert "<split_handconfig>" in write_sigml([SigmlSign("A", hamnosys)], gestural=True)
