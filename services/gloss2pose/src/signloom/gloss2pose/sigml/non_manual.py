"""SiGML's codes for the face, head, shoulders and trunk, as the sign model's marks."""

from collections.abc import Iterable

from signloom.gloss2pose.sigml.document import Element
from signloom.shared.signs.notation.non_manual import MOUTHING, is_mark
from signloom.shared.spoken.pronunciation import from_sampa


def _codes(listed: str) -> dict[str, list[str]]:
    """From "CODE=mark+mark". What is no mark's name is sounds to mouth."""
    pairs = (pair.split("=") for pair in listed.split())
    return {
        code: [name if is_mark(name) else MOUTHING + name for name in names.split("+")]
        for code, names in pairs
    }


_SHOULDERS = _codes("""
    UL=shoulders-up-l UR=shoulders-up-r UB=shoulders-up HL=shoulders-forward-l HR=shoulders-forward-r
    HB=shoulders-forward SL=shrug-l SR=shrug-r SB=shrug""")
_BODY = _codes("""
    RL=trunk-turn-l RR=trunk-turn-r TL=trunk-l TR=trunk-r TF=trunk-o TB=trunk-i ST=trunk-upright
    RD=trunk-o+shoulders-forward SI=trunk-i+shrug HE=trunk-i+shoulders-up""")
_HEAD = _codes("""
    NO=nod SH=headshake SL=head-turn-l SR=head-turn-r TL=head-l TR=head-r NF=head-o NB=head-i PF=head-forward
    PB=head-back""")
_GAZE = _codes("""
    AD=gaze-viewer FR=gaze-viewer NO=gaze-viewer HD=gaze-hands HI=gaze-hands UP=gaze-u DN=gaze-d LE=gaze-l
    RI=gaze-r LU=gaze-ul LD=gaze-dl RU=gaze-ur RD=gaze-dr RO=gaze-l+gaze-ul+gaze-u+gaze-ur+gaze-r""")
_BROWS = _codes("RB=brows-up RL=brows-up-l RR=brows-up-r FU=brows-down")
_LIDS = _codes("""
    WB=eyes-wide WL=eyes-wide-l WR=eyes-wide-r SB=eyes-narrow SL=eyes-narrow-l SR=eyes-narrow-r CB=eyes-closed
    CL=eyes-closed-l CR=eyes-closed-r TB=eyes-squeezed TL=eyes-squeezed-l TR=eyes-squeezed-r BB=eyes-blink""")
_NOSE = _codes("WR=nose-wrinkled WB=nose-wrinkled")
# By teeth, jaw, lips, cheeks and tongue. ARKit's weights cannot move the tongue sideways (T12, T14, T15).
_MOUTH = _codes("""
    D01=is D02=f D03=ɛf D04=af D05=teeth-chatter D06=teeth-chatter D07=am D08=mouth-rectangle+teeth D09=fal
    J01=jaw-sideways J02=jaw-chew J03=jaw-forward J04=gagaga
    L01=ʃ L02=pr L03=pr L04=mouth-kiss L05=mouth-round L06=u L07=oa L08=boam L09=bam L10=boa L11=ba L12=bi
    L13=pi L14=pç L15=bsi L16=pf L17=pə L18=pəpəpə L19=mouth-pressed+mouth-blow L20=cheeks-puffed+mouth-blow
    L21=mouth-pressed+mouth-blow L22=cheeks-puffed+mouth-blow L23=mouth-pressed L24=mouth-pressed L25=məməm
    L26=mouth-sneer L27=tongue-inside+mouth-sucked L28=tongue-tip+mouth-sucked L29=mouth-sucked-frown
    L30=mouth-kiss-frown L31=mouth-frown L32=mouth-blow L33=aʃ L34=mouth-tense L35=mouth-blow
    C01=cheeks-puffed C02=cheeks-puffed C03=mouth-closed+cheeks-puffed C04=cheek-puffed
    C05=cheek-puffed+mouth-blow C06=cheek-puffed+mouth-blow C07=cheeks-sucked C08=cheeks-sucked
    C09=tongue-in-cheek C10=tongue-in-cheek C11=cheek-puffed+mouth-blow+cheek-puffed+mouth-blow
    C12=mouth-pout C13=jaw-chew
    T01=tongue-inside T02=tongue-tip T03=lələl T04=tongue-out+mouth-closed T05=tongue-out T06=tongue-flick
    T07=lalala T08=alalal T09=als T10=lf T11=laf T13=teeth-on-tongue T16=tongue-tip
    T17=tongue-out+mouth-open""")
# Each under its name in HamNoSys SiGML, and in gestural SiGML.
_ELEMENTS = {
    tag: codes
    for tags, codes in (
        ("hnm_shoulder shoulder_movement", _SHOULDERS),
        ("hnm_body body_movement", _BODY),
        ("hnm_head head_movement", _HEAD),
        ("hnm_eyegaze eye_gaze", _GAZE),
        ("hnm_eyebrows eye_brows", _BROWS),
        ("hnm_eyelids eye_lids", _LIDS),
        ("hnm_nose nose", _NOSE),
        ("hnm_mouthgesture mouth_gesture", _MOUTH),
    )
    for tag in tags.split()
}


def read_non_manual(elements: Iterable[Element]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The marks within `elements`, and what has none."""
    marks, unrealised = [], []
    for leaf in (leaf for element in elements for leaf in element.walk()):
        code = leaf.text("tag") or leaf.text("movement") or leaf.text("direction") or ""
        picture = (leaf.text("picture") or "").strip()
        if known := _ELEMENTS.get(leaf.tag, {}).get(code):
            marks += known
        elif sounds := from_sampa(picture):
            marks.append(MOUTHING + sounds)
        elif code or picture:
            unrealised.append(f"{leaf.tag} {code[:20]}".strip())
    return tuple(marks), tuple(unrealised)
