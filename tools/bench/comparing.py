"""The groups that compare this tree with another commit. The targets are against 0b5cbfb."""

import random
import sys
from dataclasses import replace
from itertools import cycle
from pathlib import Path
from typing import Iterator, Optional

from building import NORMAL_PLAY
from pair import Pair
from querying import LARGE, MILLION, PYTHON_CALLS, SMALL
from report import Figure, Row, bits
from workshop import Run, Table, Words, Workshop

STORED = {
    **{Table(game, "600"): 1.25 for game in NORMAL_PLAY},
    Table("reversed", "601"): 1.4,
    **{Table(game, "400", "depth"): 1.6 for game in NORMAL_PLAY},
}
MISERE = [f"{game}-misere" for game in NORMAL_PLAY]
OTHER_FAMILIES = ["c1k2", "reversed-c1k2", "c2k1", "reversed-c2k1", "accelerated-c2k1", "c3k2",
                  "quilt", "accelerated-quilt-misere"]

# No instruction set or compiler may fall under this share of the other commit's speed with it.
FLOOR = 0.6


def size_row(pair: Pair, table: Table, at_most: Optional[float] = None) -> Row:
    ours, theirs = (shop.bits_a_position(table) for shop in pair)
    pair.remove(table)
    return Row(f"file size a position, {table.store}, {table}", ours, bits, theirs, at_most=at_most)


def build_row(pair: Pair, table: Table, at_least: Optional[float], threads: int = 2) -> Row:
    return pair.race(f"{table.store}, {table}, -j {threads}",
                     lambda shop: shop.build_once(table, threads), at_least)


def client_row(pair: Pair, work: str, job: str, count: int, at_least: float) -> Row:
    positions = pair.ours.sample(LARGE, count)

    def once(shop: Workshop) -> Run:
        shop.need(LARGE)
        client = pair.ours.build_folder / "bin/zeck-client"
        run = shop.run([client, job, shop.folder(LARGE), LARGE.game], positions)
        time, answers = run.output.split()
        return replace(run, seconds=float(time), output=answers)

    return pair.race(f"{work}, {count:,} positions, {LARGE}", once, at_least)


def python_row(pair: Pair, call: str, table: Table, count: int, at_least: float) -> Row:
    positions = pair.ours.sample(table, count)

    def once(shop: Workshop) -> Run:
        shop.need(table)
        command: Words = [sys.executable, PYTHON_CALLS, shop.folder(table), table.game, call]
        run = shop.run(command, positions)
        return replace(run, seconds=count * run.timings()[call], output="")

    return pair.race(f"Python {call.split(',')[0]}, {count:,} positions, {table}", once, at_least)


def store_rows(pair: Pair, at_least: Optional[float] = None) -> Iterator[Row]:
    for table, target in STORED.items():
        yield build_row(pair, table, at_least or target)
        pair.remove(table)


def probe_rows(pair: Pair, at_least: float) -> Iterator[Row]:
    sample = pair.ours.sample(LARGE, 10_000).read_text().split()
    positions = {shop.scratch: cycle(sample) for shop in pair}

    def query(shop: Workshop) -> Run:
        return shop.run(["zeck-query", *shop.reading(LARGE), next(positions[shop.scratch])])

    def verify(shop: Workshop) -> Run:
        return shop.run(["zeck-db", "verify", *shop.reading(LARGE), "-j", 2])

    yield pair.race(f"one zeck-query process, best move, {LARGE}", query, at_least)
    yield client_row(pair, "probes of undecoded frames", "probe", 20_000, at_least)
    yield pair.race(f"verify, {LARGE}", verify, at_least)


def floor_rows(pair: Pair) -> Iterator[Row]:
    yield from store_rows(pair, FLOOR)
    yield from probe_rows(pair, FLOOR)


def sizes(pair: Pair) -> Iterator[Row]:
    """file length for each position of large outcome tables"""
    for game, n, limit in [("classic", "600", 0.32), ("reversed", "600", 0.24),
                           ("reversed", "601", 0.31), ("accelerated", "600", 0.085),
                           ("reversed-accelerated", "600", 0.085)]:
        yield Figure(**vars(size_row(pair, Table(game, n), limit)))


def growth(pair: Pair) -> Iterator[Row]:
    """no game's tables may grow: the worst of n = 100, 101 and two from the seed"""
    draw = random.Random(pair.ours.seed)
    for game in NORMAL_PLAY + MISERE + OTHER_FAMILIES:
        ns = [100, 101, *draw.sample(range(102, 140 if "quilt" in game else 260), 2)]
        for store in ["outcome", "depth"]:
            yield max((size_row(pair, Table(game, str(n), store), 1) for n in ns), key=Row.ratio)


def storing(pair: Pair) -> Iterator[Row]:
    """storing outcomes and depths"""
    return store_rows(pair)


def solving(pair: Pair) -> Iterator[Row]:
    """summaries: about 10^10 positions in three other games, and n = 600 on one thread"""
    for game, n in [("quilt", "279"), ("accelerated-quilt-misere", "279"), ("c3k2", "15000")]:
        yield build_row(pair, Table(game, n, "summary"), 2.2)
    for game in NORMAL_PLAY:
        yield build_row(pair, Table(game, "600", "summary"), 1.1, threads=1)


def batches(pair: Pair) -> Iterator[Row]:
    """a million random positions through zeck-query, libzeck and Python"""
    positions = pair.ours.sample(LARGE, MILLION)
    yield pair.race(
        f"zeck-query -o outcome, {MILLION:,} lines, {LARGE}",
        lambda shop: shop.run(["zeck-query", *shop.reading(LARGE), "-o", "outcome"], positions), 4)
    yield client_row(pair, "zeck_batch", "batch", MILLION, 4)
    yield python_row(pair, "batch of probes, each", LARGE, MILLION, 4)


def ranking(pair: Pair) -> Iterator[Row]:
    """Python's ranked_moves"""
    yield python_row(pair, "ranked_moves", SMALL, 20_000, 3)


def exact(pair: Pair) -> Iterator[Row]:
    """zeck-study's exact commands, and check"""
    tables = Table("reversed", "1..150")
    for shop in pair:
        for game in ["classic", "accelerated", "reversed"]:
            shop.run(["zeck-build", "-d", shop.folder(tables), "-g", game, tables.ns, "--quiet"])
    for words in ["lengths -g classic 300", "lengths -g classic 1..200",
                  "random -g accelerated 200", "random -g accelerated 100 --histogram",
                  "triples 5000", "build-up 1..500", "check 1..150"]:

        def once(shop: Workshop) -> Run:
            folder: Words = ["-d", shop.folder(tables)] if "check" in words else []
            return shop.run(["zeck-study", *words.split(), *folder, "-j", 2], keep=False)

        yield pair.race(f"zeck-study {words}", once, 1.7)


def probing(pair: Pair) -> Iterator[Row]:
    """one query process, a probe that must decode, and verify"""
    return probe_rows(pair, 0.85)


def unusual(pair: Pair) -> Iterator[Row]:
    """odd n, misere games and sizes from the seed, which nothing was tuned for"""
    draw = random.Random(pair.ours.seed)
    tables = [Table(game, "501") for game in NORMAL_PLAY] + [Table(game, "500") for game in MISERE]
    for store, least in [("summary", 450), ("outcome", 450), ("depth", 280)]:
        tables += [Table(game, str(least + draw.randrange(100)), store)
                   for game in draw.sample(NORMAL_PLAY + MISERE, 2)]
    for table in tables:
        yield build_row(pair, table, None)
        if table.store != "summary":
            yield size_row(pair, table, 1)


def avx2(pair: Pair) -> Iterator[Row]:
    """storing and probing, where both sides build with --simd avx2"""
    if "avx2" in Path("/proc/cpuinfo").read_text().split():
        yield from floor_rows(pair.with_simd("avx2"))
    else:
        print("skipped: this processor has no AVX2")


def portable(pair: Pair) -> Iterator[Row]:
    """storing and probing, where both sides build with --simd portable"""
    return floor_rows(pair.with_simd("portable"))


def compiler(pair: Pair) -> Iterator[Row]:
    """storing and probing, with the targets for another compiler, as CC=clang (only when named)"""
    return floor_rows(pair)
