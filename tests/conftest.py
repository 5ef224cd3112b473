import json
import os
import time
from pathlib import Path

import pytest
from hypothesis import settings as hypothesis_settings

from signloom.shared.core.errors import NotInstalledError
from signloom.shared.core.settings import settings

T5 = "google-t5/t5-small"

hypothesis_settings.register_profile(
    "seeded", derandomize="FUZZ_SEED" not in os.environ, deadline=None, max_examples=60, database=None
)
hypothesis_settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared_cache(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.fixture(autouse=True)
def home(tmp_path, shared_cache, monkeypatch):
    """An empty SIGNLOOM_HOME and default settings. The cache is shared, so that its files are built once."""
    for name in [
        name for name in os.environ if name.startswith("SIGNLOOM_") and name != "SIGNLOOM_EVAL_DATA"
    ]:
        monkeypatch.delenv(name)
    folder = tmp_path / "home"
    folder.mkdir()
    (folder / "cache").symlink_to(shared_cache)
    monkeypatch.setenv("SIGNLOOM_HOME", str(folder))
    settings.cache_clear()
    yield folder
    settings.cache_clear()


@pytest.fixture
def configure(monkeypatch):
    """configure(max_text_characters=5) changes a setting for one test."""

    def change(**values):
        for name, value in values.items():
            monkeypatch.setenv(f"SIGNLOOM_{name.upper()}", str(value))
        settings.cache_clear()

    return change


@pytest.fixture(scope="session")
def eventually():
    """eventually(condition) waits until it holds. Only a hang reaches the deadline."""

    def wait(condition):
        deadline = time.monotonic() + 120
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.02)

    return wait


@pytest.fixture(scope="session")
def eval_data():
    folder = Path(os.environ.get("SIGNLOOM_EVAL_DATA", Path(__file__).parents[2] / "shared" / "data"))
    if not folder.is_dir():
        pytest.skip("the evaluation data is absent: set SIGNLOOM_EVAL_DATA")
    return folder


@pytest.fixture(scope="session")
def converted_models(tmp_path_factory):
    return tmp_path_factory.mktemp("converted")


@pytest.fixture
def use_model(home, converted_models, configure):
    """use_model(model, "en-fr", ...) puts it in the table. It is converted in this process."""
    from signloom.text2text.models.conversion import convert
    from signloom.text2text.models.store import location, reachable

    (home / "models").mkdir()
    (home / "models" / "text2text").symlink_to(converted_models)
    table = {}

    def use(model, *pairs):
        table.update(dict.fromkeys(pairs, str(model)))
        configure(text2text_models=json.dumps(table))
        if not (place := location(str(model))).is_dir():
            place.parent.mkdir()
            convert(reachable(str(model)), place)

    return use


@pytest.fixture
def float32(monkeypatch):
    """CTranslate2 computes in float32, since its int8 results differ by processor."""
    ctranslate2 = pytest.importorskip("ctranslate2")
    load = ctranslate2.Translator
    monkeypatch.setattr(
        ctranslate2, "Translator", lambda *model, **given: load(*model, **given | {"compute_type": "float32"})
    )


@pytest.fixture
def t5(request, float32):
    """Its tests name exact words, which int8 can change. The tiny Marian models cover int8."""
    from signloom.text2text.models.store import CONVERSION_MODULES, RUNTIME_MODULES

    for module in (*RUNTIME_MODULES, *CONVERSION_MODULES):
        pytest.importorskip(module)
    try:
        request.getfixturevalue("use_model")(T5, "en-fr", "en-de", "en-it")
    except NotInstalledError as error:
        pytest.skip(error.message)
    return T5
