"""The group that reads a table into NumPy."""

from pathlib import Path
from typing import Iterator

from querying import SMALL
from report import Row, rate
from workshop import Workshop

TARGETS = {"chunks": 50e6, "probe_heights": 3e6}


def arrays(shop: Workshop) -> Iterator[Row]:
    """the NumPy calls of the Python package, under the system's Python; rates count positions"""
    script = Path(__file__).with_name("array_calls.py")
    shop.need(SMALL)
    run = shop.run([script, shop.folder(SMALL), SMALL.game, SMALL.ns, shop.seed])
    for call, time in run.timings().items():
        yield Row(f"Python {call}, {SMALL}", 1 / time, rate, at_least=TARGETS[call])
