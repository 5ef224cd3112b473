"""LSF clips as another camera would have filmed them."""

import io
from fractions import Fraction

import av
import cv2
import numpy as np

from signloom.shared.signs.motion.layout import FPS
from signloom.shared.signs.video_file import read_pictures

CODECS = {
    "mp4": ("libx264", {"preset": "ultrafast", "crf": "28"}),
    "webm": ("libvpx", {"deadline": "realtime", "cpu-used": "8"}),
}


def film(clips, *, kind="mp4", speed=1.0, scale=1.0, mirror=False):
    """A video of the clips in a row, and each one's own sign in frames at FPS."""
    file, clock, bounds = io.BytesIO(), 0.0, []
    with av.open(file, "w", format=kind) as container:
        stream = None
        for clip in clips:
            with clip.path.open("rb") as source:
                frames = list(read_pictures(source))
            interval = np.median(np.diff([time for time, _ in frames]))
            if stream is None:
                codec, options = CODECS[kind]
                stream = container.add_stream(codec, rate=round(speed / interval), options=options)
                stream.height, stream.width = (round(side * scale / 2) * 2 for side in frames[0][1].shape[:2])
                stream.codec_context.time_base, stream.thread_count = Fraction(1, 1000), 1
            for seconds, picture in frames:
                picture = cv2.resize(
                    cv2.flip(picture, 1) if mirror else picture, (stream.width, stream.height)
                )
                frame = av.VideoFrame.from_ndarray(picture)
                frame.pts, frame.time_base = round(1000 * (clock + seconds) / speed), Fraction(1, 1000)
                container.mux(stream.encode(frame))
            bounds.append([(clock + seconds) / speed * FPS for seconds in clip.seconds])
            clock += frames[-1][0] + interval
        container.mux(stream.encode())
    return file.getvalue(), bounds


def camera(random):
    """Options of `film`."""
    return {
        "kind": "mp4" if random.random() < 0.75 else "webm",
        "speed": np.exp(random.uniform(np.log(0.75), np.log(1.4))),
        "scale": random.uniform(0.55, 1.3),
        "mirror": random.random() < 0.5,
    }
