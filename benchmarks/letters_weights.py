"""Make the shipped weights that read fingerspelling, from open data and synthesised letters alone.

    python benchmarks/letters_weights.py [shape] [letter] [word]

Each network builds on those before it, and is written when it is done: to resume, name those that are left.
Together they take about four minutes on one core, once the LSF clips are tracked.
"""

import sys

import numpy as np
import torch
from letters import SPELLED
from letters_hands import Hands, turned
from letters_sentences import AROUND, BETWEEN, OTHER, filmed, performed, varied
from recognition_data import hand_takes, lsf_clips, sentence, sentences
from torch.nn import functional

from signloom.shared.languages import language_data
from signloom.shared.languages.schemas import ManualAlphabet
from signloom.shared.signs.motion.geometry import angle_between, length
from signloom.shared.signs.motion.tracking import LEFT, RIGHT
from signloom.shared.signs.notation.animation.hand import hand_points
from signloom.shared.signs.notation.animation.handshapes import joint_angles
from signloom.shared.signs.notation.signwriting.handshapes import form_of
from signloom.shared.signs.notation.signwriting.symbols import HANDS
from signloom.shared.signs.notation.synthesis import from_hamnosys
from signloom.sign2text.observation import from_motion, observe
from signloom.sign2text.spotting import letter_networks as networks
from signloom.sign2text.spotting.alphabet import Alphabet
from signloom.sign2text.spotting.letter_networks import MOVEMENT_WEIGHT, normalised, run

# Sentences made of each alphabet. Only some languages have signs to put between the words.
ALPHABETS = {"ase": 160, "fsl": 160, "gsg": 50, "sgg": 60, "ise": 25, "gss": 15, "dse": 50, "bfi": 110}
_MOST_LETTERS = 40


def new_layers(network, inputs, width, outputs):
    layers = {
        network: torch.randn(width, outputs) * 0.3 / width**0.5,
        f"{network}.bias": torch.zeros(outputs),
    }
    for number, spacing in enumerate(networks.SPACINGS[network]):
        taps, size = 3 if spacing else 1, width if number else inputs
        layers[f"{network}{number}"] = torch.randn(taps, size, width) / (taps * size) ** 0.5
        layers[f"{network}{number}.bias"] = torch.zeros(width)
    return layers


def minimise(loss, layers, steps, rate):
    parameters = [values.requires_grad_() for values in layers.values()]
    optimiser = torch.optim.AdamW(parameters, rate, weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, steps, pct_start=0.1)
    losses = []
    for step in range(1, steps + 1):
        optimiser.zero_grad()
        (value := loss()).backward()
        torch.nn.utils.clip_grad_norm_(parameters, 2)
        optimiser.step()
        schedule.step()
        losses.append(value.item())
        if step % (steps // 5) == 0:
            print(f"step {step}: loss {np.mean(losses[-steps // 10 :]):.3f}", flush=True)
    return {name: values.detach().numpy() for name, values in layers.items()}


def letter_loss(logits, truth):
    """A softmax over the letters and "no letter"."""
    return functional.cross_entropy(functional.pad(logits, (0, 1)), torch.as_tensor(truth))


def letter_hands():
    """The different hands with which the letters start and end, and those of each alphabet."""
    hands, members = [], []
    for signed in ALPHABETS:
        members.append(set())
        for hamnosys in language_data(signed, ManualAlphabet).letters.values():
            frames = from_motion(from_hamnosys(hamnosys).motion)[np.array([0, -1])]
            weak = frames.hands[frames.raised[:, LEFT] > 0.5, LEFT] * networks.MIRROR
            for hand in (*frames.hands[:, RIGHT], *weak):
                hand = hand - hand[0]
                same = [number for number, other in enumerate(hands) if length(hand - other).max() < 4]
                hands += [] if same else [hand]
                members[-1].add(same[0] if same else len(hands) - 1)
    return np.array(hands), [sorted(own) for own in members]


def shape(_, random, steps=1200):
    """Varied hands must find their own, among their alphabet's and among all that clearly differ."""
    letters, members = letter_hands()
    # Any handshape, facing as some letter does or any way, stands for other alphabets and for no letter.
    count = 3000
    local, axes = Hands(letters).local, Hands(letters).axes
    shapes = np.concatenate([[hand_points(joint_angles((form_of(base),))) for base in HANDS], local, local])
    others = shapes[random.integers(len(shapes), size=count)] @ axes[random.integers(len(axes), size=count)]
    others = turned(others, random.normal(0, 1, (count, 3)) * random.choice([0.1, 0.6, 1.5], (count, 1)))
    clean = np.concatenate([letters, others]).astype(np.float32)
    hands, inputs = Hands(clean), networks.shape_inputs(clean)
    tips = hands.local[:, 4::4]
    differing = np.array(
        [
            (length(tips - own).max(1) > 25) | (angle_between(hands.axes, facing) > 1.2)
            for own, facing in zip(tips, hands.axes, strict=True)
        ]
    ) | np.eye(len(clean), dtype=bool)
    belongs = np.array([np.isin(np.arange(len(clean)), own) for own in members])
    layers = new_layers("shape", inputs.shape[1], 224, 48)

    def loss():
        shown = np.r_[: len(letters), len(letters) + random.choice(count, 96, replace=False)]
        alphabets = random.integers(len(members), size=320)
        own = (random.random((320, len(letters))) * belongs[alphabets, : len(letters)]).argmax(1)
        truth = np.r_[own, np.arange(len(letters), len(shown)).repeat(2)]
        rivals = differing[shown[truth]][:, shown]
        rivals[: len(own)] |= belongs[alphabets][:, shown]
        others = hands.varied(shown[truth], random, np.where(random.random(len(truth)) < 0.1, 0.3, 1))
        batch = np.concatenate([inputs[shown], networks.shape_inputs(others)])
        vectors = normalised(run(layers, "shape", torch.from_numpy(batch)))
        logits = 20 * (vectors[len(shown) :] @ vectors[: len(shown)].T - 0.5)
        return letter_loss(logits.masked_fill(torch.from_numpy(~rivals), -1e4), truth)

    return minimise(loss, layers, steps, 0.004)


def spelled_sentences(alphabet, random):
    """Each as we sign it, now and then, and as several other people might."""
    for _ in range(ALPHABETS[alphabet.language]):
        own = performed(alphabet, random)
        yield from [own] * (random.random() < 0.5)
        yield from (varied(own, random, alphabet.two_handed) for _ in range(2))


def batches(columns, network, random, count, size):
    """Some stretches of `columns` in a row: the first's frames, and the others' for each output.

    The last is true for the outputs that see only their own stretch.
    """
    margin = networks.context(network)
    places = (random.integers(len(columns[0]) - size, size=count)[:, None] + np.arange(size)).ravel()
    whole = np.tile(np.pad(np.ones(size - 2 * margin, bool), margin), count)[margin:-margin]
    inputs, *rest = (torch.from_numpy(column[places]) for column in columns)
    return inputs.float(), *(column[margin:-margin] for column in rest), torch.from_numpy(whole)


def letter(known, random, steps=2000):
    """In spelled words, each frame must find its letter, or that it is on the way to one."""
    alphabets, rows = [Alphabet(signed, known) for signed in ALPHABETS], []
    for number, alphabet in enumerate(alphabets):
        for one in spelled_sentences(alphabet, random):
            logits, _, inputs = alphabet.shape_outputs(one.frames)
            logits = np.pad(logits, [(0, 0), (0, _MOST_LETTERS - logits.shape[1])], constant_values=-99)
            near = np.convolve(one.labels != OTHER, np.ones(15), "same") > 0
            row = inputs.astype("f2"), logits.astype("f2"), one.labels, np.full(len(inputs), number)
            rows.append([column[near] for column in row])
    columns = [np.concatenate(column) for column in zip(*rows, strict=True)]
    # Most letters are held still, and have one movement.
    windows = [alphabet.movement_inputs() for alphabet in alphabets]
    windows = np.concatenate([np.resize(own, (_MOST_LETTERS, *own.shape[1:])) for own in windows])
    windows, movement_of = np.unique(windows.round(2) + 0, axis=0, return_inverse=True)
    movement_of = torch.from_numpy(movement_of.reshape(len(alphabets), -1))
    layers = new_layers("letter", windows.shape[2], 64, 17)

    def loss():
        inputs, logits, labels, numbers, whole = batches(columns, "letter", random, 28, 72)
        outputs = run(layers, "letter", inputs)
        movements = run(layers, "letter", torch.from_numpy(np.concatenate(windows)))[:: windows.shape[1], 1:]
        shown, judged = whole & (labels >= 0), whole & (labels != OTHER)
        alike = normalised(outputs[shown, 1:]) @ normalised(movements).T
        alike = alike.gather(1, movement_of[numbers[shown]])
        logits = logits[shown] + MOVEMENT_WEIGHT * (alike - alike.max(1, keepdim=True).values)
        timing = functional.binary_cross_entropy_with_logits(outputs[judged, 0], shown[judged].float())
        return letter_loss(logits, labels[shown]) + 2 * timing

    return minimise(loss, layers, steps, 0.008)


def real_signing(random):
    """Open recordings that hold no spelled word."""
    clips = [clip for clip in lsf_clips() if clip.part == "training" and clip.gloss not in SPELLED]
    for fluent in (True, True, True, False):
        for group in sentences(clips, random):
            yield observe(sentence(group, random, fluent=fluent, noise=random.random() < 0.5)[0])
    yield from (filmed(take.frames, random) for take in hand_takes("dgs30")["train"][::4])


def word(known, random, steps=700):
    """Spelled words against our own signs, as they are and varied, and against real ones."""
    alphabets, rows = {signed: Alphabet(signed, known) for signed in ALPHABETS}, []

    def add(alphabet, frames, labels=None):
        if labels is None:
            frames = frames.right_dominant().mirrored() if random.random() < 0.2 else frames.right_dominant()
            labels = np.full(len(frames), OTHER)
        rows.append((alphabet.letter_outputs(frames)[2].astype("f2"), labels))

    for alphabet in alphabets.values():
        for one in spelled_sentences(alphabet, random):
            add(alphabet, one.frames, one.labels)
            if not alphabet.two_handed and random.random() < 0.1:
                add(alphabet, one.frames.mirrored(), np.full(len(one.labels), OTHER))
    for signed in random.choice(["ase", "fsl", "bfi"], 350, p=[0.6, 0.3, 0.1]):
        own = performed(alphabets[signed], random, signs=1)
        for one in (own, varied(own, random, two_handed=False)):
            add(alphabets[signed], one.frames)
    for frames in real_signing(random):
        signed = random.choice(["ase", "fsl", "gsg", "sgg", "bfi"])
        add(alphabets[signed], frames)
    columns = [np.concatenate(column) for column in zip(*rows, strict=True)]
    layers = new_layers("word", columns[0].shape[1], 40, 1)

    def loss():
        inputs, labels, whole = batches(columns, "word", random, 16, 200)
        judged = whole & (labels != AROUND)
        # Noise hides what tells synthesised hands from real ones, since only they ever spell here.
        logits = run(layers, "word", inputs + 0.35 * torch.randn(inputs.shape))[judged, 0]
        return functional.binary_cross_entropy_with_logits(logits, (labels[judged] >= BETWEEN).float())

    return minimise(loss, layers, steps, 0.008)


def main():
    parts = {part.__name__: part for part in (shape, letter, word)}
    layers = dict(networks.shipped_layers()) if networks.SHIPPED.exists() else {}
    for name in sys.argv[1:] or parts:
        torch.manual_seed(1)
        layers |= parts[name](layers, np.random.default_rng(1))
        halves = {name: values.astype(np.float16) for name, values in layers.items()}
        np.savez_compressed(networks.SHIPPED, format=networks.FORMAT, **halves)


if __name__ == "__main__":
    main()
