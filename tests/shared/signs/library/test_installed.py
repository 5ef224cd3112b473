import pytest

from signloom.shared.contracts.credit import Credit
from signloom.shared.core.current_request import CURRENT, CurrentRequest
from signloom.shared.core.errors import UnavailableError
from signloom.shared.signs.lexicon.entry import Entry
from signloom.shared.signs.lexicon.pack import write_pack
from signloom.shared.signs.library import installed
from signloom.shared.signs.library.installed import library
from signloom.shared.signs.motion.signer import resting


def install(home, name, signed):
    entry = Entry("a", "HAUS", signed, {"de": ("Haus",)}, Credit("Us", "CC0"))
    write_pack(path := home / "lexicons" / f"{name}.pack", [(entry, resting(5))])
    return path


def test_a_damaged_pack_stops_its_own_languages_and_no_other(home):
    path = install(home, "mine", "ise")
    library()
    path.write_bytes(b"damaged")
    for signed in ("ise", "slf"):
        with pytest.raises(UnavailableError, match="'mine' cannot be read"):
            library().lexicon(signed)
    assert ("ise" in library().signed_codes(), len(library().lexicon("fsl").signs) > 600) == (False, True)
    path.unlink()
    assert not library().lexicon("ise").signs


def test_the_shipped_pack_never_stands_in_for_a_damaged_one_that_hid_it(home):
    install(home, "lsf", "fsl").write_bytes(b"damaged")
    with pytest.raises(UnavailableError, match="'lsf' cannot be read"):
        library().lexicon("fsl")


def test_a_pack_being_copied_in_is_a_warning_until_it_is_whole(home):
    path = install(home, "new", "xyz")
    whole = path.read_bytes()
    path.write_bytes(whole[:100])
    token = CURRENT.set(request := CurrentRequest())
    assert library().lexicon("fsl").signs
    CURRENT.reset(token)
    assert "'new' cannot be read" in request.warnings.pop()
    path.write_bytes(whole)
    assert library().lexicon("xyz").signs


@pytest.mark.parametrize("lost", ["lexicons", "home"])
def test_a_lost_folder_stops_the_languages_that_it_held_until_it_is_back(home, lost):
    install(home, "mine", "ise")
    library()
    folder = home if lost == "home" else home / "lexicons"
    away = folder.rename(home.with_name("away"))
    with pytest.raises(UnavailableError, match="'mine' has gone"):
        library().lexicon("ise")
    with pytest.raises(UnavailableError, match="'mine' has gone"):
        installed.check_library()
    assert library().lexicon("fsl").signs
    away.rename(folder)
    assert library().lexicon("ise").signs


def test_an_empty_mount_point_is_a_lost_folder_but_an_emptied_folder_is_not(home, monkeypatch):
    path = install(home, "mine", "ise")
    library()
    path.unlink()
    with monkeypatch.context() as patched:
        patched.setattr(installed, "_device", lambda _: -1)
        assert library().missing == ["mine"]
    assert not library().missing
    assert not library().lexicon("ise").signs
