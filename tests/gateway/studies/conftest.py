import pytest

from signloom.gateway import pipelines
from signloom.gateway.cli import _run
from signloom.gateway.messages import TextToPose

SENTENCES = ["Bonjour maman.", "Merci papa.", "=Le chat mange.", "Le chien dort.", "Un café.", "La gare."]
PLAN = """
signed = "fsl"
sources = "sentences.txt"
raters = 2
instructions = "human/1.pose"
figure = { size = 96 }

[systems.ours]
[systems.slow-sticks]
options = { speed = 0.8, style = "skeleton" }
[systems.human]
output = "human"
"""


@pytest.fixture
def study_command(capsys):
    """Runs `signloom study ...` and returns what it printed; with `fails`, its error."""

    def run(*arguments, fails=False):
        status = _run(["study", *map(str, arguments)])
        printed = capsys.readouterr()
        assert bool(status) == fails, printed.err
        return printed.err if fails else printed.out

    return run


@pytest.fixture
def plan(tmp_path):
    """Three systems, of which `human` stands in for a person's translations."""
    (tmp_path / "sentences.txt").write_text("\n".join(SENTENCES))
    (tmp_path / "human").mkdir()
    for number, word in enumerate(["bonjour", "merci", "chat", "chien", "café", "gare"], 1):
        pose = pipelines.text_to_pose(TextToPose(text=word, signed="fsl")).pose
        (tmp_path / "human" / f"{number}.pose").write_bytes(pose)
    (tmp_path / "pilot.toml").write_text(PLAN)
    return tmp_path / "pilot.toml"


@pytest.fixture
def links(plan, study_command):
    """Each rater's path in the study `pilot`."""
    return dict(line.split("\t") for line in study_command("create", plan, "--url", "").splitlines())


@pytest.fixture
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path="/usr/bin/chromium")
