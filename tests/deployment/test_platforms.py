"""The pinned versions can be installed wherever the README says."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PLATFORMS = [
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
    "aarch64-apple-darwin",
    "x86_64-pc-windows-msvc",
]


def resolve(platform, python):
    options = ["--extra", "all", "--constraint", "constraints.txt", "--only-binary", ":all:", "--quiet"]
    target = ["--python-platform", platform, "--python-version", python, "--python", sys.executable]
    command = [sys.executable, "-m", "uv", "pip", "compile", "pyproject.toml", *options, *target]
    variables = os.environ | {"MACOSX_DEPLOYMENT_TARGET": "14.0"}
    return subprocess.run(command, cwd=ROOT, env=variables, capture_output=True, text=True, timeout=600)


def test_every_pin_has_a_wheel_for_every_platform():
    pytest.importorskip("uv")
    targets = [(platform, python) for platform in PLATFORMS for python in ("3.11", "3.12")]
    with ThreadPoolExecutor(len(targets)) as pool:
        results = dict(zip(targets, pool.map(resolve, *zip(*targets, strict=True)), strict=True))
    if any("Failed to fetch" in result.stderr for result in results.values()):
        pytest.skip("the package index cannot be reached")
    assert {target: result.stderr for target, result in results.items() if result.returncode} == {}
    assert all("mediapipe==" in result.stdout for result in results.values())
