import pytest

from signloom.gloss2pose.importing.index import Defaults
from signloom.gloss2pose.importing.sources import find_clips
from signloom.shared.contracts.credit import Credit
from signloom.shared.core.errors import InvalidInputError


@pytest.fixture
def read(tmp_path):
    """read(table) gives each clip's keywords by its file name, and the reasons for skipping others."""
    for name in ("One.mp4", "two.mp4"):
        (tmp_path / name).touch()

    def read(table, name="index.csv"):
        (tmp_path / name).write_text(table, "utf-8")
        skipped = []
        defaults = Defaults("fsl", None, Credit("Test", "CC0"))
        clips = find_clips(tmp_path, defaults, None, lambda _, reason: skipped.append(reason))
        return {clip.path.name: clip.entry.keywords for clip in clips}, skipped

    return read


@pytest.mark.parametrize("header", ["path;words", "Fichier;Mots", "Datei;Wort", "path;Gloss", "path;glose"])
def test_headings_in_other_words(read, header):
    assert read(f"{header}\ntwo.mp4;gare") == ({"two.mp4": {"fr": ("gare",)}}, [])


def test_labels_under_an_unknown_heading_are_not_lost_silently(read, caplog):
    with pytest.raises(InvalidInputError, match="no column of labels, but has 'intitulé'"):
        read("path,Intitulé\ntwo.mp4,gare")
    assert read("path,words,Début,empty\ntwo.mp4,,200,")[0] == {"two.mp4": {"fr": ("two",)}}
    assert caplog.messages == ["Not read from index.csv: 'début'."]


@pytest.mark.parametrize("no", ["FALSE", "FAUX", "Falsch", "non", "No", "0", "0,0", "-"])
def test_a_skip_column_may_say_no(read, no):
    found, skipped = read(f"path;skip\nOne.mp4;{no}\ntwo.mp4;Not sharp.")
    assert (list(found), skipped) == (["One.mp4"], ["Not sharp."])


@pytest.mark.parametrize("name", ["Index.CSV", "Labels.csv"])
def test_names_as_windows_shows_them(read, name):
    found, skipped = read("path,words\none.MP4,gare\nTWO,train", name)
    assert (found, skipped) == ({"One.mp4": {"fr": ("gare",)}, "two.mp4": {"fr": ("train",)}}, [])


def test_a_name_that_fits_two_files_is_given_to_neither(read, tmp_path):
    (tmp_path / "two.mov").touch()
    found, _ = read("path,words\ntwo,gare", "labels.csv")
    assert found["two.mp4"] == found["two.mov"] == {"fr": ("two",)}


def test_languages_as_people_write_them(read):
    found, skipped = read("path,words,spoken,signed\nOne.mp4,gare,fr-CH,FSL\ntwo.mp4,train,fr,LSF")
    assert found == {"One.mp4": {"fr": ("gare",)}}
    assert skipped == ["'LSF' is not a language code. For French Sign Language (LSF), write fsl."]


@pytest.mark.parametrize("times", ["1;3", "1,2;3,4", "1.200;3.400", "61,200;63,400"])
def test_times_in_seconds_or_with_separators_are_explained(read, times):
    _, [reason] = read(f"path;start;end\nOne.mp4;0;900\ntwo.mp4;{times}")
    assert reason.endswith("Give milliseconds with no separator, such as 1200.")
