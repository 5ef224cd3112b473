from contextvars import copy_context

import pytest

from signloom.shared.core.current_request import CURRENT, CurrentRequest
from signloom.shared.core.errors import UnavailableError
from signloom.shared.core.memory import MIB, hold, reserved


@pytest.fixture
def admit(configure):
    """admit(mib) is a new request that holds so much, or None if it is refused."""
    configure(work_memory_mb=100)
    requests = []

    def admit(mib):
        context = copy_context()
        context.run(CURRENT.set, request := CurrentRequest())
        requests.append(request)
        try:
            context.run(hold, int(mib * MIB))
        except UnavailableError:
            return None
        return request

    yield admit
    for request in requests:
        request.ended.cancel()


def test_large_work_is_shed_first_and_tiny_work_never(admit):
    first = admit(90)
    assert [bool(admit(mib)) for mib in (30, 20, 20, 15, 2, 0.5)] == [False, True, False, True, False, True]
    first.ended.set_result(None)
    assert admit(60)


def test_work_over_the_whole_budget_runs_only_alone(admit):
    assert [bool(admit(mib)) for mib in (5, 500, 500)] == [True, True, False]


def test_a_reservation_ends_with_its_block(admit):
    def work():
        CURRENT.set(CurrentRequest())
        with reserved(90 * MIB):
            assert not admit(30)

    copy_context().run(work)
    assert admit(30)


def test_nothing_is_refused_outside_a_server(admit):
    assert admit(100)
    with reserved(2**40):
        assert admit(20)
