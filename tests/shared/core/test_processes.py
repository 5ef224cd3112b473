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
    return set(processes.map_on_spare_cores(operator.call, [os.getpid] * 4, memory, 3))


def test_results_keep_their_order():
    assert list(processes.map_on_spare_cores(abs, range(0, -30, -1), MIB, 3)) == list(range(30))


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
