import subprocess
import sys

from signloom.shared.spoken.lemmas import Lemmas


def test_a_kept_dictionary_opens_without_simplemma():
    assert Lemmas("en").of("mice") == "mouse"
    code = (
        "import sys; from signloom.shared.spoken.lemmas import Lemmas; "
        "print(Lemmas('en').of('geese'), Lemmas('en').of('xqzt'), 'simplemma' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "goose None False\n"


def test_a_damaged_dictionary_is_built_again(configure, tmp_path):
    configure(home=tmp_path)
    Lemmas("en")
    [path] = tmp_path.glob("cache/*/en.dic")
    whole = path.read_bytes()
    opened = Lemmas("en")
    path.write_bytes(whole[:1000] + bytes([whole[1000] ^ 1]) + whole[1001:])
    assert Lemmas("en").of("mice") == "mouse"
    assert path.read_bytes() == whole
    path.write_bytes(b"")
    assert opened.of("geese") == "goose"


def test_a_home_that_cannot_be_written_only_costs_time(configure, tmp_path):
    (tmp_path / "file").touch()
    configure(home=tmp_path / "file")
    assert Lemmas("en").of("mice") == "mouse"
