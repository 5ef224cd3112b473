"""Signs of no language, to show the spotter's geometry more forms than the open clips hold."""

from random import Random

from signloom.shared.core.errors import InvalidInputError
from signloom.shared.signs.notation.synthesis import from_hamnosys
from signloom.sign2text.observation import Take, from_motion

BASES = (
    "fist flathand finger2 finger23 finger23spread finger2345 "
    "pinch12 pinchall pinch12open cee12 ceeall ceeopen"
)
OTHER_FINGERS = (
    "finger2 pinky|finger23spread indexfinger pinky|finger23spread indexfinger middlefinger ringfinger"
)
PLACES = (
    "forehead eyes nose ear cheek lips chin neck shouldertop shoulders shoulders chest chest chest stomach"
)
WAYS = "u ur r dr d dl l ul ol o or il i ir ui di do uo"


def notation(random):
    def pick(choices):
        return random.choice(choices.split("|") if "|" in choices else choices.split())

    def maybe(chance, choices):
        return pick(choices) if random.random() < chance else ""

    def shape():
        base, *digits = (pick(OTHER_FINGERS) if random.random() < 0.15 else pick(BASES)).split()
        thumb = maybe(0.6, "thumboutmod thumbacrossmod thumbacrossmod thumbopenmod")
        return " ".join([base, thumb, maybe(0.3, "fingerstraightmod fingerbendmod fingerhookmod"), *digits])

    def turn():
        return f"extfinger{pick('u u u uo ul ul l ol o o do dl ui')} palm{pick('u ur r d d dl l l ul')}"

    def movement():
        size = maybe(0.6, "smallmod smallmod smallmod largemod")
        return random.choice(
            [
                f"move{pick(WAYS)} {size} {maybe(0.3, 'arcl arcu arcr arcd wavy')}",
                f"move{pick(WAYS)} {size}",
                f"circle{pick('o i d u l r')} {size}",
                pick("fingerplay nodding swinging twisting"),
                f"parbegin move{pick(WAYS)} {size} replace {shape()} parend",
                f"replace {random.choice([shape, turn])()}",
                "",
            ]
        )

    kind = random.random()
    action = movement()
    action += " " + maybe(0.35 if action else 0, "repeatfromstart|repeatreverse")
    if kind < 0.15:
        contact = f"{pick('palm handback fingertip thumbside')} {pick('touch close')}"
        hands = (
            f"parbegin {shape()} {turn()} plus {pick('flathand fist')} extfingeror palm{pick('u r d')} parend"
        )
        return f"{hands} {contact} {action}"
    place = f"{pick(PLACES)} {maybe(0.45, 'lrat|lrat')} {maybe(0.4, 'touch close')}"
    return f"{'symmlr' if kind < 0.45 else ''} {shape()} {turn()} {place} {action}"


def synthesised(count, seed):
    random, takes = Random(seed), []
    while len(takes) < count:
        try:
            motion = from_hamnosys(" ".join(f"ham{name}" for name in notation(random).split())).motion
        except InvalidInputError:
            continue
        takes.append(Take(f"synthesised {len(takes)}", from_motion(motion), 1, len(motion) - 2))
    return takes
