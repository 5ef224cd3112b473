import shutil
import subprocess
import sys

import pytest

from signloom.shared.signs.opencv import import_without

MODULE = """
void *PyModuleDef_Init(void *), show(void), paint(void);
static struct { long head[5]; char *name; long rest[8]; } definition = {{1}, "windows"};
void open_window(void) { show(); paint(); }
void *PyInit_windows(void) { return PyModuleDef_Init(&definition); }
"""


@pytest.mark.skipif(sys.platform != "linux" or not shutil.which("cc"), reason="needs Linux and a C compiler")
def test_a_module_loads_without_the_libraries_that_it_never_calls(tmp_path, monkeypatch):
    def build(source, output, *linked):
        command = ["cc", "-shared", "-fPIC", "-Wl,-z,lazy", "-o", output, *linked, "-x", "c", "-"]
        subprocess.run(command, input=source, text=True, cwd=tmp_path, check=True)

    build("void show(void) {}", "libshow.so.1")
    build("void paint(void) {}", "libpaint.so.1")
    build(MODULE, "windows.so", "-Wl,--no-as-needed", "libshow.so.1", "libpaint.so.1")
    monkeypatch.syspath_prepend(tmp_path)  # where Python looks, but not the system's loader

    with pytest.raises(ImportError, match="libshow"):
        import_without(("libother.so.1",), "windows")
    import_without(("libshow.so.1", "libpaint.so.1"), "windows")
    assert sys.modules.pop("windows").__name__ == "windows"
