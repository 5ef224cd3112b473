from signloom.shared.core.array_cache import cached_arrays


def cached(path, value, digest=""):
    return {name: int(kept) for name, kept in cached_arrays(path, lambda: {"n": value}, digest).items()}


def test_arrays_are_kept_until_their_digest_changes_or_the_file_is_damaged(tmp_path):
    path = tmp_path / "new" / "kept.npz"
    assert [cached(path, 1), cached(path, 2)] == [{"n": 1}, {"n": 1}]
    assert [cached(path, 3, "other"), cached(path, 4, "other")] == [{"n": 3}, {"n": 3}]
    path.write_bytes(path.read_bytes()[:50])
    assert cached(path, 5, "other") == {"n": 5}


def test_a_cache_that_cannot_be_written_only_costs_time(tmp_path):
    (tmp_path / "file").touch()
    assert cached(tmp_path / "file" / "kept.npz", 1) == {"n": 1}


def test_a_prepared_cache_is_read_where_it_is_up_to_date_and_never_written(tmp_path, configure):
    cached(tmp_path / "volume" / "kept.npz", 1, "old")
    configure(home=tmp_path, prepared_caches=f"{tmp_path / 'absent'},{tmp_path / 'volume'}")
    own = tmp_path / "cache" / "kept.npz"
    assert (cached(own, 2, "old"), own.exists()) == ({"n": 1}, False)
    assert [cached(own, 3, "new"), cached(own, 4, "new"), cached(own, 5, "old")] == [
        {"n": n} for n in (3, 3, 1)
    ]
