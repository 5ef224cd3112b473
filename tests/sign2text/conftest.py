import io
from fractions import Fraction

import av
import numpy as np
import pytest

from signloom.shared.contracts.recognition import Recognition, RecognitionOptions
from signloom.shared.contracts.signing import GLOSS_TO_POSE, GlossRequest
from signloom.sign2text.service import sign_to_text


@pytest.fixture
def perform():
    """perform("MAISON", "CHAT") is the signing that gloss2pose makes of those glosses."""
    from signloom.gloss2pose.service import SERVICE

    def performed(*glosses, signed="fsl", **options):
        request = GlossRequest(signed=signed, **({"glosses": list(glosses)} if glosses else {}), **options)
        return SERVICE.functions[GLOSS_TO_POSE](request)

    return performed


@pytest.fixture
def recognise():
    def recognised(upload, signed="fsl", **options):
        chunks = sign_to_text(RecognitionOptions(signed=signed, **options), [upload[:3], upload[3:]])
        return Recognition.model_validate_json(b"".join(chunks))

    return recognised


@pytest.fixture
def encode_video():
    """encode_video(pictures, "webm") is a video file. `live` writes it as a browser does, with no length."""

    class Unseekable(io.BytesIO):
        def seekable(self):
            return False

    def encoded(pictures, kind="mp4", times=None, live=False, rotation=0, mirror=False):
        file = Unseekable() if live else io.BytesIO()
        fragments = {"movflags": "frag_keyframe+empty_moov"} if live and kind != "webm" else {}
        with av.open(
            file, "w", format=kind, options={"live": "1"} if live and kind == "webm" else fragments
        ) as box:
            codec = (
                ("libvpx", {"deadline": "realtime"})
                if kind == "webm"
                else ("libx264", {"preset": "ultrafast"})
            )
            stream = box.add_stream(codec[0], rate=25, options=codec[1])
            stream.height, stream.width = pictures[0].shape[:2]
            stream.codec_context.time_base = Fraction(1, 1000)
            stream.bit_rate = 2_500_000  # as browsers record
            if rotation or mirror:
                stream.set_display_rotation(rotation, hflip=mirror)
            for picture, time in zip(pictures, times or np.arange(len(pictures)) / 25, strict=True):
                frame = av.VideoFrame.from_ndarray(np.ascontiguousarray(picture))
                frame.pts, frame.time_base = round(time * 1000), Fraction(1, 1000)
                box.mux(stream.encode(frame))
            box.mux(stream.encode())
        return file.getvalue()

    return encoded
