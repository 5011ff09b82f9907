"""The groups that time zeck-build. Rates count positions."""

import random
from typing import Iterator, Optional

from report import Row, bits, memory, rate, seconds, times
from workshop import Failure, Run, Table, Workshop

NORMAL_PLAY = ["classic", "reversed", "accelerated", "reversed-accelerated"]
MIB = 2**20
GIB = 2**30


def speed(table: Table, threads: int, run: Run, at_least: Optional[float] = None,
          baseline_seconds: Optional[float] = None) -> Row:
    baseline = None if baseline_seconds is None else run.positions() / baseline_seconds
    return Row(f"{table.store}, {table}, -j {threads}", run.positions() / run.seconds, rate,
               baseline, at_least)


def race(shop: Workshop, table: Table, threads: int, ratio: Optional[float]) -> Row:
    """A build against the baseline. Without one, there is no ratio to hold to a target."""
    theirs = shop.baseline_seconds(table)
    return speed(table, threads, shop.build(table, threads), ratio if theirs else None, theirs)


def peak(table: Table, run: Run, limit: Optional[int]) -> Row:
    return Row(f"peak memory, {table.store}, {table}", run.peak_bytes, memory, at_most=limit)


def reference(shop: Workshop) -> Iterator[Row]:
    """each kind of game against the reference solver, at an n from the seed; rows must agree"""
    draw = random.Random(shop.seed)
    sizes = {game: 130 for game in NORMAL_PLAY} | {"classic-misere": 130, "c1k2": 190, "quilt": 65}
    for game, size in sizes.items():
        table = Table(game, str(size + draw.randrange(10)), "summary")
        theirs = shop.run(["zeck-reference", game, table.ns, table.ns])
        ours = shop.build(table, 1)
        if theirs.output.split("\t")[:5] != ours.output.splitlines()[1].split("\t")[:5]:
            raise Failure(f"{table} disagrees with the reference:\n{ours.output}{theirs.output}")
        yield speed(table, 1, ours, baseline_seconds=theirs.seconds)


def summary(shop: Workshop) -> Iterator[Row]:
    """solving without storing"""
    for game in NORMAL_PLAY:
        yield race(shop, Table(game, "600", "summary"), 1, 2)
        yield race(shop, Table(game, "600", "summary"), 2, 3.5)
    yield race(shop, Table("reversed", "2..250", "summary"), 2, 2)
    draw = random.Random(shop.seed)
    drawn = Table(draw.choice(NORMAL_PLAY), str(draw.randrange(300, 500)), "summary")
    yield race(shop, drawn, 2, None)


def outcome(shop: Workshop) -> Iterator[Row]:
    """storing outcomes: speed and peak memory"""
    for game, limit in [("classic", None), ("reversed", 256 * MIB), ("accelerated", 640 * MIB)]:
        table = Table(game, "600")
        yield race(shop, table, 2, 0.8)
        yield peak(table, shop.need(table), limit)
    shop.remove(Table("classic", "600"))
    yield race(shop, Table("reversed", "2..250"), 2, 0.8)


def depth(shop: Workshop) -> Iterator[Row]:
    """storing depths"""
    for game in NORMAL_PLAY:
        table = Table(game, "400", "depth")
        yield race(shop, table, 2, 1 / 12)
        shop.remove(table)


def size(shop: Workshop) -> Iterator[Row]:
    """file length for each position"""
    limits = [("outcome", "280", [0.70, 0.43, 0.33]), ("depth", "260", [4.6, 2.8, 4.2])]
    for store, n, by_game in limits:
        for game, limit in zip(NORMAL_PLAY, by_game):
            table = Table(game, n, store)
            yield Row(f"file size a position, {store}, {table}",
                      shop.bits_a_position(table), bits, at_most=limit)


def resume(shop: Workshop) -> Iterator[Row]:
    """finishing a build that was stopped at 90% of its time, against the whole build"""
    for game in ["reversed", "accelerated"]:
        table = Table(game, "600")
        whole = shop.need(table)
        whole_bytes = shop.stored_bytes(table)
        allowed = 0.35 * whole.seconds
        if game == "accelerated":  # its rays are replayed from one read of the finished part
            allowed += 0.9 * shop.run(["zeck-db", "verify", *shop.reading(table)]).seconds
        delay = 0.9 * whole.seconds
        while not shop.interrupt_build(table, delay):
            delay *= 0.9
        saved = shop.stored_bytes(table) / whole_bytes
        rest = shop.run(shop.build_command(table))
        if rest.output != whole.output:
            raise Failure(f"{table} resumed to another summary:\n{rest.output}{whole.output}")
        shop.builds[table] = whole
        yield Row(f"resume with {saved:.0%} of the file saved, {table}", rest.seconds, seconds,
                  whole.seconds, at_most=allowed / whole.seconds)


def games(shop: Workshop) -> Iterator[Row]:
    """summaries of about 10^10 positions in the generalized and quilt games"""
    for game, n, target in [("c1k2", "1007", 2e9), ("c2k1", "4568", 5e9), ("quilt", "279", 3e8)]:
        table = Table(game, n, "summary")
        yield speed(table, 2, shop.build(table), target)


def plan(shop: Workshop) -> Iterator[Row]:
    """--plan, refusals, and the scheduler's speed-up on 64 simulated workers"""
    for ns in ["100", "1000", "1..1000"]:
        run = shop.timed([*shop.build_command(Table("reversed", ns)), "--plan"])
        yield Row(f"--plan, reversed {ns}", run.seconds, seconds,
                  at_most=None if ".." in ns else 1)
    for ns in ["0", "9..3", str(10**18)]:
        run = shop.timed(shop.build_command(Table("reversed", ns)), exit_code=2)
        yield Row(f"refusing n = {ns}", run.seconds, seconds, at_most=0.1)
    simulated = shop.run(["zeck-simulate", "reversed", 1000, 64])
    yield Row("speed-up on 64 simulated workers, reversed 1000",
              float(simulated.rows()[0]["speed_up"]), times, at_least=50)


def frontier(shop: Workshop) -> Iterator[Row]:
    """n = 1000: peak memory, and time a position against n = 400 (slow; only when named)"""
    for game, limit in [("reversed", 5 * GIB), ("accelerated", 16 * GIB)]:
        small = shop.build(Table(game, "400", "summary"))
        table = Table(game, "1000", "summary")
        large = shop.build(table)
        yield speed(table, 2, large)
        yield peak(table, large, limit)
        yield Row(f"time for 10^9 positions, {table} against 400",
                  1e9 * large.seconds / large.positions(), seconds,
                  1e9 * small.seconds / small.positions(), at_most=1.3)
