"""Signloom beside spoken-to-signed, on the same lexicon: our LSF pack, exported for it.

python benchmarks/versus_reference.py [process] [http] [command] [lexicon]

With no name, it runs all four parts.
"""

import csv
import json
import os
import random
import subprocess
import sys
import tempfile
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median

from measuring import SIGNLOOM, issue_key, median_ms, requests_per_second, run_command, serving
from reference import reference_python

from signloom.gateway.messages import TextToPose
from signloom.gateway.pipelines import text_to_pose
from signloom.gloss2pose.composing.requests import gloss_to_pose
from signloom.shared.contracts.signing import GlossRequest
from signloom.shared.core.settings import settings
from signloom.shared.signs.lexicon.pack import write_pack
from signloom.shared.signs.library.installed import library

TEXT = "Bonjour ! Demain je mange au restaurant avec maman."
ENGLISH = "Hello! Tomorrow I eat at the restaurant with my mother."
# Runs in the reference's environment, with its pose cache warm.
REFERENCE_IN_PROCESS = """
import contextlib, io, json, sys
sys.path.insert(0, sys.argv[1])
from measuring import median_ms
from spoken_to_signed.gloss_to_pose import CSVPoseLookup, gloss_to_pose
lookup = CSVPoseLookup(sys.argv[2])
def sign(names):
    gloss_to_pose([(name, name) for name in names], lookup, "fr", "fsl").pose.write(io.BytesIO())
with contextlib.redirect_stdout(io.StringIO()):
    took = median_ms(sign, json.loads(sys.argv[3]))
print(took)
"""


def row(what, ours, theirs, more_is_better=False):
    ratio = ours / theirs if more_is_better else theirs / ours
    print(f"| {what} | {ours:,.3f} | {theirs:,.3f} | {ratio:,.2f} |", flush=True)


def sign(names):
    return gloss_to_pose(GlossRequest(glosses=names, signed="fsl"))


def in_process(export, sentences):
    arguments = [Path(__file__).parent, export, json.dumps(sentences)]
    theirs = float(subprocess.check_output([reference_python(), "-c", REFERENCE_IN_PROCESS, *arguments]))
    row(f"Gloss to pose in process, {len(sentences[0])} signs, ms", median_ms(sign, sentences), theirs)


def in_turns(ours, theirs, rounds):
    """Each one's results. Taking turns keeps a slow spell of the machine from falling on one of them."""
    return zip(*[(ours(), theirs()) for _ in range(rounds)], strict=True)


def over_http(export, sentences):
    """The ratio that counts is between the best rate of each server."""
    rates = {f"{count} at a time": http_rates(export, sentences, count) for count in (1, 4)}
    rates["each at its best"] = map(max, *rates.values())
    for how, both in rates.items():
        row(f"Gloss to pose over HTTP, {how}, requests a second", *both, more_is_better=True)


def http_rates(export, sentences, connections):
    """Ours and theirs. Their server is started as its README says."""
    variables, headers = issue_key(export.parent)
    ours = [SIGNLOOM, "serve", "--port", "{port}"]
    hypercorn = reference_python().with_name("hypercorn")
    theirs = [hypercorn, "spoken_to_signed.server:app", "--bind", "127.0.0.1:{port}"]
    pair = {"spoken_language": "fr", "signed_language": "fsl"}
    our_bodies = [{"glosses": names, "signed": "fsl"} for names in sentences]
    their_bodies = [{"tokens": [{"gloss": name} for name in names], **pair} for names in sentences]
    rate = partial(requests_per_second, seconds=2.5, connections=connections)
    with (
        serving(ours, **variables) as (our_port, _),
        serving(theirs, "/health", LEXICON_PATH=str(export)) as (their_port, _),
    ):
        rates = in_turns(
            lambda: rate(our_port, "/v1/gloss-to-pose", our_bodies, headers),
            lambda: rate(their_port, "/gloss-to-pose", their_bodies),
            rounds=3,
        )
    return [*map(median, rates)]


def cold_command(export, scratch):
    ours = [SIGNLOOM, "translate", TEXT, "--spoken", "fr", "--signed", "fsl", "-o", scratch / "a.pose"]
    theirs = [reference_python().with_name("text_to_gloss_to_pose"), "--text", TEXT, "--glosser", "simple"]
    theirs += ["--lexicon", export, "--spoken-language", "fr", "--signed-language", "fsl"]
    theirs += ["--pose", scratch / "b.pose"]
    in_asl = [SIGNLOOM, "translate", ENGLISH, "--signed", "ase", "-o", scratch / "a.pose"]
    results = zip(
        *[[run_command(command, runs=1) for command in (ours, in_asl, theirs)] for _ in range(9)], strict=True
    )
    *our_medians, their_medians = ([*map(median, zip(*runs, strict=True))] for runs in results)
    for language, medians in zip(("LSF", "ASL against its LSF"), our_medians, strict=True):
        for unit, *figures in zip(("s", "CPU s", "MB"), medians, their_medians, strict=True):
            row(f"Text to pose from a cold command line, {language}, {unit}", *figures)


def large_lexicon():
    requests = [TextToPose(text=TEXT, signed="fsl")] * 200
    small = median_ms(text_to_pose, requests)
    signs = library().lexicon("fsl").signs
    letters = str.maketrans("0123456789", "bcdfghjklm")

    def filler(number):
        word = f"x{number}".translate(letters)
        source = signs[number % len(signs)]
        return replace(source.entry, id=word, gloss=word.upper(), keywords={"fr": (word,)}), source.motion()

    write_pack(settings().lexicons / "large.pack", map(filler, range(20_000 - len(signs))))
    large = median_ms(text_to_pose, requests)
    print(f"\nText to pose: {small:.2f} ms with {len(signs)} entries, {large:.2f} ms with 20,000.")


def main(scratch, parts):
    os.environ["SIGNLOOM_HOME"] = str(scratch / "home")
    export = scratch / "export"
    subprocess.run([SIGNLOOM, "lexicon", "export", "lsf", export], check=True, capture_output=True)
    # Only what the export holds: the reference drops another word in process, and its server spells it.
    with (export / "index.csv").open(encoding="utf-8") as index:
        names = sorted({entry["glosses"] for entry in csv.DictReader(index) if entry["glosses"].isalpha()})
    draw = random.Random(0)
    sentences = [draw.sample(names, 6) for _ in range(15)]

    print("| | Signloom | spoken-to-signed | Times better |\n|---|--:|--:|--:|")
    if "process" in parts:
        in_process(export, sentences)
        in_process(export, [draw.sample(names, 60) for _ in range(3)])
    if "http" in parts:
        over_http(export, sentences)
    if "command" in parts:
        cold_command(export, scratch)
    if "lexicon" in parts:
        large_lexicon()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder), sys.argv[1:] or ["process", "http", "command", "lexicon"])
