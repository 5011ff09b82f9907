"""What the tests of the Python package share. Import it before zeck."""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "tools/python"))

# A sanitized libzeck needs its runtime loaded first, and then checks Python's buffers too.
if os.environ.get("ZECK_SANITIZED") and "LD_PRELOAD" not in os.environ:
    runtime = subprocess.check_output(["cc", "-print-file-name=libasan.so"], text=True).strip()
    os.environ.update(LD_PRELOAD=runtime, PYTHONMALLOC="malloc", LSAN_OPTIONS="detect_leaks=0")
    os.execv(sys.executable, [sys.executable, *sys.argv])

os.environ.pop("ZECK_PATH", None)

TABLES = [
    ("reversed", "depth", 40),
    ("reversed", "outcome", 41),
    ("reversed", "summary", 42),
    ("accelerated-misere", "depth", 30),
    ("classic", "outcome", 20),
    ("reversed-accelerated", "depth", 25),
    ("tribonacci", "depth", 30),
    ("reversed-c2k1", "outcome", 40),
    ("accelerated-c9k9-misere", "depth", 120),
    ("quilt", "depth", 15),
    ("accelerated-quilt-misere", "outcome", 16),
]
STORED = [(game, n) for game, store, n in TABLES if store != "summary"]

_scratch = tempfile.TemporaryDirectory()
FOLDER = Path(_scratch.name)


def build_tables():
    unittest.addModuleCleanup(_scratch.cleanup)
    for game, store, n in TABLES:
        run("zeck-build", "-g", game, "--store", store, n)


def run(*command, lines=(), folder=None):
    """The rows that a command prints."""
    output = subprocess.check_output(
        [*map(str, command), "-d", folder or FOLDER], input="\n".join(lines), text=True
    )
    return [line.split("\t") for line in output.splitlines()]


def every_position(game, n):
    return [row[0] for row in run("zeck-db", "export", "-g", game, n)[1:]]


def open_files():
    """Descriptors and mappings of the test's tables."""
    links = [os.path.realpath(link) for link in Path("/proc/self/fd").iterdir()]
    return [x for x in links + Path("/proc/self/maps").read_text().split() if str(FOLDER) in x]
