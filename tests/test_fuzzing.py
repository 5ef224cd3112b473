"""Sound documents, mangled at random, give an answer or a clear error: no crash and no hang.

FUZZ_SEED and FUZZ_EXAMPLES choose other manglings, or more. Stored files are in test_damaged_files.py.
"""

import os
import re
import signal
from contextlib import suppress
from random import Random

import numpy as np
import pytest

from signloom.gateway.messages import SubtitlesToPose
from signloom.gateway.subtitles.track import SubtitleTrack
from signloom.gloss2pose.service import gloss_to_pose, notation_to_pose
from signloom.shared.contracts.signing import GlossRequest, NotationRequest
from signloom.shared.core.errors import SignloomError
from signloom.shared.signs.motion.pose_file import read_motion

HANG_CPU_SECONDS = 60
AWKWARD = ["9" * 12, "9" * 5000, "1e999", "nan", *'\0\n\r -²٣🙂<>[]{}()"&:=,']

HAMNOSYS = [
    "hamsymmlr hamflathand hamthumboutmod hamextfingeru hambetween hamextfingerul hampalmd hamchin hamtouch"
    " hamparbegin hammoveo hamarcu hamreplace hamfist hamparend hamrepeatfromstart",
    "hamparbegin hamfinger2 hamplus hamfist hamparend hamextfingero hampalml hamfingertip hamindexfinger"
    " hamclose hamseqbegin hamcircleo hamsmallmod hamfingerplay hamseqend hamrepeatreverse",
]
SIGML = [
    '<sigml><hns_sign gloss="A" speed="1.5"><hamnosys_nonmanual><hnm_mouthpicture picture="mEr"/>'
    '<hnm_eyebrows tag="RB"/></hamnosys_nonmanual><hamnosys_manual><hamfist/><hamextfingeru/><hampalmd/>'
    "<hamchest/><hammoveo/></hamnosys_manual></hns_sign></sigml>",
    '<sigml><hamgestural_sign gloss="B" duration="1.2" timescale="1"><sign_nonmanual><head_tier>'
    '<head_movement movement="SH"/></head_tier></sign_nonmanual>'
    '<sign_manual both_hands="true" lr_symm="true">'
    '<handconfig handshape="finger23" bend2="1 2 3"/><handconfig extfidir="u" palmor="d"/>'
    '<location_bodyarm location="chin" side="right_at" contact="touch"/><rpt_motion repetition="fromstart">'
    '<directedmotion direction="o" curve="u"/><circularmotion axis="l" size="small"/></rpt_motion>'
    "</sign_manual></hamgestural_sign></sigml>",
]
SIGNWRITING = [
    "AS14c20S27106M518x529S14c20481x471S27106503x489 S38800464x496",
    "M528x557S14c21473x531S2890a499x527S30a00482x482S33e00482x482S20500495x520",
    "𝠀񁲡񈩧𝠃𝤘𝤣񁲡𝣳𝣩񈩧𝤉𝣻",
]
GLOSS_LINES = [
    "[happy] <brows-up: DEMAIN>, fs-ZOÉ IX-3a <headshake: VENIR[from=right, to=signer] 117[digits]>!",
    'MERCI[speed=1.5, pause=200, mouth="merci"] -1250.5 9:15 3/4 GARE[at=left]?',
]
CUES = [
    "1\n00:00:01,000 --> 00:00:02,500\n- <i>Merci</i>\n- Non. (rit)\n\n"
    "2\n00:00:02,000 --> 00:00:04,000\nPAUL : 2\n",
    "WEBVTT\n\nNOTE a\n\nid\n00:01.000 --> 00:02.000 line:0\n<v Al>Oui &amp; <00:01.500><c.a>non</c>&#233;\n",
    "[Script Info]\nScriptType: v4.00+\n\n[Events]\nFormat: Layer, Start, End, Style, Name, MarginL, MarginR,"
    " MarginV, Effect, Text\nDialogue: 0,0:00:01.00,0:00:02.00,Default,,0,0,0,,{\\i1}Merci\\Nmaman.\n",
    '<tt xmlns="http://www.w3.org/ns/ttml"><body><div><p begin="00:00:01.000" end="2.5s">Merci<br/>'
    '<span>maman</span></p><p begin="3s" end="3100ms">Oui</p></div></body></tt>',
]


def notation(field):
    return lambda text: check_motion(notation_to_pose(NotationRequest(**{field: text})))


def gloss_line(text):
    check_motion(gloss_to_pose(GlossRequest(signed="fsl", glosses=text)))


def check_motion(signing):
    assert np.isfinite(read_motion(signing.pose)).all()


def subtitles(text):
    next(SubtitleTrack(text, SubtitlesToPose(signed="fsl")).scenes())


def mangled(documents, random):
    """One of `documents`, with words or tags dropped, repeated, or replaced by others of any of them."""
    split = [re.findall(r"<[^<>=]*>|S\w{5}|\d+|[A-Za-z]\w*|.|\n", document) for document in documents]
    parts = list(random.choice(split))
    for _ in range(random.choice([1, 1, 2, 4])):
        at, others = random.randrange(len(parts) + 1), random.choice(split)
        alike = [part for part in others if part[0].isalnum() == "".join(parts[at : at + 1])[:1].isalnum()]
        kinds = [[], parts[at : at + 1] * random.choice([2, 300]), [random.choice(AWKWARD)]]
        parts[at : at + 1] = random.choice([*kinds, *[[random.choice(alike or others)]] * 2])
    text = "".join(parts)
    return text[: random.randrange(len(text) + 1)] if random.random() < 0.1 else text


@pytest.fixture
def fail_on_hanging():
    def hung(*_):
        pytest.fail("it hangs")

    usual = signal.signal(signal.SIGVTALRM, hung)
    yield lambda: signal.setitimer(signal.ITIMER_VIRTUAL, HANG_CPU_SECONDS)
    signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    signal.signal(signal.SIGVTALRM, usual)


@pytest.mark.parametrize(
    ("read", "documents"),
    [
        pytest.param(notation("hamnosys"), HAMNOSYS, id="HamNoSys"),
        pytest.param(notation("sigml"), SIGML, id="SiGML"),
        pytest.param(notation("signwriting"), SIGNWRITING, id="SignWriting"),
        pytest.param(gloss_line, GLOSS_LINES, id="gloss lines"),
        pytest.param(subtitles, CUES, id="cues"),
    ],
)
def test_a_mangled_document_is_read_or_refused(read, documents, fail_on_hanging):
    for document in documents:
        read(document)
    random = Random(os.environ.get("FUZZ_SEED", "0"))
    for _ in range(int(os.environ.get("FUZZ_EXAMPLES", 100))):
        text = mangled(documents, random)
        fail_on_hanging()
        with suppress(SignloomError):
            read(text)
