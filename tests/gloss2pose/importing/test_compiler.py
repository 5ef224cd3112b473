import subprocess
import sys
import time

import numpy as np
import psutil
import pytest

from signloom.gloss2pose.importing.compiler import compile_clips
from signloom.gloss2pose.importing.source_clip import SourceClip
from signloom.shared.contracts.credit import Credit
from signloom.shared.signs.lexicon.entry import Entry
from signloom.shared.signs.library.installed import library
from signloom.shared.signs.motion.layout import FACE, RIGHT_HAND, RIGHT_WRIST
from signloom.shared.signs.motion.skeleton import points


def fingertip_reach(motion):
    """From the wrist to each of the four fingertips, in the middle of the sign."""
    hand = motion[len(motion) // 2, RIGHT_HAND]
    return np.linalg.norm(hand[8::4] - hand[0], axis=-1)


def test_a_redrawn_hand_keeps_the_recorded_path_and_the_filmed_sign_comes_second(tmp_path, studio):
    entry = Entry("a", "A", "fsl", {}, Credit("Test", "CC0"))
    clip = SourceClip(
        studio.save(tmp_path / "a.pose"), entry, "a", redrawn_hand="hamfinger2 hamextfingeru hampalmd"
    )
    (first, redrawn), (second, filmed) = compile_clips([clip], pytest.fail, jobs=1)
    redrawn, filmed = points(redrawn), points(filmed)
    assert (first.priority, first.notes) == (0, ("dominant hand redrawn from notation",))
    assert (second.priority, second.notes, second.id) == (1, (), "a-2")
    index, *others = fingertip_reach(redrawn)
    assert index > 1.8 * max(others)
    assert fingertip_reach(filmed).min() > 1.3 * max(others)
    middle = len(redrawn) // 2
    # The filmed hand hangs further than a wrist bends, so its wrist gives way.
    assert redrawn[middle, RIGHT_WRIST, :2] == pytest.approx(filmed[middle, RIGHT_WRIST, :2], abs=35)
    assert redrawn[middle, FACE] == pytest.approx(filmed[middle, FACE])


@pytest.mark.parametrize("pronoun", ["moi", "toi"])
def test_the_shipped_pronouns_point_with_the_index(pronoun):
    index, *others = fingertip_reach(library().lexicon("fsl").by_gloss[pronoun][0].motion())
    assert index > 1.8 * max(others)


def test_workers_end_when_their_parent_is_killed():
    script = (
        "from signloom.shared.core.processes import parallel_map\n"
        "with parallel_map(2) as map_: print(*map_(abs, [1]), flush=True); input()"
    )
    with subprocess.Popen(
        [sys.executable, "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as run:
        run.stdout.readline()
        workers = psutil.Process(run.pid).children()
        run.kill()
    assert workers
    deadline = time.monotonic() + 60  # only so that a failure ends
    while (alive := list(filter(is_alive, workers))) and time.monotonic() < deadline:
        time.sleep(0.05)
    for worker in alive:
        worker.kill()
    assert not alive


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
