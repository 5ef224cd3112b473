"""How much SignWriting is realised, how fast, and how like HamNoSys and real signers it looks.

    python benchmarks/signwriting_synthesis.py sets | twins | asl | lsf | handshapes
    python benchmarks/signwriting_synthesis.py sheets FOLDER
    python benchmarks/signwriting_synthesis.py sizes

All but the last read the evaluation data in SIGNLOOM_EVAL_DATA. A file named signwriting.py would hide the
package of that name from the other benchmarks.
"""

import csv
import json
import random
import runpy
import time
from collections import Counter, defaultdict
from contextlib import suppress
from importlib.resources import files
from pathlib import Path

import click
import numpy as np
import signwriting_measures as measures
from measuring import EVAL_DATA
from PIL import Image
from scipy.stats import mannwhitneyu
from signwriting.visualizer.visualize import get_symbol_size, visualize_sign

from signloom.gloss2pose.commands.sheet import contact_sheet
from signloom.shared.core.errors import InvalidInputError
from signloom.shared.signs.lexicon.pack import Pack
from signloom.shared.signs.library.installed import SHIPPED
from signloom.shared.signs.motion import layout
from signloom.shared.signs.motion.hand import palm_axes
from signloom.shared.signs.motion.timing import sample
from signloom.shared.signs.notation.animation.hand import hand_points
from signloom.shared.signs.notation.animation.handshapes import joint_angles
from signloom.shared.signs.notation.signwriting import symbols
from signloom.shared.signs.notation.signwriting.handshapes import form_of
from signloom.shared.signs.notation.signwriting.reading import read_signwriting
from signloom.shared.signs.notation.synthesis import from_signwriting, synthesise

DATA = EVAL_DATA / "signwriting"
TUNING = click.option("--tuning", is_flag=True, help="Use the two thirds that are not set aside.")


@click.group()
def main():
    pass


def table(name):
    with (DATA / name).open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


@main.command()
@click.option("--most", default=1000, help="Signs of each set, drawn at random.")
def sets(most):
    """The share of single signs that are realised within joint limits, and the time that they take."""
    faults = runpy.run_path(Path(__file__).parents[1] / "tests/shared/signs/notation/conftest.py")[
        "_anatomy_faults"
    ]
    records = json.loads((files("signwriting.hamnosys") / "parallel.json").read_bytes())
    texts = defaultdict(list, ase=[fsw for _, fsw in measures.asl_signs()])
    texts["sgg"] = [record["signwriting"] for record in records if record.get("signwriting")]
    for row in table("puddle-samples.csv") + table("ssr.csv"):
        texts[row.get("signed", "ssr")].append(row["fsw"])
    print("set  signs  realised  within limits  reading ms  mean ms  p99 ms  refused")
    for language, entries in texts.items():
        times, refused, sound = [], Counter(), 0
        for text in random.Random(0).sample(entries, min(most, len(entries))):
            started = time.process_time()
            try:
                sign = read_signwriting(text).sign
                read = time.process_time()
                synthesis = synthesise(sign, None, None)
            except InvalidInputError as error:
                refused[getattr(error, "reason", error.code)] += 1
                continue
            times.append((1000 * (read - started), 1000 * (time.process_time() - started)))
            sound += not faults(synthesis.motion)
        count, (reading, whole) = len(times) + refused.total() - refused["several signs"], np.transpose(times)
        print(
            f"{language}  {count:5}  {len(times) / count:8.1%}  {sound / count:13.1%}  {reading.mean():10.1f}"
            f"  {whole.mean():7.1f}  {np.percentile(whole, 99):6.1f}  {dict(refused)}"
        )


def agreement(motion, twin):
    """Whether the right hands agree in handshape, orientation, place and movement, over the whole sign."""
    hands = np.array(
        [sample(each, np.linspace(0, len(each) - 1, 16))[:, layout.RIGHT_HAND] for each in (motion, twin)]
    )
    axes, centres = palm_axes(hands), hands.mean(2)
    tips = (hands[:, :, 4::4] - hands[:, :, :1]) @ axes.swapaxes(-1, -2)
    cosines = (np.einsum("tij,tij->t", *axes) - 1) / 2
    # Repetitions and the starts of circles differ freely, so a movement is its spread and its net travel.
    spreads = np.array([np.cov(centre.T) + 64 * np.eye(3) for centre in centres])
    ratios = np.linalg.eigvals(np.linalg.solve(*spreads)).real ** 0.5
    return (
        np.linalg.norm(tips[0] - tips[1], axis=-1).mean() < 15,
        np.degrees(np.arccos(cosines.clip(-1, 1))).mean() < 60,
        np.linalg.norm(np.subtract(*centres.mean(1))[:2]) < 50,
        max(ratios.max(), 1 / ratios.min()) < 3
        and np.linalg.norm(np.subtract(*(centres[:, -1] - centres[:, 0]))) < 75,
    )


def by_confidence(confidences, hits):
    confidences, hits = np.array(confidences), np.array(hits)
    area = mannwhitneyu(confidences[hits], confidences[~hits]).statistic / hits.sum() / (~hits).sum()
    thirds = np.array_split(hits[confidences.argsort(kind="stable")], 3)
    print("Top 5 by thirds of confidence:", *(f"{third.mean():.0%}" for third in thirds), f"AUC {area:.2f}")


@main.command()
@TUNING
def twins(tuning):
    """DSGS signs in SignWriting against the same in HamNoSys, by the measure of notation.py."""
    results = list(measures.twin_results(not tuning))
    ranks = np.array([rank for _, rank, _ in results])
    print(f"{len(ranks)} twins: first {np.mean(ranks == 1):.0%}, top 5 {np.mean(ranks <= 5):.0%}")
    read = [(fsw, rank, agreement(*motions)) for fsw, rank, motions in results if motions]
    agreed = np.array([row for *_, row in read])
    names = ("handshape", "orientation", "place", "movement")
    print(
        "Agreement:",
        ", ".join(f"{name} {share:.0%}" for name, share in zip(names, agreed.mean(0), strict=True)),
    )
    firsts = np.array([rank == 1 for _, rank, _ in read])
    print(
        f"All four agree in {agreed.all(1).mean():.0%}, of which {firsts[agreed.all(1)].mean():.0%} are first"
    )
    by_confidence([read_signwriting(fsw).confidence for fsw, *_ in read], [rank <= 5 for _, rank, _ in read])


def against_recordings(signs, clips, tuning):
    """Every variant of each word, among the recordings of 100 words."""
    queries, confidences = defaultdict(list), defaultdict(list)
    for word, fsw in signs:
        if word in clips and measures.set_aside(word) != tuning:
            with suppress(InvalidInputError):
                if not (reading := read_signwriting(fsw)).letters:
                    queries[word].append(measures.features(synthesise(reading.sign, None, None).motion))
                    confidences[word].append(reading.confidence)
    ranks = measures.ranks(dict(queries), clips)
    hits = {word: np.array(found) <= 5 for word, found in ranks.items()}
    shares = np.mean(
        [(hit.mean(), hit[np.argmax(confidences[word])], hit.any()) for word, hit in hits.items()], 0
    )
    choices = zip(("a variant at random", "the most confident", "the best"), shares, strict=True)
    print(
        f"{len(hits)} words, in the top 5 of 100:",
        ", ".join(f"{name} {share:.0%}" for name, share in choices),
    )
    by_confidence(np.concatenate([confidences[word] for word in hits]), np.concatenate([*hits.values()]))


@main.command()
@TUNING
def asl(tuning):
    """ASL against WLASL's signers, and one of those against the others."""
    clips = {word: found for word, found in measures.wlasl().items() if measures.set_aside(word) != tuning}
    against_recordings(measures.asl_signs(), clips, tuning)
    ranks = np.array([*measures.ranks_between_signers(clips).values()])
    print(f"{len(ranks)} words, one real clip among the others: {np.mean(ranks <= 5):.0%}")


@main.command()
@TUNING
def lsf(tuning):
    """LSF-CH against the shipped LSF recordings."""
    pack, clips = Pack(SHIPPED / "lsf.pack"), defaultdict(list)
    for position, entry in enumerate(pack.entries):
        motion = pack.motion(position)
        for word in entry.keywords.get("fr", ())[:1]:
            clips[word.lower()].append(
                [measures.features(motion[entry.lead_frames : len(motion) - entry.tail_frames])]
            )
    signs = [(row["terms"].split("|")[0].strip().lower(), row["fsw"]) for row in table("ssr.csv")]
    against_recordings(signs, {word: np.array(found) for word, found in clips.items()}, tuning)


@main.command()
def handshapes():
    """Each handshape's fingertips against the landmarks of its photographs, among those of all 261."""
    with np.load(DATA / "handshapes.npz") as stored:
        photographed = stored["world"].astype(float)
    photographed = (photographed - photographed[:, :, :1]) @ palm_axes(photographed).swapaxes(-1, -2)
    photographed[..., 2] *= np.sign(
        photographed[:, :, 4::4, 2].mean(-1, keepdims=True)
    )  # depth is often reversed
    made = np.array([hand_points(joint_angles((form_of(base),))) for base in symbols.HANDS])

    def reaches(hands):
        digits = hands[..., 1:, :].reshape(*hands.shape[:-2], 5, 4, 3)
        lengths = np.linalg.norm(np.diff(digits, axis=-2), axis=-1).sum(-1, keepdims=True)
        return (digits[..., 3, :] - digits[..., 0, :]) / lengths

    seen = ~np.isnan(photographed).all((1, 2, 3))
    apart = np.linalg.norm(
        reaches(made[seen])[:, None] - np.nanmedian(reaches(photographed[seen]), 1), axis=-1
    ).mean(-1)
    ranks = (apart < apart.diagonal()[:, None]).sum(1) + 1
    print(f"{len(ranks)} handshapes: median rank {np.median(ranks):g}, top 20 {np.mean(ranks <= 20):.0%}")


@main.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--seed", default=0)
def sheets(folder, seed):
    """Draws 200 random ASL signs beside their SignWriting."""
    folder.mkdir(parents=True, exist_ok=True)
    rows = []
    for word, fsw in random.Random(seed).sample(list(measures.asl_signs()), 200):
        with suppress(InvalidInputError):
            rows.append((word, from_signwriting(fsw).motion, visualize_sign(fsw, trust_box=False)))
    for start in range(0, len(rows), 5):
        frames = contact_sheet([row[:2] for row in rows[start : start + 5]], 6)
        sheet = Image.new("RGB", (frames.width + 150, frames.height), "white")
        sheet.paste(frames, (150, 0))
        for index, (*_, drawn) in enumerate(rows[start : start + 5]):
            drawn.thumbnail((146, 200))
            sheet.paste(drawn, (2, index * frames.height // len(rows[start : start + 5])), drawn)
        sheet.save(folder / f"signs-{start // 5 + 1:02}.png")


@main.command()
def sizes():
    """Measures every symbol in the Sutton SignWriting font again."""
    bases = range(symbols.HANDS.start, symbols.PUNCTUATION.stop)
    found = [
        get_symbol_size(f"S{base:x}{fill}{turn:x}") for base in bases for fill, turn in np.ndindex(6, 16)
    ]
    path = Path(symbols.__file__).with_name("sizes.npz")
    np.savez_compressed(path, sizes=np.array(found, np.uint8).reshape(-1, 6, 16, 2))


if __name__ == "__main__":
    main()
