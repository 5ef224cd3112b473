"""OpenCV, whichever of its builds is installed. Import `cv2` from here.

MediaPipe requires the build with windows, which pip writes over our headless one. Its Qt links to libraries
that servers lack, but calls them only to open a window, so empty libraries of the same names let it load.
"""

import ctypes
import os
import struct
import sys
from importlib import import_module
from pathlib import Path

__all__ = ["cv2"]

_DISPLAY_LIBRARIES = ("libGL.so.1", "libglib-2.0.so.0", "libgthread-2.0.so.0", "libxcb.so.1")


def import_without(libraries: tuple[str, ...], module: str) -> None:
    """Import a module that links to `libraries` but does not call them, whether or not they are installed."""
    try:
        import_module(module)
    except ImportError as error:
        if not str(error).startswith(libraries):
            raise
        for library in libraries:
            _provide(library)
        vars(sys).pop("OpenCV_LOADER", None)  # left by the failed import, and taken for a recursion
        usual_flags = sys.getdlopenflags()
        sys.setdlopenflags(os.RTLD_LAZY)  # a function is looked for when it is first called
        try:
            import_module(module)
        finally:
            sys.setdlopenflags(usual_flags)


def _empty_library(name: str) -> bytes:
    """A 64-bit, little-endian ELF library for this processor, which has a name and no symbols."""
    with Path(sys.executable).open("rb") as program:
        own = program.read(64)
    dynamic, symbols, strings = 232, 312, 336  # where each part starts
    names = f"\0{name}\0".encode()
    size = strings + len(names)
    segment = struct.Struct("<2I6Q").pack
    return b"".join(
        [
            struct.pack("<16sH2sI3Q4s6H", own, 3, own[18:20], 1, 0, 64, 0, own[48:52], 64, 56, 3, 0, 0, 0),
            segment(1, 6, 0, 0, 0, size, size, 2**16),  # PT_LOAD
            segment(2, 6, dynamic, dynamic, dynamic, 80, 80, 8),  # PT_DYNAMIC
            segment(0x6474E551, 6, 0, 0, 0, 0, 0, 16),  # PT_GNU_STACK: the stack stays non-executable
            # DT_SONAME, DT_STRTAB, DT_STRSZ, DT_SYMTAB, DT_NULL
            struct.pack("<10Q", 14, 1, 5, strings, 10, len(names), 6, symbols, 0, 0),
            bytes(strings - symbols),
            names,
        ]
    )


def _provide(name: str) -> None:
    try:
        ctypes.CDLL(name)
    except OSError:
        file = os.memfd_create(name)  # stays open: the loader would take a reused path for the same library
        os.write(file, _empty_library(name))
        ctypes.CDLL(f"/proc/self/fd/{file}")


import_without(_DISPLAY_LIBRARIES, "cv2")

import cv2  # noqa: E402
