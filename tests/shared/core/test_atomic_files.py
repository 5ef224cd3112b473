import subprocess
import sys

import pytest

from signloom.shared.core.atomic_files import replacing

WRITER = """
import sys
from pathlib import Path
from signloom.shared.core.atomic_files import temporary_path, replacing
folder = Path(sys.argv[1])
with replacing(folder / sys.argv[2]) as file, temporary_path(folder, Path.mkdir) as temporary:
    (temporary / "inside").touch()
    file.write(b"whole")
    print(flush=True)
    input()
"""


def test_a_killed_writers_temporary_files_are_removed_and_a_running_ones_are_not(home):
    (home / "cache").unlink()

    def writer(name):
        command = [sys.executable, "-c", WRITER, home, name]
        process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        process.stdout.readline()
        return process

    (home / ".someone-elses.part").touch()
    with writer("running") as running:
        with writer("killed") as killed:
            killed.kill()
        with replacing(home / "next"):
            pass
        running.communicate(b"\n")
    assert sorted(path.name for path in home.iterdir()) == [".someone-elses.part", "next", "running"]
    assert (home / "running").read_bytes() == b"whole"


def test_a_missing_folder_is_named_rather_than_the_draft(tmp_path):
    with pytest.raises(FileNotFoundError) as caught, replacing(tmp_path / "missing" / "file"):
        pass
    assert caught.value.filename == str(tmp_path / "missing")
