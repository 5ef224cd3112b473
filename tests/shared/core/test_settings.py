import re
from pathlib import Path

import pytest

from signloom.shared.core.errors import InvalidInputError
from signloom.shared.core.settings import Settings, settings


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("rate_limit", "fast"),
        ("qe_url", "qe:8080"),
        ("qe_url", "http://qe:port"),
        ("valkey_url", "http://:hunter2@valkey"),
        ("trusted_proxies", "*"),
        ("threads", "0"),
    ],
)
def test_a_bad_setting_is_named_and_not_quoted(configure, name, value):
    configure(**{name: value})
    with pytest.raises(InvalidInputError, match=f"^SIGNLOOM_{name.upper()}: ") as caught:
        settings()
    assert "hunter2" not in caught.value.message


def test_lists_are_separated_by_commas(configure):
    configure(cors_origins="https://a.example/, https://b.example")
    assert settings().cors_origins == ["https://a.example", "https://b.example"]


def test_the_manual_lists_every_setting():
    manual = (Path(__file__).parents[3] / "docs" / "serving.md").read_text().partition("## Settings")[2]
    assert {name.upper() for name in Settings.model_fields} <= set(re.findall(r"`([A-Z0-9_]+)`", manual))
