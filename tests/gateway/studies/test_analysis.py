import pytest

from signloom.gateway.studies.analysis import agreement, evidence_correlation, rank_systems
from signloom.gateway.studies.results import RatedTranslation


def rated(system, *scores, evidence=None):
    return RatedTranslation(system, [(str(rater), score) for rater, score in enumerate(scores)], evidence)


def test_systems_that_cannot_be_told_apart_share_a_cluster():
    means = {"best": 80, "second": 41, "third": 40, "worst": 5}
    standings = rank_systems([rated(name, mean + step) for name, mean in means.items() for step in range(20)])
    assert [(one.system, one.cluster) for one in standings] == [*zip(means, [1, 2, 2, 3], strict=True)]
    assert standings[0].score.mean == 89.5
    assert standings[0].score.margin == pytest.approx(2.093 * 35**0.5 / 20**0.5, abs=0.001)


def test_z_scores_remove_a_raters_strictness():
    def z_scores(other_rater):
        scores = [("a", 60), ("a", 80), ("b", 20), ("b", 40)]
        return [one.z.mean for one in rank_systems([rated(s, x, other_rater(x)) for s, x in scores])]

    assert z_scores(lambda score: score / 4 + 3) == pytest.approx(z_scores(lambda score: score))


def test_agreement_is_krippendorffs_alpha():
    # Observed: 2 * (1 + 1) / 4 = 1. Expected: 2 * (1 + 4 + 9 + 1 + 4 + 1) / 12 = 10 / 3.
    assert agreement([rated("a", 1, 2), rated("a", 3, 4), rated("a", 90)]) == pytest.approx(0.7)
    assert agreement([rated("a", 1), rated("a", 2)]) is None


def test_evidence_is_compared_only_where_there_is_some():
    ours = [rated("a", 10, evidence=1), rated("a", 20, evidence=2), rated("a", 90, evidence=3)]
    found = evidence_correlation([*ours, rated("human", 0)])
    assert (found.translations, found.spearman) == (3, pytest.approx(1))
    assert evidence_correlation([rated("human", 0)] * 5) is None


def test_wmt_slt_puts_the_human_translator_alone_in_the_first_cluster(eval_data, study_command, tmp_path):
    lines = study_command("report", eval_data / "quality" / "wmt-slt23.jsonl", "-o", tmp_path).splitlines()
    assert lines[1].split()[:4] == ["1", "translator-A", "496", "84.1"]
    assert lines[2].startswith("2 ")
    assert (tmp_path / "systems.png").read_bytes().startswith(b"\x89PNG")
