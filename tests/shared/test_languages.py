from pathlib import Path

import pytest

from signloom.shared import languages
from signloom.shared.core.errors import UnavailableError
from signloom.shared.languages import codes, language_data, schemas

FOLDER = Path(languages.__file__).parent / "data"
BY_FILE = {schema.file: schema for schema in vars(schemas).values() if hasattr(schema, "file")}
SIGNED_ONLY = {"alphabet.toml", "mouthing.toml", "numbers.toml", "rules.toml", "space.toml"}


def test_every_file_fits_its_schema_and_no_spoken_language_lacks_one():
    for path in FOLDER.glob("*/*"):
        language_data(path.parent.name, BY_FILE[path.name])
    for code in codes("spoken"):
        assert {path.name for path in (FOLDER / code).iterdir()} == BY_FILE.keys() - SIGNED_ONLY


@pytest.mark.parametrize(
    ("content", "problem"),
    [(None, "No such file"), ("condition_frist = true", "condition_frist"), ('order = ["verbb"]', "verbb")],
)
def test_a_missing_file_and_an_unknown_key_or_value_are_named(tmp_path, monkeypatch, content, problem):
    monkeypatch.setattr(languages, "_DATA", tmp_path)
    if content:
        (tmp_path / "xts").mkdir()
        (tmp_path / "xts" / "rules.toml").write_text(content)
    with pytest.raises(UnavailableError, match=f"(?s)xts/rules.toml.*{problem}"):
        language_data("xts", schemas.SignOrder)
