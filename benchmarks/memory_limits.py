"""Running a command under a memory limit, past which it is killed. Linux only.

Each way is a context manager that takes the limit in MiB, and yields what to put before the command.
"""

import re
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import uuid4

_SAMPLER = """
import os, signal, sys, time
watched, limit_kib = os.getpid(), int(sys.argv[1]) * 1024
if os.fork():
    os.execvp(sys.argv[2], sys.argv[2:])
while os.getppid() == watched:
    status = open(f"/proc/{watched}/status").read().partition("VmHWM:")[2].split()
    if status and int(status[0]) > limit_kib:
        os.kill(watched, signal.SIGKILL)
    time.sleep(0.02)
"""


@contextmanager
def cgroup_v1(mib):
    """A new group inside this process's own, so that any limit on that still holds."""
    own = "".join(re.findall(r":memory:/(.*)", Path("/proc/self/cgroup").read_text()))
    (group := Path("/sys/fs/cgroup/memory", own, f"signloom-{uuid4().hex[:8]}")).mkdir()
    try:
        (group / "memory.limit_in_bytes").write_text(f"{mib}M")
        (group / "memory.swappiness").write_text("0")
        (group / "memory.oom_control").write_text("0")  # kill, where the parent's setting is to pause
        yield ["sh", "-c", 'echo $$ > "$0" && exec "$@"', group / "cgroup.procs"]
    finally:
        group.rmdir()


@contextmanager
def cgroup_v2(mib):
    """Through systemd, which owns that hierarchy."""
    limits = ["-p", f"MemoryMax={mib}M", "-p", "MemorySwapMax=0"]
    yield ["systemd-run", "--user", "--scope", "--quiet", "--collect", *limits]


@contextmanager
def sampler(mib):
    """Kills from outside, by the peak of resident memory. It does not count temporary files."""
    yield [sys.executable, "-S", "-c", _SAMPLER, str(mib)]


def enforces(way):
    """Whether it spares a process within its limit, and kills one that passes it."""

    def status(mib):
        program = f"import time; held = b'x' * {mib * 2**20}; time.sleep({0 if mib < 64 else 30})"
        with way(64) as prefix:
            return subprocess.run([*prefix, sys.executable, "-c", program], capture_output=True).returncode

    with suppress(OSError):
        return status(8) == 0 and status(128) == -signal.SIGKILL
    return False


def strictest_way():
    return next(filter(enforces, (cgroup_v1, cgroup_v2, sampler)))
