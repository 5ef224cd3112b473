"""Footage to video: paint what has moved, caption it and encode it, a frame at a time."""

from collections.abc import Iterable, Iterator
from itertools import islice

import cv2

from signloom.pose2video.captions import PLATE_COLOUR, TEXT_COLOUR, Captioner, Page
from signloom.pose2video.colours import requested_colours
from signloom.pose2video.encoding.gif import encode_gif
from signloom.pose2video.encoding.video import encode_video
from signloom.pose2video.footage.shots import Footage, Shot
from signloom.pose2video.styles.avatar.painter import AvatarPainter
from signloom.pose2video.styles.painter import Painter, Stage
from signloom.pose2video.styles.pix2pix.folder import installed_model
from signloom.pose2video.styles.skeleton import SkeletonPainter
from signloom.shared.contracts.video import Style, VideoOptions
from signloom.shared.core.current_request import checkpoint
from signloom.shared.signs.drawing.picture import Picture, PixelFormat


def render(options: VideoOptions, footage: Footage) -> Iterator[bytes]:
    # Each video has a thread to itself; OpenCV's own would only add their overhead.
    cv2.setNumThreads(1)
    colours = requested_colours(options)
    pixel_format: PixelFormat = "yuva420p" if colours.transparent else "yuv420p"
    if options.format == "gif":
        pixel_format = "yuv444p"
    painter = _painter(options.style, Stage(options.size, pixel_format, colours, footage.placements))
    pictures = paint_shots(footage.shots, painter, Captioner(options.size))
    if options.format == "gif":
        return encode_gif(pictures, [*painter.palette, PLATE_COLOUR, TEXT_COLOUR], footage.credits)
    return encode_video(pictures, options, pixel_format, footage.frames, footage.credits)


def paint_shots(shots: Iterable[Shot], painter: Painter, captioner: Captioner) -> Iterator[Picture]:
    """One picture for each frame: the very same object for as long as nothing changes."""
    last_points, last_caption = b"", Page()
    for shot in shots:
        checkpoint()
        moved = []
        for frame in shot.shown:
            if (points := shot.points[frame].tobytes()) != last_points:
                moved.append(frame)
                last_points = points
        paintings = _in_bursts(painter.paint(shot.points, moved))
        for frame, caption in zip(shot.shown, shot.captions, strict=True):
            if frame in moved:
                painting = next(paintings)
            if frame in moved or caption != last_caption:
                picture, last_caption = captioner.captioned(painting, caption), caption
            yield picture


def _in_bursts(pictures: Iterator[Picture]) -> Iterator[Picture]:
    """Painter and encoder each run faster for keeping the processor's cache over a few frames."""
    yield from islice(pictures, 1)  # but the first bytes should not wait
    while burst := list(islice(pictures, 8)):
        yield from burst


def _painter(style: Style, stage: Stage) -> Painter:
    if style == "avatar":
        return AvatarPainter(stage)
    if style == "pix2pix":
        model = installed_model()
        from signloom.pose2video.styles.pix2pix.painter import Pix2PixPainter  # needs the extra

        return Pix2PixPainter(stage, model)
    return SkeletonPainter(stage)
