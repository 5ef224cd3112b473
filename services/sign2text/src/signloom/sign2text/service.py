"""The operations of sign2text."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from tempfile import SpooledTemporaryFile
from typing import BinaryIO, cast

from signloom.shared.contracts.inventory import CHECK_RECOGNITION_PAIR, LanguagePair, Nothing, PairSupport
from signloom.shared.contracts.operation import Service
from signloom.shared.contracts.recognition import (
    CHECK_VIDEO_INPUT,
    SIGN_TO_TEXT,
    VIDEO_TO_POSE,
    RecognitionOptions,
)
from signloom.shared.core.errors import InvalidInputError, TooLargeError
from signloom.shared.core.extras import require_extra
from signloom.shared.core.memory import MIB, reserved
from signloom.shared.core.settings import settings
from signloom.shared.languages import require_spoken
from signloom.shared.signs.library.installed import check_library, library
from signloom.sign2text.inputs.uploads import as_pose_file, kind_of, read_features, read_upload
from signloom.sign2text.recognizer import Recognizer
from signloom.sign2text.wording.models import Models

_IN_MEMORY_BYTES = 16 * MIB
_TRACKING_BYTES = 350 * MIB
_POSE_COPIES = 8  # recognition takes this many times the size of a .pose file


def sign_to_text(options: RecognitionOptions, body: Iterable[bytes]) -> Iterator[bytes]:
    recognizer = Recognizer(options)
    with _received(body) as file:
        if kind_of(file) == "features":
            answer = recognizer.from_features(read_features(file))
        else:
            recognizer.require_signs()
            answer = recognizer.from_recording(read_upload(file))
    yield answer.model_dump_json().encode()


def video_to_pose(_: Nothing, body: Iterable[bytes]) -> Iterator[bytes]:
    from signloom.sign2text.inputs.video import check_video, track_every_frame  # loads OpenCV and PyAV

    with _received(body) as file:
        if kind_of(file) != "video":
            raise InvalidInputError("invalid-video", "The file holds poses or features, not a video.")
        check_video(file)
        pose = as_pose_file(track_every_frame(file))
    yield pose


def check_pair(pair: LanguagePair) -> PairSupport:
    require_spoken(pair.spoken)
    lexicon = library().lexicon(pair.signed)
    models = Models(lexicon, pair.spoken if pair.use_models else None)
    return PairSupport(direct=pair.spoken in lexicon.spoken_languages or bool(models.installed))


def check_video_input(_: Nothing) -> Nothing:
    require_extra("sign2text", "mediapipe")
    return Nothing()


@contextmanager
def _received(body: Iterable[bytes]) -> Iterator[BinaryIO]:
    """The body as a file, since MP4 needs seeking. It has no name for other programs to open."""
    limit = settings().max_upload_bytes
    with SpooledTemporaryFile(_IN_MEMORY_BYTES) as file:
        for chunk in body:
            if file.tell() + len(chunk) > limit:
                message = f"The file is over {limit} bytes. Split it, or raise SIGNLOOM_MAX_UPLOAD_BYTES."
                raise TooLargeError("body-too-large", message)
            file.write(chunk)
        size = file.tell()
        file.seek(0)
        upload = cast(BinaryIO, file)
        with reserved(size + _TRACKING_BYTES if kind_of(upload) == "video" else _POSE_COPIES * size):
            yield upload


SERVICE = Service(
    "sign2text",
    SIGN_TO_TEXT.bind(sign_to_text),
    VIDEO_TO_POSE.bind(video_to_pose),
    CHECK_RECOGNITION_PAIR.bind(check_pair),
    CHECK_VIDEO_INPUT.bind(check_video_input),
    data=lambda chosen: [
        chosen.lexicons,
        *(chosen.models / name for name in ("sign2text", "recognizer", "gloss")),
    ],
    check_data=check_library,
)
