"""When the face shows the grammar of a sentence."""

from collections.abc import Iterable

from signloom.shared.contracts.glosses import NonManual
from signloom.shared.signs.motion.channels import Channels
from signloom.shared.signs.motion.face_marks import ONSET_FRAMES, show_mark


def perform(motion: Channels, marked: Iterable[tuple[range, Iterable[NonManual]]]) -> None:
    """Add each clip's marks to `motion`. A mark on neighbouring clips runs on through their transition."""
    runs: list[tuple[NonManual, list[int]]] = []
    running: dict[NonManual, list[int]] = {}
    for frames, marks in marked:
        running = {mark: running.get(mark, []) for mark in marks}
        for mark, bounds in running.items():
            if not bounds:
                runs.append((mark, bounds))
            bounds[:] = bounds[0] if bounds else frames.start, frames.stop
    for mark, (start, stop) in runs:
        # The first and last frame stay at rest.
        start, stop = max(start - ONSET_FRAMES, 1), min(stop + ONSET_FRAMES, len(motion) - 1)
        show_mark(mark, motion[start:stop])
