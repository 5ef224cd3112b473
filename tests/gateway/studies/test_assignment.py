from collections import Counter
from itertools import groupby
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from signloom.gateway.studies.assignment import assign


@given(
    st.lists(st.integers(2, 25), min_size=1, max_size=4), st.integers(1, 5), st.integers(1, 6), st.randoms()
)
def test_every_translation_is_rated_equally_often_in_runs_from_one_system(lengths, raters, each, random):
    documents = [str(number) for number, length in enumerate(lengths) for _ in range(length)]
    dealt = assign(documents, "abc", raters, each, random)
    first = Counter((task.system, task.sentence) for own in dealt for task in own if task.kind == "first")
    assert first == {(system, n): min(each, raters) for system in "abc" for n in range(len(documents))}
    for own in dealt:
        seen = set()
        for _, (*part,) in groupby(own, lambda task: task.part):
            sentences = [task.sentence for task in part]
            assert sentences == list(range(sentences[0], sentences[0] + len(part)))
            assert len(part) <= 10
            assert len({(task.system, documents[task.sentence]) for task in part}) == 1
        for task in own:
            assert (task.kind == "first") == ((task.system, task.sentence) not in seen)
            assert (task.kind == "damaged") == (task.shown != task.sentence)
            seen.add((task.system, task.sentence))


def test_raters_meet_the_systems_in_different_orders_and_each_is_checked():
    dealt = assign(["one"] * 10, "abc", 30, 30, Random(1))
    assert len({tuple(task.system for task in own[:30:10]) for own in dealt}) == 6
    for own in dealt:
        assert Counter(task.kind for task in own) == {"first": 30, "repeated": 7, "damaged": 3}
