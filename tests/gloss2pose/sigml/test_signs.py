import numpy as np
import pytest

from signloom.gloss2pose.composing.face import perform
from signloom.gloss2pose.sigml.signs import from_sigml
from signloom.shared.core.errors import InvalidInputError
from signloom.shared.signs.motion.channels import WEIGHTS
from signloom.shared.signs.motion.posing import at_rest
from signloom.shared.signs.notation.synthesis import from_hamnosys
from signloom.text2gloss.sigml.document import SigmlSign, write_sigml

FIST = '<handconfig handshape="fist" extfidir="u" palmor="d"/>'
HNS = "<hns_sign gloss='A'><hamnosys_manual><hamfist/></hamnosys_manual></hns_sign>"


def names(text):
    brackets = {"[": "parbegin", "]": "parend", "+": "plus", "/": "between"}
    return " ".join(f"ham{brackets.get(word, word)}" for word in text.split())


def gestural(manual, attributes="", non_manual=""):
    return (
        f'<sigml><hamgestural_sign gloss="TEST"><sign_nonmanual>{non_manual}</sign_nonmanual>\n'
        f"<sign_manual {attributes}>{manual}</sign_manual></hamgestural_sign></sigml>"
    )


@pytest.mark.parametrize(
    ("hamnosys", "attributes", "manual"),
    [
        (
            "finger23 thumbacrossmod fingerhookmod extfingeru / extfingerul palmd chin lrat touch moveo arcu",
            "",
            '<handconfig handshape="finger23" thumbpos="across" mainbend="hooked"/>'
            '<handconfig extfidir="u" second_extfidir="ul" palmor="d"/>'
            '<location_bodyarm location="chin" side="right_at" contact="touch"/>'
            '<directedmotion direction="o" curve="u"/>',
        ),
        (
            "symmlr alternatingmotion fist extfingeru palmd circlel smallmod repeatfromstartseveral",
            'both_hands="true" lr_symm="true" outofphase="true"',
            f'{FIST}<rpt_motion repetition="fromstart_several">'
            '<circularmotion axis="l" size="small"/></rpt_motion>',
        ),
        (
            "fist extfingeru palmd [ moved replace flathand ] stomach close",
            "",
            f'{FIST}<tgt_motion><par_motion><directedmotion direction="d"/><tgt_motion><changeposture/>'
            '<handconfig handshape="flat"/></tgt_motion></par_motion>'
            '<location_bodyarm location="stomach" contact="close"/></tgt_motion>',
        ),
        (
            "[ fist extfingeru palmd + flathand extfingeror palmu ]"
            " [ palm + wristback ] touch chest twisting",
            "",
            f"<split_handconfig>{FIST}"
            '<handconfig handshape="flat" extfidir="or" palmor="u"/></split_handconfig>'
            '<handconstellation contact="touch"><location_hand location="palm"/>'
            '<location_hand location="wristback"/><location_bodyarm location="chest"/></handconstellation>'
            '<wristmotion motion="twisting"/>',
        ),
    ],
    ids=["path", "symmetry", "target", "constellation"],
)
def test_gestural_sigml_means_what_its_hamnosys_means(hamnosys, attributes, manual):
    (sign,) = from_sigml(gestural(manual, attributes))
    assert (sign.gloss, sign.hamnosys, sign.unrealised) == ("TEST", None, ())
    np.testing.assert_allclose(sign.motion, from_hamnosys(names(hamnosys)).motion, atol=0.01)


def test_what_is_not_shown_is_reported():
    face = '<mouthing_tier><mouth_gesture movement="T15"/></mouthing_tier>'
    face += '<head_tier><head_movement movement="SH"/></head_tier>'
    (sign,) = from_sigml(gestural(f'{FIST}<directedmotion direction="d" bouncing="true"/>', non_manual=face))
    assert sign.unrealised == ("directedmotion bouncing", "mouth_gesture T15")
    assert np.ptp(sign.motion[:, 8, 0]) > 10  # the headshake is shown


@pytest.mark.parametrize(
    "head",
    [
        '\ufeff<?xml version="1.0" encoding="UTF-16"?>',
        '\n  <?xml version="1.0" encoding="iso-8859-1"?>',
        '<!DOCTYPE sigml SYSTEM "sigml.dtd">',
    ],
)
def test_prologues_of_real_files(head):
    assert from_sigml(f"{head}<sigml><avatar/>{HNS.replace('A', 'Ä')}</sigml>")[0].gloss == "Ä"


@pytest.mark.parametrize(
    ("document", "message"),
    [
        ("", "line 1, column 1: no element found"),
        ("<sigml>\n<hns_sign></sigml>", "line 2, column 13: mismatched tag"),
        ("<html/>", "<html> stands where <sigml> should"),
        ("<sigml/>", "holds no sign"),
        (f'<!DOCTYPE sigml [<!ENTITY a "aa">]><sigml>&a;{HNS}</sigml>', "entities are not expanded"),
        ('<!DOCTYPE sigml [<!ENTITY a SYSTEM "other.xml">]><sigml>&a;</sigml>', "entities are not expanded"),
        (
            HNS.replace("<hamfist/>", "<hamfist/>\n<hamfrog/>"),
            "line 2, column 1: <hamfrog> is not a HamNoSys",
        ),
        (HNS.replace("<hamfist/>", "<hamfist/>\n <hamparend/>"), "line 2, column 2: hamparend cannot stand"),
        (
            gestural('<handconfig handshape="claw"/>'),
            "line 2, column 15: <handconfig> cannot have handshape='claw'",
        ),
        (gestural(f"{FIST}<directedmotion/>"), "needs the attribute direction"),
        (gestural(f"{FIST}<jump/>"), "<jump> is no posture or motion"),
        (gestural(f'{FIST}<directedmotion direction="u" speed="0"/>'), "speed between 0.1 and 10"),
        (gestural(FIST + "<seq_motion>" * 5000), "nested more than 20 deep"),
        (gestural(FIST + "<nomotion/>" * 2000), "at most 1200 elements"),
        ("<sigml>" + "<a/>" * 200_001, "past the limit of 200,000 elements"),
    ],
    ids=lambda value: value[-30:],
)
def test_malformed_documents_are_refused_with_the_position(document, message):
    with pytest.raises(InvalidInputError) as caught:
        from_sigml(document)
    assert caught.value.code == "invalid-notation"
    assert message in caught.value.message


def test_a_sign_that_cannot_be_realised_is_named_and_not_dropped():
    with pytest.raises(InvalidInputError, match=r"Sign 2 \(EMPTY\).*no manual part") as caught:
        from_sigml(f"<sigml>{HNS}<hns_sign gloss='EMPTY'/></sigml>")
    assert caught.value.code == "unrealisable-notation"


def test_the_length_of_a_document_is_bounded():
    slow = HNS.replace("gloss='A'", "speed='0.1'").replace("<hamfist/>", "<hamfist/><hamcircleo/><hamslow/>")
    with pytest.raises(InvalidInputError, match="over 600 seconds"):
        from_sigml(f"<sigml>{slow * 1000}</sigml>")


def test_written_sigml_reads_back():
    hamnosys = names("symmlr ceeopen extfingeru palmd [ moveu replace fist ]")
    plain, marked = from_sigml(
        write_sigml([SigmlSign("A", hamnosys), SigmlSign("B", hamnosys, ("brows-up",))])
    )
    np.testing.assert_array_equal(plain.motion, from_hamnosys(hamnosys).motion)
    assert (marked.gloss, marked.hamnosys, marked.unrealised) == ("B", plain.hamnosys, ())
    assert (marked.motion != plain.motion).any()


@pytest.mark.parametrize(("tag", "mark"), [("RB", "brows-up"), ("FU", "brows-down")])
def test_written_brows_look_like_those_of_a_question(tag, mark):
    (sign,) = from_sigml(gestural(FIST, non_manual=f'<eye_brows movement="{tag}"/>'))
    question = at_rest(20)
    perform(question, [(range(5, 15), [mark])])
    np.testing.assert_allclose(sign.channels[5, WEIGHTS], question[10, WEIGHTS], atol=0.01)


@pytest.mark.parametrize(
    ("written", "usual"),
    [
        ("hampinchopen hamextfingeru hampalmd", "hampinch12open hamextfingeru hampalmd"),
        ("hamnomotion hamfist hamextfingeru hampalmd", "hamfist hamextfingeru hampalmd"),
        ("hamnomotion hamsymmlr hamfist hamextfingeru hampalmd", "hamsymmlr hamfist hamextfingeru hampalmd"),
    ],
)
def test_the_habits_of_public_collections(written, usual):
    elements = "".join(f"<{name}/>" for name in written.split())
    (sign,) = from_sigml(f"<hns_sign><hamnosys_manual>{elements}</hamnosys_manual></hns_sign>")
    np.testing.assert_array_equal(sign.motion, from_hamnosys(usual).motion)


@pytest.mark.parametrize(
    "pause",
    [
        "<hamgestural_sign><sign_manual/></hamgestural_sign>",
        "<hns_sign><hamnosys_manual/></hns_sign>",
        "<hns_sign><hamnosys_manual><hamnomotion/></hamnosys_manual></hns_sign>",
    ],
)
def test_an_empty_manual_part_is_a_pause(pause):
    _, rest, _ = from_sigml(f"<sigml>{HNS}{pause}{HNS}</sigml>")
    assert (len(rest.motion), rest.unrealised) == (12, ())
    assert np.ptp(rest.motion, axis=0).max() < 0.01


def test_a_pause_keeps_its_face_and_reports_its_gloss():
    (sign,) = from_sigml(gestural("", non_manual='<head_tier><head_movement movement="SH"/></head_tier>'))
    assert np.ptp(sign.motion[:, 8, 0]) > 10
    assert sign.unrealised == ("the hands, whose part is empty",)
