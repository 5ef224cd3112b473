"""The jobs that `interfaces.py` times: every feature at several numbers of sentences, signs or clips."""

import os
import random
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from types import SimpleNamespace

import av
from filming import film
from measuring import EVAL_DATA

from signloom.gateway.messages import TextToPose
from signloom.gateway.motion_files import MOTION_TYPES
from signloom.gateway.pipelines import text_to_pose
from signloom.shared.signs.library.installed import library
from signloom.shared.signs.motion.layout import FPS
from signloom.shared.signs.motion.pose_file import write_pose

SIZES = (1, 10, 100)
MOST_REQUESTS = 30
ASE = ["--signed", "ase"]
FSL = ["--signed", "fsl"]
SIGN = "<hns_sign gloss='A'><hamnosys_manual>{}</hamnosys_manual></hns_sign>".format(
    "".join(f"<ham{name}/>" for name in ("flathand", "extfingeru", "palmd", "chest", "circleo"))
)
WRITTEN_SIGN = "M518x533S10020482x503S26500484x485"  # an index finger that moves forwards


@dataclass
class Job:
    feature: str
    size: int
    signing_seconds: float
    path: str | None
    body: dict | bytes | None
    command: list | None = None
    headers: dict = field(default_factory=dict)
    other_bodies: Sequence[dict] = ()  # for later requests, so that each meets signs not yet animated
    setup: Sequence[list] = ()  # commands to run before the feature
    runs_before: int = 0  # of its command
    repeatable: bool = True  # False where a second run of its command would find the work done


def jobs_by_feature(folder, sizes, wanted):
    makers = (_in_asl, _from_french, _from_signs)
    jobs = [job for size in sizes for make in makers for job in make(folder, size) if wanted(job.feature)]
    if wanted("Video to text"):  # a hundred clips outlast the limit on a video
        jobs += [_from_video(folder, size) for size in sizes if size < max(SIZES)]
    # The phrasebook comes last, since it stays installed.
    jobs.sort(key=lambda job: (bool(job.setup), job.feature))
    return [list(group) for _, group in groupby(jobs, lambda job: job.feature)]


def _pairs(size, seed):
    lines = (EVAL_DATA / "text" / "tatoeba.en-fr.tsv").read_text("utf-8").splitlines()
    return [line.split("\t") for line in random.Random(seed).sample(lines, size)]


def _in_asl(folder, size):
    english = [pair[0] for pair in _pairs(size * MOST_REQUESTS, size)]
    text, *others = (
        {"text": " ".join(english[start : start + size]), "signed": "ase"}
        for start in range(0, len(english), size)
    )
    seconds = text_to_pose(TextToPose(**text)).duration_ms / 1000

    def job(feature, path, suffix, *more, accept="*/*", fresh=False):
        command = ["translate", text["text"], *ASE, "-o", folder / f"out.{suffix}", *more]
        return Job(f"ASL: {feature}", size, seconds, path, text, command, {"Accept": accept}, others * fresh)

    yield job("text to gloss, new sentences", "/v1/text-to-gloss", "json", "--gloss-json", fresh=True)
    yield job("text to pose, new sentences", "/v1/text-to-pose", "pose", fresh=True)
    yield Job("ASL: text to pose, known signs", size, seconds, "/v1/text-to-pose", text)
    yield job("text to avatar video", "/v1/text-to-video", "mp4")
    for kind in ("glb", "vrma"):
        yield job(f"text to .{kind}", "/v1/text-to-pose", kind, accept=MOTION_TYPES[kind])

    rows = folder / f"{size}.txt"
    rows.write_text("\n".join(english[:size]), "utf-8")
    batch = ["batch", rows, *ASE, "-o", folder / f"batch-{size}"]
    yield Job("ASL: batch of videos", size, seconds, None, None, batch, repeatable=False)
    yield Job("ASL: batch of videos, unchanged", size, seconds, None, None, batch, runs_before=1)

    book = folder / "phrasebook.csv"
    book.write_text("text;glosses\nThe train is {n:number} minutes late.;TRAIN LATE {n} MINUTE\n")
    announced = " ".join(f"The train is {number + 2} minutes late." for number in range(size))
    request = {"text": announced, "signed": "ase"}
    yield Job(
        "ASL: phrasebook to pose",
        size,
        text_to_pose(TextToPose(**request)).duration_ms / 1000,
        "/v1/text-to-pose",
        request | {"approved_only": True},
        ["translate", announced, *ASE, "--approved-only", "-o", folder / "out.pose"],
        setup=[["phrasebook", "add", book, *ASE]],
    )


def _from_french(folder, size):
    pairs = _pairs(size, size)
    english, french = (" ".join(pair[side] for pair in pairs) for side in (0, 1))
    text = {"text": french, "signed": "fsl"}
    signing = text_to_pose(TextToPose(**text))
    glosses = {"glosses": [sign.gloss for sign in signing.timeline], "signed": "fsl"}
    pose, subtitles = folder / f"{size}.pose", folder / f"{size}.srt"
    pose.write_bytes(signing.pose)
    cues = (f"{_clock(8 * n)} --> {_clock(8 * n + 8)}\n{pair[1]}\n\n" for n, pair in enumerate(pairs))
    subtitles.write_text("".join(cues), "utf-8")

    def job(feature, *rest, **more):
        return Job(feature, size, signing.duration_ms / 1000, *rest, **more)

    def translate(suffix, *source):
        return ["translate", *(source or [french]), *FSL, "-o", folder / f"out.{suffix}"]

    as_gloss = [*translate("json"), "--gloss-json"]
    sigml = {"Accept": "application/sigml+xml"}
    yield job("Text to gloss", "/v1/text-to-gloss", text, as_gloss)
    rules = text | {"glosser": "rules"}
    yield job("Text to gloss, rules", "/v1/text-to-gloss", rules, [*as_gloss, "--glosser", "rules"])
    yield job("Text to SiGML", "/v1/text-to-gloss", text, translate("sigml"), headers=sigml)
    yield job("Text to pose", "/v1/text-to-pose", text, translate("pose"))
    yield job("Text to avatar video", "/v1/text-to-video", text, translate("mp4"))
    yield job("Gloss to pose", "/v1/gloss-to-pose", glosses)
    yield job("Quality", "/v1/quality", text | glosses | {"direction": "spoken-to-signed"})
    yield job("Pose to skeleton video", "/v1/pose-to-video?style=skeleton", signing.pose)
    yield job("Pose to text", "/v1/sign-to-text?signed=fsl", signing.pose, ["recognize", pose, *FSL])
    track = "/v1/subtitles-to-pose?signed=fsl"
    yield job("Subtitles to pose", track, subtitles.read_bytes(), translate("pose", "-i", subtitles))
    if "SIGNLOOM_TEXT2TEXT_MODELS" in os.environ:
        yield job("English to French", "/v1/text-to-text", {"text": english, "source": "en", "target": "fr"})
        request, command = (
            text | {"text": english, "spoken": "en"},
            translate("pose", english, "--spoken", "en"),
        )
        yield job("English to LSF pose", "/v1/text-to-pose", request, command)


def _from_signs(folder, size):
    yield Job(
        "Notation to pose", size, size, "/v1/notation-to-pose", {"sigml": f"<sigml>{SIGN * size}</sigml>"}
    )
    written = {"signwriting": " ".join([WRITTEN_SIGN] * size)}
    yield Job("SignWriting to pose", size, size, "/v1/notation-to-pose", written)

    clips = folder / f"clips-{size}"
    clips.mkdir()
    motions = [sign.motion() for sign in random.Random(size).sample(library().lexicon("fsl").signs, size)]
    for number, motion in enumerate(motions):
        (clips / f"mot{number}.pose").write_bytes(write_pose(motion))
    add = ["lexicon", "add", clips, "--signed", "xyz", "--spoken", "fr", "--replace"]
    yield Job("Importing poses", size, sum(map(len, motions)) / FPS, None, None, add)


def _from_video(folder, size):
    video = folder / f"{size}.mp4"
    paths = random.Random(size).sample(sorted((EVAL_DATA / "lsf-videos" / "elix").glob("*.webm")), size)
    video.write_bytes(film([SimpleNamespace(path=path, seconds=()) for path in paths])[0])
    with av.open(video) as container:
        seconds = container.duration / av.time_base
    command = ["recognize", video, *FSL]
    return Job("Video to text", size, seconds, "/v1/sign-to-text?signed=fsl", video.read_bytes(), command)


def _clock(seconds):
    return time.strftime("%H:%M:%S,000", time.gmtime(seconds))
