"""Footage to video: paint what has moved, caption it and encode it, a frame at a time."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice
from typing import cast

import av

from signloom.pose2video.captions import PLATE_COLOUR, TEXT_COLOUR, Captioner, Page
from signloom.pose2video.colours import requested_colours
from signloom.pose2video.encoding.gif import encode_gif
from signloom.pose2video.encoding.video import Packet, encode_stretch, write_video
from signloom.pose2video.footage.shots import Footage, Shot
from signloom.pose2video.footage.stretches import Stretch, stretches
from signloom.pose2video.styles.avatar.painter import AvatarPainter
from signloom.pose2video.styles.painter import Painter, Stage
from signloom.pose2video.styles.pix2pix.folder import installed_model
from signloom.pose2video.styles.skeleton import SkeletonPainter
from signloom.shared.contracts.video import Style, VideoOptions
from signloom.shared.core.current_request import checkpoint
from signloom.shared.core.memory import MIB
from signloom.shared.core.processes import on_spare_cores
from signloom.shared.signs.drawing.picture import Picture, PixelFormat
from signloom.shared.signs.motion.layout import FPS
from signloom.shared.signs.opencv import cv2

# Measured at 2048 pixels, where the codec's reference pictures are nearly all of it.
_BYTES_PER_PIXEL = {"mp4": 55, "gif": 88, "webm": 115}
_PROCESS_BYTES = 100 * MIB
_STRETCHES_WORTH_A_PROCESS = 3
_REPEAT: Sequence["Packet | None"] = [None]
_MOST_HELPERS = 3  # a container may see many more cores than it may use


def memory_for(options: VideoOptions) -> int:
    encoders = 2 if requested_colours(options).transparent else 1
    return 16 * MIB + encoders * _BYTES_PER_PIXEL[options.format] * options.size**2


def render(options: VideoOptions, footage: Footage) -> Iterator[bytes]:
    colours = requested_colours(options)
    pixel_format: PixelFormat = "yuva420p" if colours.transparent else "yuv420p"
    if options.format == "gif":
        pixel_format = "yuv444p"
    stage = Stage(options.size, pixel_format, colours, footage.placements)
    painter = _painter(options.style, stage)
    if options.format == "gif":
        pictures = paint_shots(footage.shots, painter, Captioner(options.size))
        return encode_gif(pictures, [*painter.palette, PLATE_COLOUR, TEXT_COLOUR], footage.credits)
    packets = _repeating(_encoded_stretches(stretches(footage.shots), options, stage, painter))
    return write_video(packets, options, pixel_format, footage.frames, footage.credits)


def _encoded_stretches(
    remaining: Iterator[Stretch], options: VideoOptions, stage: Stage, painter: Painter
) -> Iterator["Packet | None"]:
    """The same packets, however many cores make them; None for a stretch that repeats the one before."""
    first = _packets(options, stage, next(remaining, []), painter)
    yield from islice(first, FPS)  # the first second waits for nothing
    ahead = list(islice(remaining, _STRETCHES_WORTH_A_PROCESS))
    remaining = chain(ahead, remaining)
    # A network uses every core already, and opacity lies beside a packet's bytes.
    if len(ahead) < _STRETCHES_WORTH_A_PROCESS or options.style == "pix2pix" or stage.colours.transparent:
        yield from first
        for stretch in remaining:
            yield from _packets(options, stage, stretch, painter) if stretch else _REPEAT
        return
    memory = _PROCESS_BYTES + memory_for(options)
    with on_spare_cores(partial(_encoded, options, stage), memory, _MOST_HELPERS) as encode:
        yield from first
        for frames in encode(remaining):
            packets = [cast(Packet, av.Packet(data)) for data in frames]
            for packet in packets[:1]:
                packet.is_keyframe = True
            yield from packets or _REPEAT


def _packets(options: VideoOptions, stage: Stage, stretch: Stretch, painter: Painter) -> Iterator[Packet]:
    return encode_stretch(paint_shots(stretch, painter, Captioner(options.size)), options, stage.pixel_format)


def _encoded(options: VideoOptions, stage: Stage, stretch: Stretch) -> list[bytes]:
    if not stretch:
        return []
    return list(map(bytes, _packets(options, stage, stretch, _painter(options.style, stage))))


def _repeating(packets: Iterable["Packet | None"]) -> Iterator[Packet]:
    """A long rest costs no encoding, yet the frame rate stays constant for video editors."""
    stretch: list[Packet] = []
    for packet in packets:
        checkpoint()
        if packet is None:
            yield from stretch
            continue
        if packet.is_keyframe:
            stretch = []
        stretch.append(packet)
        yield packet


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
    # Each video has a thread to itself; OpenCV's own would only add their overhead.
    cv2.setNumThreads(1)
    if style == "avatar":
        return AvatarPainter(stage)
    if style == "pix2pix":
        model = installed_model()
        from signloom.pose2video.styles.pix2pix.painter import Pix2PixPainter  # needs the extra

        return Pix2PixPainter(stage, model)
    return SkeletonPainter(stage)
