"""The manual's links resolve, it names every route, command and extra, and it stays short."""

import re
import tomllib
from pathlib import Path

import pytest

from signloom.gateway.app import app

ROOT = Path(__file__).parents[1]
MANUAL = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
MOST_WORDS = 25_000


def prose(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text("utf-8"))


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"(?m)^#+ (.+)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    """The file and anchor of each link within the repository."""
    for target in re.findall(r'(?:\]\(|<img src=")([^)"\s]+)', prose(page)):
        if "://" not in target:
            path, _, anchor = target.partition("#")
            yield (page.parent / path).resolve() if path else page, anchor


@pytest.mark.parametrize("page", [*MANUAL, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links_resolve(page):
    for path, anchor in links(page):
        assert path.exists()
        assert not anchor or anchor in anchors(path)


def test_the_readme_links_to_every_page():
    assert {page.resolve() for page in MANUAL[1:]} <= {path for path, _ in links(MANUAL[0])}


def test_the_api_page_names_exactly_the_routes():
    named = re.findall(r"[` ](/(?:v1/|spoken_)[\w/-]+)`", prose(ROOT / "docs" / "api.md"))
    assert set(named) == {path for path in app.openapi()["paths"] if path.startswith(("/v1/", "/spoken_"))}


def test_the_command_line_page_names_every_command_and_extra():
    page = prose(ROOT / "docs" / "cli.md")
    for command in PROJECT["entry-points"]["signloom.commands"]:
        assert re.search("`" + command.replace(".", r" (\S+\|)?") + r"\b", page), command
    for extra in PROJECT["optional-dependencies"].keys() - {"dev"}:
        assert f"`{extra}`" in page.partition("## Extras")[2]


def test_the_manual_stays_short():
    assert sum(len(page.read_text("utf-8").split()) for page in MANUAL) < MOST_WORDS
