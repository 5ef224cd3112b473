from xml.etree import ElementTree

from hypothesis import given
from hypothesis import strategies as st

from signloom.text2gloss.sigml.document import SigmlSign, write_sigml


def test_marks_use_the_tags_that_avatars_know():
    sign = ElementTree.fromstring(write_sigml([SigmlSign("A", None, ("brows-down", "headshake"))]))[0]
    assert [(mark.tag, mark.get("tag")) for mark in sign[0]] == [("hnm_head", "SH"), ("hnm_eyebrows", "FU")]
    assert (sign[1].tag, len(sign[1])) == ("hamnosys_manual", 0)


@given(st.text(st.characters() | st.sampled_from("<>&\"'\x00\n\ud800")))
def test_any_gloss_stays_text(gloss):
    (sign,) = ElementTree.fromstring(write_sigml([SigmlSign(gloss, None)]).encode())
    written = sign.get("gloss")
    assert len(sign) == 2
    assert all(new in (old, "\ufffd") for old, new in zip(gloss, written, strict=True))
    assert written == gloss or not gloss.isprintable()
