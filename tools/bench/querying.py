"""The groups that read tables: zeck-query, libzeck, the Python package and zeck-db."""

import statistics
import sys
from pathlib import Path
from typing import Iterator, Optional

from report import Row, rate, seconds
from workshop import Table, Words, Workshop

SMALL = Table("reversed", "200")
SMALL_ACCELERATED = Table("accelerated", "200")
SMALL_DEPTH = Table("reversed", "200", "depth")
LARGE = Table("reversed", "600")
MILLION = 10**6
PYTHON_CALLS = Path(__file__).with_name("python_calls.py")


def process(shop: Workshop) -> Iterator[Row]:
    """one zeck-query process for one random position, against /bin/true"""
    for table, limit in [(SMALL, None), (LARGE, 3)]:
        ours, theirs = [], []
        for position in shop.sample(table, 1000).read_text().split():
            command: Words = ["zeck-query", *shop.reading(table), position]
            ours.append(shop.run(command, keep=False).seconds)
            theirs.append(shop.run(["/bin/true"], keep=False).seconds)
        yield Row(f"zeck-query POSITION, best move, {table}", statistics.median(ours), seconds,
                  statistics.median(theirs), at_most=limit)


def lines(shop: Workshop) -> Iterator[Row]:
    """zeck-query on random lines of standard input; rates count lines read"""
    cases: list[tuple[Table, str, int, Optional[float]]] = [
        (SMALL, "-o outcome", MILLION, 2e6),
        (SMALL, "", MILLION, 500e3),
        (SMALL_ACCELERATED, "", MILLION, 150e3),
        (SMALL, "--json", MILLION // 10, None),
        (SMALL_DEPTH, "", MILLION // 10, None),
        (SMALL_DEPTH, "--moves", MILLION // 10, None),
        (SMALL_DEPTH, "--line", MILLION // 100, None),
        (LARGE, "-o outcome", MILLION // 10, None),
        (LARGE, "", MILLION // 100, None),
    ]
    for table, options, count, target in cases:
        command: Words = ["zeck-query", *shop.reading(table), *options.split()]
        run = shop.timed(command, shop.sample(table, count))
        yield Row(f"{count:,} lines, {options or 'best moves'}, {table.store}, {table}",
                  count / run.seconds, rate, at_least=target)


def library(shop: Workshop) -> Iterator[Row]:
    """each libzeck call on random positions, and a probe against decoding its frame alone"""
    for table, count in [(SMALL, 200_000), (SMALL_ACCELERATED, 50_000), (LARGE, 10_000)]:
        for call, time in shop.run(shop.timings_command("calls", table, count)).timings().items():
            yield Row(f"{call}, {table}", time, seconds)
    times = shop.run(shop.timings_command("frames", LARGE, 20_000)).timings()
    for visit in ["first", "second"]:
        yield Row(f"probe against decoding alone, {visit} visit to the page, {LARGE}",
                  times[f"{visit} probe"], seconds, times[f"{visit} decode"], at_most=1.5)


def python(shop: Workshop) -> Iterator[Row]:
    """each call of the Python package on random positions"""
    for table, count in [(SMALL, 20_000), (LARGE, 5_000)]:
        source = shop.sample(table, count)
        run = shop.run([sys.executable, PYTHON_CALLS, shop.folder(table), table.game], source)
        for call, time in run.timings().items():
            yield Row(f"Python {call}, {table}", time, seconds)


def db(shop: Workshop) -> Iterator[Row]:
    """zeck-db list, verify and export; rates count positions unless they say bytes"""
    cases: list[tuple[Table, str, Optional[float]]] = [
        (LARGE, "verify", 5e9),
        (SMALL_DEPTH, "verify", None),
        (SMALL, "verify --rules", None),
        (SMALL, "export --format tsv", 10e6),
        (SMALL, "export --format csv", 10e6),
        (SMALL, "export --format jsonl", 10e6),
        (SMALL_DEPTH, "export --format tsv", 10e6),
    ]

    def time(table: Table, words: str) -> float:
        return shop.timed(["zeck-db", *words.split(), *shop.reading(table), table.ns]).seconds

    for table, words, target in cases:
        yield Row(f"{words}, {table.store}, {table}",
                  shop.need(table).positions() / time(table, words), rate, at_least=target)
    for table, bytes_each in [(LARGE, 1 / 8), (SMALL_DEPTH, 2)]:
        size = shop.need(table).positions() * bytes_each
        yield Row(f"export --format raw, bytes, {table.store}, {table}",
                  size / time(table, "export --format raw"), rate, at_least=300e6)
    for table, words in [(LARGE, "verify --rules --sample 10000"),
                         (Table("reversed", "2..250"), "list")]:
        yield Row(f"{words}, {table}", time(table, words), seconds)
