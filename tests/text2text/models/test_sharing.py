"""Requests share batches, and models share memory."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from threading import Event

import pytest

from signloom.shared.core.current_request import CURRENT, CurrentRequest
from signloom.shared.core.errors import AbandonedError
from signloom.text2text.models.batching import Batcher

pytest.importorskip("ctranslate2")
from signloom.text2text.models.pool import Pool


def until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.001)


def test_waiting_requests_share_a_batch_and_overtake_a_long_one():
    batches, go = [], Event()

    def work(items):
        batches.append(items)
        go.wait(30)
        return [item.upper() for item in items]

    batcher = Batcher(work, 2)
    long = [letter * 9 for letter in "abcdef"]
    with ThreadPoolExecutor(3) as threads:
        answers = [threads.submit(batcher, long)]
        until(lambda: batches)
        answers += [threads.submit(batcher, [item]) for item in "xy"]
        until(lambda: len(batcher._waiting) == 3)
        go.set()
    assert [answer.result() for answer in answers] == [[item.upper() for item in long], ["X"], ["Y"]]
    assert sorted(batches[1]) == ["x", "y"]


def test_many_callers_get_their_own_answers():
    batcher = Batcher(lambda items: [item[::-1] for item in items], 5)
    requests = [[f"{caller}-{item}" for item in range(caller % 12)] for caller in range(200)]
    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(batcher, requests)) == [[item[::-1] for item in items] for items in requests]


def test_a_failure_reaches_its_caller_and_blocks_nobody():
    batcher = Batcher(lambda items: [int(item) for item in items], 1)
    with pytest.raises(ValueError, match="invalid literal"):
        batcher(["x", "22"])
    assert batcher(["1"]) == [1]


@pytest.fixture
def three_models(tmp_path):
    for name in "abc":
        (tmp_path / name).mkdir()
        (tmp_path / name / "model.bin").write_bytes(bytes(10))
    return {name: tmp_path / name for name in "abc"}


def test_the_least_recently_used_model_is_unloaded(three_models):
    loads = []
    pool = Pool(lambda folder: loads.append(folder.name), 25)
    for name in "abacab":
        with pool.using(three_models[name]):
            pass
    assert loads == list("abcb")


def test_a_busy_model_is_waited_for(three_models):
    loads = []
    pool = Pool(lambda folder: loads.append(folder.name), 5)

    def use_another():
        with pool.using(three_models["b"]):
            pass

    with ThreadPoolExecutor(1) as threads, pool.using(three_models["a"]):
        threads.submit(use_another)
        until(lambda: pool._waiting_for_room)
        assert loads == ["a"]
    assert loads == ["a", "b"]


def test_the_rest_of_an_abandoned_request_is_never_translated():
    seen = []
    batcher = Batcher(lambda items: seen.extend(items) or items, 1)
    left = copy_context()
    left.run(CURRENT.set, request := CurrentRequest())
    request.ended.set_result(None)
    with pytest.raises(AbandonedError):
        left.run(batcher, ["a", "b", "c"])
    assert batcher(["d"]) == ["d"]
    assert seen == ["a", "d"]


def test_long_sentences_come_in_smaller_batches():
    sizes = Batcher(lambda batch: [len(batch)] * len(batch), 32)
    assert (set(sizes(["a" * 20] * 64)), set(sizes(["a" * 120] * 64)), sizes(["a" * 2000])) == (
        {32},
        {8},
        [1],
    )
