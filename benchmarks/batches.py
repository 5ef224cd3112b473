"""Time `signloom batch` on one core, on two, and run again: python benchmarks/batches.py [ROWS]"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

TOWNS = ["Boston", "Chicago", "Denver", "New York", "Seattle"]
FORMS = [
    "The train to {} is {} minutes late.",
    "The bus to {} leaves from gate {}.",
    "No flight to {} for {} days.",
]


def seconds(*arguments):
    began = time.perf_counter()
    subprocess.run(
        [Path(sys.executable).with_name("signloom"), "batch", *arguments, "--signed", "ase"], check=True
    )
    return time.perf_counter() - began


with tempfile.TemporaryDirectory() as name:
    folder, rows = Path(name), int(sys.argv[1]) if sys.argv[1:] else 200
    lines = (FORMS[n % 3].format(TOWNS[n % 5], n // 15 + 2) for n in range(rows))
    (texts := folder / "texts.txt").write_text("\n".join(lines))
    one, two, again = (seconds(texts, "-o", folder / jobs, "--jobs", jobs) for jobs in "122")
    print(f"{rows} rows: {one:.1f} s on one core, {two:.1f} s on two ({one / two:.2f}x), {again:.2f} s again")
