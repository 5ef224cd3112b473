from signloom.shared.core import progress


def test_away_from_a_terminal_a_long_job_logs_whole_lines_and_a_short_one_nothing(capsys, monkeypatch):
    monkeypatch.setattr(progress, "LOGGED_SECONDS", 1e9)
    assert list(progress.progress("abc", "Reading")) == ["a", "b", "c"]
    assert not capsys.readouterr().err
    monkeypatch.setattr(progress, "LOGGED_SECONDS", 0)
    list(progress.progress("abc", "Reading"))
    logged = capsys.readouterr().err
    assert "\r" not in logged
    assert logged.startswith("Reading: ")
    assert "3/3" in logged.splitlines()[-1]
