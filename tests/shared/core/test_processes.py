import operator
import os

import pytest

from signloom.shared.core import processes
from signloom.shared.core.current_request import CURRENT, CurrentRequest
from signloom.shared.core.memory import MIB


@pytest.fixture(autouse=True)
def two_cores(monkeypatch):
    monkeypatch.setattr(processes, "cores", lambda: 2)


def workers(memory=MIB):
    with processes.on_spare_cores(operator.call, memory, 3) as call:
        return set(call([os.getpid] * 4))


def test_results_keep_their_order():
    with processes.on_spare_cores(abs, MIB, 3) as absolute:
        for count in (30, 1, 0):
            assert list(absolute(range(0, -count, -1))) == list(range(count))


def test_a_spare_core_helps_but_not_in_a_job_of_one_process():
    assert workers() - {os.getpid()}
    with processes.parallel_map(1):
        assert workers() == {os.getpid()}


def test_a_server_starts_no_helper_past_its_memory():
    token = CURRENT.set(CurrentRequest())
    try:
        assert workers(memory=2**50) == {os.getpid()}
    finally:
        CURRENT.reset(token)
