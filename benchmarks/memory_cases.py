"""The worst legal request of each route, for memory.py."""

import io
from itertools import islice, product
from random import Random
from typing import Any, NamedTuple
from urllib.parse import urlencode

import av
import numpy as np

from signloom.client import Client
from signloom.gateway.studies.assignment import Task
from signloom.gateway.studies.store import (
    Contents,
    Output,
    SignInTime,
    SourceSentence,
    connected,
    study_folder,
)
from signloom.shared.signs.motion.pose_file import read_motion, write_pose

FSL = {"signed": "fsl"}
SENTENCE = "Demain maman ne mange pas au restaurant. "
LONGEST = FSL | {"text": "a. " * 16_000}
LARGEST = {"size": 2048, "format": "webm", "background": "transparent"}
JSON, SIGML = "application/json", "application/sigml+xml"
BOOK = FSL | {"spoken": "fr"}


class Case(NamedTuple):
    name: str
    path: str
    body: Any  # a dictionary for JSON, bytes, or None for GET
    clients: int = 12
    accept: str = "*/*"
    server: str = "gateway"  # a service is also crowded directly, as several gateways would
    legal: bool = True


def signing():
    slow = FSL | {"text": SENTENCE * 60, "speed": 0.25}
    glosses = FSL | {"glosses": ["MERCI"] * 450, "speed": 0.25, "dominant_hand": "left"}
    shapes, ways = ("flathand", "fist", "finger2", "finger23", "cee12"), ("u", "d", "l", "r", "o", "ul")
    signs = (
        f"<hns_sign><hamnosys_manual><ham{shape}/><hamextfinger{finger}/><hampalm{palm}/><hamchest/>"
        "<hamcircleo/></hamnosys_manual></hns_sign>"
        for shape, finger, palm in list(product(shapes, ways, "udlr")) * 3
    )
    sigml = {"sigml": f"<sigml>{''.join(islice(signs, 300))}</sigml>", "speed": 0.25}
    crowded = FSL | {"sentences": [{"glosses": [{"gloss": "🙂"}] * 52_000}]}
    yield Case("60 sentences at speed 0.25", "/v1/text-to-pose", slow, 27)
    yield Case("The same as JSON", "/v1/text-to-pose", slow, 27, JSON)
    yield Case("The same for sign.mt", f"/spoken_text_to_signed_pose?{urlencode(slow)}", None, 27)
    yield Case("30 minutes in one sentence", "/v1/gloss-to-pose", glosses, 27)
    yield Case("The same as glTF", "/v1/gloss-to-pose", glosses | {"fps": 120}, 12, "model/gltf-binary")
    yield Case("The same, directly", "/v1/gloss-to-pose", glosses, 27, JSON, "gloss2pose")
    yield Case("300 notated signs", "/v1/notation-to-pose", sigml)
    yield Case("52,000 glosses", "/v1/gloss-to-pose", crowded)
    yield Case("50,000 lines", "/v1/gloss-to-pose", FSL | {"glosses": "1\n" * 50_000}, legal=False)
    yield Case("A million glosses", "/v1/gloss-to-pose", FSL | {"glosses": ["a"] * 10**6}, legal=False)
    yield Case("400,000 errors", "/v1/gloss-to-pose", FSL | {"glosses": [1] * 400_000}, legal=False)
    yield Case("30 minutes as video", "/v1/gloss-to-video", glosses)


def text():
    random = Random(1)
    words = ["house", "child", "train", "never", "bought", "small", "yesterday", "river", "and", "the"]
    english = " ".join(" ".join(random.choices(words, k=100)).capitalize() + "." for _ in range(80))
    terms = {f"mot{number} {'x' * 150}": "MERCI" for number in range(20_000)}
    spelled, german = (
        FSL | {"text": "Je vois Xyzwqk et Wxkzyq. " * 1900},
        {"signed": "sgg", "text": "Das ist Xyzwqk. " * 3100},
    )
    texts = {"texts": ["Das ist Xyzwqk. " * 6] * 500, "signed_language": "sgg"}
    scored = LONGEST | {"direction": "spoken-to-signed", "glosses": ["A"] * 45_000}
    yield Case("16,000 sentences", "/v1/text-to-gloss", LONGEST)
    yield Case("The same, directly", "/v1/text-to-gloss", LONGEST | BOOK, 27, JSON, "text2gloss")
    yield Case("20,000 glossary terms", "/v1/text-to-gloss", FSL | {"text": SENTENCE, "glossary": terms})
    yield Case("SiGML of %", "/v1/text-to-gloss", FSL | {"text": "a" + "%" * 49_999}, 6, SIGML, legal=False)
    yield Case("SiGML, spelled", "/v1/text-to-gloss", spelled, 6, SIGML)
    yield Case("Glosses as SiGML", "/v1/gloss-to-sigml", FSL | {"glosses": ["xyzwq"] * 19_000}, 6)
    yield Case("SignWriting as SVG", "/v1/text-to-signwriting", german, 6, "image/svg+xml")
    yield Case("SignWriting for sign.mt", "/spoken_text_to_signwriting", texts, 6)
    yield Case("100,000 gloss lines", "/v1/gloss-lines", FSL | {"lines": ["1"] * 100_000})
    yield Case("Scoring 45,000 glosses", "/v1/quality", scored)
    yield Case("The same, directly", "/v1/quality", scored, server="qe")
    yield Case(
        "Translating 80 long sentences", "/v1/text-to-text", {"text": english, "source": "en", "target": "fr"}
    )
    yield Case("A signed URL", "/v1/signed-urls", FSL | {"text": "🙂" * 50_000}, 27)


def video(word):
    pose = write_pose(np.resize(read_motion(word), (45_000, *read_motion(word).shape[1:])))
    late = b"00:00:01,000 --> 00:00:02,000\nMerci.\n\n03:59:00,000 --> 03:59:02,000\nMerci.\n"
    cues = f"00:00:01,000 --> 00:00:02,000\n{SENTENCE}\n\n".encode() * 99_000
    film, largest = _largest_video(word), urlencode(LARGEST)
    yield Case("Transparent 2048-pixel WebM", "/v1/text-to-video", LONGEST | LARGEST, 6)
    yield Case("2048-pixel MP4", f"/spoken_text_to_signed_video?{urlencode(LONGEST)}&size=2048", None, 16)
    yield Case(
        "2048-pixel GIF", "/v1/text-to-video", FSL | {"text": SENTENCE * 3, "size": 2048, "format": "gif"}
    )
    yield Case("128 MB pose to video", "/v1/pose-to-video", pose)
    yield Case("128 MB pose to that WebM", f"/v1/pose-to-video?{largest}", pose, server="pose2video")
    yield Case("A cue at 3:59:00, video", "/v1/subtitles-to-video?signed=fsl", late, 6)
    yield Case("A cue at 3:59:00, pose", "/v1/subtitles-to-pose?signed=fsl", late)
    yield Case("99,000 cues", "/v1/subtitles-to-pose?signed=fsl", cues, 8)
    yield Case("128 MB pose to text", "/v1/sign-to-text?signed=fsl", pose)
    yield Case("The same, directly", "/v1/sign-to-text?signed=fsl", pose, server="sign2text")
    yield Case("4K video to text", "/v1/sign-to-text?signed=fsl", film, 6)
    yield Case("4K video to pose", "/v1/video-to-pose", film, server="sign2text")
    yield Case("The same, by the gateway", "/v1/video-to-pose", film, 6)


def stored_data(http):
    """`http` reaches the gateway."""
    rows = [BOOK | {"text": f"Merci {'z' * number}.", "glosses": "MERCI " * 1600} for number in range(1, 3)]
    saved = http.post("/v1/phrasebook/save", json=rows[0]).raise_for_status().json()["row"]
    link = _large_study()
    yield Case("Saving the longest row", "/v1/phrasebook/save", rows[1], 6)
    yield Case("Listing rows", f"/v1/phrasebook?{urlencode(BOOK)}&limit=500&near={'a' * 500}", None)
    yield Case(
        "Removing a row", "/v1/phrasebook/remove", BOOK | {key: saved[key] for key in ("text", "revision")}
    )
    yield Case("500 signs", "/v1/signs?signed=ase&limit=500", None, 27)
    for route in ("languages", "lexicons", "text-pairs", "status"):
        yield Case(f"The {route}", f"/v1/{route}", None, 27)
    for server in ("text2gloss", "sign2text"):
        yield Case(
            f"A pair, of {server}", "/v1/pair-support", {"signed": "ase", "spoken": "fr"}, server=server
        )
    yield Case("A rater's 2,000 items", f"{link}/items", None)
    yield Case("A rating", f"{link}/items/0", {"score": 1, "comment": "🙂" * 2000, "marks": [1] * 200})
    yield Case("A study's 100 MB video", f"{link}/items/0/video", None)


def all_cases(http):
    word = Client().text_to_pose("Merci.", **FSL).pose
    return [*signing(), *text(), *stored_data(http), *video(word)]


def _largest_video(pose):
    """The avatar at the most pixels allowed, padded to the most bytes."""
    small = b"".join(Client().pose_to_video(pose, stream=False))
    file = io.BytesIO()
    with av.open(io.BytesIO(small)) as source, av.open(file, "w", "mp4") as target:
        stream = target.add_stream("libx264", 25, {"preset": "ultrafast", "threads": "1"})
        stream.width, stream.height = 4096, 2304
        for frame in source.decode(video=0):
            target.mux(stream.encode(frame))
        target.mux(stream.encode())
    padding = 2**27 - len(file.getvalue())
    return file.getvalue() + (padding.to_bytes(4) + b"free").ljust(padding, b"\0")


def _large_study():
    """The link of its one rater."""
    (folder := study_folder("large")).mkdir(parents=True)
    (folder / "a.mp4").write_bytes(bytes(100 * 10**6))
    sentences = [SourceSentence(id=str(number), document="a", text=SENTENCE) for number in range(2000)]
    contents = Contents(direction="spoken-to-signed", **BOOK, instructions=None, sentences=sentences)
    output = Output(video="a.mp4", frames=99, signs=[SignInTime(gloss="MERCI", start_ms=0, end_ms=1)] * 10)
    tasks = [Task(0, "ours", number, number, "first") for number in range(2000)]
    with connected(folder) as study:
        study.fill(contents, {"ours": [output] * 2000}, {"rater-1": tasks})
        return f"/study/large/{study.new_link('rater-1')}"
