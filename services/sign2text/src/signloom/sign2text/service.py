"""The operations of sign2text."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from tempfile import SpooledTemporaryFile
from typing import BinaryIO, cast

from signloom.shared.contracts.operation import Service
from signloom.shared.contracts.recognition import (
    SIGN_TO_TEXT,
    VIDEO_TO_POSE,
    RecognitionOptions,
    TrackingOptions,
)
from signloom.shared.core.errors import InvalidInputError, TooLargeError
from signloom.shared.core.settings import settings
from signloom.sign2text.inputs.uploads import as_pose_file, kind_of, read_features, read_upload
from signloom.sign2text.recognizer import Recognizer

_IN_MEMORY_BYTES = 16 * 2**20


def sign_to_text(options: RecognitionOptions, body: Iterable[bytes]) -> Iterator[bytes]:
    recognizer = Recognizer(options)
    with _received(body) as file:
        if kind_of(file) == "features":
            answer = recognizer.from_features(read_features(file))
        else:
            recognizer.require_signs()
            answer = recognizer.from_recording(read_upload(file))
    yield answer.model_dump_json().encode()


def video_to_pose(_: TrackingOptions, body: Iterable[bytes]) -> Iterator[bytes]:
    from signloom.sign2text.inputs.video import check_video, track_every_frame

    with _received(body) as file:
        if kind_of(file) != "video":
            raise InvalidInputError("invalid-video", "The file holds poses or features, not a video.")
        check_video(file)
        pose = as_pose_file(track_every_frame(file))
    yield pose


@contextmanager
def _received(body: Iterable[bytes]) -> Iterator[BinaryIO]:
    """MP4 needs seeking. A large upload waits in an unnamed file, which no other program can open."""
    limit = settings().max_upload_bytes
    with SpooledTemporaryFile(_IN_MEMORY_BYTES) as file:
        for chunk in body:
            if file.tell() + len(chunk) > limit:
                message = f"The file is over {limit} bytes. Split it, or raise SIGNLOOM_MAX_UPLOAD_BYTES."
                raise TooLargeError("body-too-large", message)
            file.write(chunk)
        file.seek(0)
        yield cast(BinaryIO, file)


SERVICE = Service("sign2text", SIGN_TO_TEXT.bind(sign_to_text), VIDEO_TO_POSE.bind(video_to_pose))
