"""How much notation is realised, how fast, and how like recordings of the same signs it looks.

    python benchmarks/notation.py sets
    python benchmarks/notation.py recordings [--sheets FOLDER]

Both read the evaluation data in SIGNLOOM_EVAL_DATA.
"""

import csv
import json
import tarfile
import time
import unicodedata
from importlib.resources import files
from pathlib import Path

import click
import numpy as np
from measuring import EVAL_DATA

from signloom.gloss2pose.commands.sheet import contact_sheet
from signloom.gloss2pose.importing.glosses import read_gloss
from signloom.gloss2pose.sigml.signs import from_sigml
from signloom.shared.core.errors import InvalidInputError
from signloom.shared.signs.lexicon.pack import Pack
from signloom.shared.signs.library.installed import SHIPPED
from signloom.shared.signs.motion import layout
from signloom.shared.signs.motion.hand import palm_axes
from signloom.shared.signs.motion.timing import sample
from signloom.shared.signs.notation.synthesis import from_hamnosys

DATA = EVAL_DATA / "notation"
STEPS = 16


def table(language):
    with (DATA / f"{language}.csv").open(encoding="utf-8") as file:
        return [(row["gloss"], row["hamnosys"]) for row in csv.DictReader(file)]


@click.group()
def main():
    pass


@main.command()
def sets():
    """Every entry as it is written, once, in a process that has seen none of them."""
    records = json.loads((files("signwriting.hamnosys") / "parallel.json").read_bytes())
    texts = {"sgg": [text for record in records for text in record.get("hamnosys", ())]}
    texts |= {language: [text for _, text in table(language)] for language in ("gsg", "gss", "fsl")}
    with tarfile.open(DATA / "dse-sigml.tar.gz") as archive:
        members = [member for member in archive if member.name.endswith(".sigml")]
        texts["dse"] = [archive.extractfile(member).read().decode() for member in members]
    started = time.process_time()
    from_hamnosys("hamfist")
    print(f"First sign, with the grammar's build: {(time.process_time() - started) * 1000:.0f} ms")
    print("set  entries  realised  with notes  mean ms  p99 ms")
    for language, entries in texts.items():
        seconds, noted = [], 0
        for text in entries:
            started = time.process_time()
            try:
                sign = from_sigml(text)[0] if language == "dse" else from_hamnosys(text)
            except InvalidInputError:
                continue
            seconds.append(time.process_time() - started)
            noted += bool(sign.unrealised)
        print(
            f"{language}  {len(entries):7}  {len(seconds) / len(entries):8.1%}  {noted:10}"
            f"  {np.mean(seconds) * 1000:7.2f}  {np.percentile(seconds, 99) * 1000:6.2f}"
        )


def unaccented(word):
    return unicodedata.normalize("NFD", word).encode("ascii", "ignore").decode().lower().replace("-", " ")


def lsf_pairs():
    """The recordings, and each notated sign with the indexes of those that share its word."""
    pack = Pack(SHIPPED / "lsf.pack")
    recordings, by_word = [], {}
    for position, entry in enumerate(pack.entries):
        motion = pack.motion(position)
        recordings.append(motion[entry.lead_frames : len(motion) - entry.tail_frames])
        for word in entry.keywords.get("fr", ()):
            by_word.setdefault(unaccented(word), set()).add(position)
    pairs = []
    for gloss, text in table("fsl"):
        words = read_gloss(gloss, "fr").keywords
        if words and (matches := by_word.get(unaccented(words[0]))):
            try:
                pairs.append((gloss, from_hamnosys(text).motion, sorted(matches)))
            except InvalidInputError:
                continue
    return recordings, pairs


def features(motion):
    """For each hand over time: its place in the picture, its travel, its orientation and its shape."""
    frames = sample(motion, np.linspace(0, len(motion) - 1, STEPS))
    parts = []
    for weight, side in ((1.0, frames), (0.6, layout.mirrored(frames))):
        hand = side[:, layout.RIGHT_HAND].astype(float)
        centre, axes = hand[..., :2].mean(1), palm_axes(hand)
        tips = (hand[:, 4::4] - hand[:, :1]) @ axes.swapaxes(1, 2)
        own = (centre / 90, (centre - centre.mean(0)) / 45, axes[:, 1:] * 0.6, tips / 70)
        parts += [weight * part.reshape(STEPS, -1) for part in own]
    return np.concatenate(parts, 1)


def distances(query, candidates):
    """By dynamic time warping."""
    costs = np.linalg.norm(query[:, None, None] - candidates.swapaxes(0, 1)[None], axis=-1)
    best = np.full((STEPS + 1, STEPS + 1, len(candidates)), np.inf)
    best[0, 0] = 0
    for row, column in np.ndindex(STEPS, STEPS):
        before = np.minimum(np.minimum(best[row, column + 1], best[row + 1, column]), best[row, column])
        best[row + 1, column + 1] = costs[row, column] + before
    return best[-1, -1]


def ranks(recordings, pairs):
    """Each pair's rank among all recordings, among the paired ones, and from recording to notation."""
    recorded = np.array([features(motion) for motion in recordings])
    apart = np.array([distances(features(motion), recorded) for _, motion, _ in pairs])
    paired = sorted({index for *_, matches in pairs for index in matches})
    found = []
    for row, (*_, matches) in zip(apart, pairs, strict=True):
        own = matches[row[matches].argmin()]
        found.append([(others < row[own]).sum() + 1 for others in (row, row[paired], apart[:, own])])
    return np.array(found), len(paired)


@main.command()
@click.option("--sheets", type=click.Path(file_okay=False, path_type=Path), help="Draw the pairs here.")
def recordings(sheets):
    """Retrieval between LSF notation and the shipped recordings of the same words."""
    recorded, pairs = lsf_pairs()
    found, paired = ranks(recorded, pairs)
    print(f"{len(pairs)} words have both")
    tasks = ("notation to all recordings", "notation to paired recordings", "recording to paired notation")
    for task, count, rank in zip(tasks, (len(recorded), paired, len(pairs)), found.T, strict=True):
        print(
            f"{task} ({count}): first {np.mean(rank == 1):.0%}, top 5 {np.mean(rank <= 5):.0%},"
            f" median rank {np.median(rank):g}; by chance first {1 / count:.1%}"
        )
    if sheets:
        sheets.mkdir(parents=True, exist_ok=True)
        for start in range(0, len(pairs), 4):
            rows = []
            for (gloss, motion, matches), rank in zip(
                pairs[start : start + 4], found[start:, 0], strict=False
            ):
                rows += [(f"{gloss}: notation, rank {rank}", motion), ("recording", recorded[matches[0]])]
            contact_sheet(rows).save(sheets / f"pairs-{start // 4 + 1:02}.png")


if __name__ == "__main__":
    main()
