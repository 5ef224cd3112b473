"""The jobs that `interfaces.py` times: every feature at 1, 10 and 100 sentences, signs or clips."""

import os
import random
import time
from dataclasses import dataclass, field
from itertools import groupby
from types import SimpleNamespace

import av
from filming import film
from measuring import EVAL_DATA

from signloom.gateway.messages import TextToPose
from signloom.gateway.pipelines import text_to_pose
from signloom.shared.signs.library.installed import library
from signloom.shared.signs.motion.layout import FPS
from signloom.shared.signs.motion.pose_file import write_pose

SIZES = (1, 10, 100)
FSL = ["--signed", "fsl"]
SIGN = "<hns_sign gloss='A'><hamnosys_manual>{}</hamnosys_manual></hns_sign>".format(
    "".join(f"<ham{name}/>" for name in ("flathand", "extfingeru", "palmd", "chest", "circleo"))
)


@dataclass
class Job:
    feature: str
    size: int
    signing_seconds: float
    path: str | None
    body: dict | bytes | None
    command: list | None = None
    headers: dict = field(default_factory=dict)


def jobs_by_feature(folder):
    jobs = [job for size in SIZES for make in (_from_text, _from_signs) for job in make(folder, size)]
    jobs.sort(key=lambda job: job.feature)
    return [list(group) for _, group in groupby(jobs, lambda job: job.feature)]


def _from_text(folder, size):
    lines = (EVAL_DATA / "text" / "tatoeba.en-fr.tsv").read_text("utf-8").splitlines()
    pairs = [line.split("\t") for line in random.Random(size).sample(lines, size)]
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

    clips = folder / f"clips-{size}"
    clips.mkdir()
    motions = [sign.motion() for sign in random.Random(size).sample(library().lexicon("fsl").signs, size)]
    for number, motion in enumerate(motions):
        (clips / f"mot{number}.pose").write_bytes(write_pose(motion))
    add = ["lexicon", "add", clips, "--signed", "xyz", "--spoken", "fr", "--replace"]
    yield Job("Importing poses", size, sum(map(len, motions)) / FPS, None, None, add)

    if size < max(SIZES):  # a hundred clips outlast the limit on a video
        video = folder / f"{size}.mp4"
        paths = random.Random(size).sample(sorted((EVAL_DATA / "lsf-videos" / "elix").glob("*.webm")), size)
        video.write_bytes(film([SimpleNamespace(path=path, seconds=()) for path in paths])[0])
        with av.open(video) as container:
            seconds = container.duration / av.time_base
        command = ["recognize", video, *FSL]
        yield Job("Video to text", size, seconds, "/v1/sign-to-text?signed=fsl", video.read_bytes(), command)


def _clock(seconds):
    return time.strftime("%H:%M:%S,000", time.gmtime(seconds))
