"""The groups that time zeck-build-mpi, with all its ranks on this machine, and checkpoints."""

import os
from typing import Iterator

from building import GIB
from report import Row, Speedup, bits, memory, seconds, times
from workshop import Failure, Run, Table, Words, Workshop

# Open MPI's names for: shared memory alone, and a file of the bytes that each rank has sent.
SETTINGS = {"plm": "isolated", "oob_tcp_if_include": "lo", "btl": "self,vader",
            "pml": "ob1,monitoring", "pml_monitoring_enable": "1",
            "pml_monitoring_enable_output": "3"}


def build_on_ranks(shop: Workshop, table: Table, ranks: int) -> Run:
    """With one thread each. The peak is that of the fullest."""
    shop.remove(table)
    settings = SETTINGS | {"pml_monitoring_filename": str(shop.scratch / "sent")}
    command: Words = ["mpirun", "-n", ranks, "--oversubscribe", "--bind-to", "none"]
    if os.geteuid() == 0:
        command.append("--allow-run-as-root")
    for setting in settings.items():
        command += ["--mca", *setting]
    options = shop.build_command(table, 1)[1:]
    return shop.run([*command, *shop.command(["zeck-build-mpi", *options])])


def bytes_sent(shop: Workshop, ranks: int) -> int:
    files = [shop.scratch / f"sent.{rank}.prof" for rank in range(ranks)]
    return sum(int(line.split()[3]) for file in files for line in file.read_text().splitlines()
               if line.startswith("E\t"))


def planned_memory(shop: Workshop, table: Table, ranks: int, threads: int) -> tuple[int, Run]:
    run = shop.run([*shop.build_command(table, threads), "--plan", "--ranks", ranks])
    return int(run.rows()[0]["memory_bytes"]), run


def ranks(shop: Workshop) -> Iterator[Row]:
    """two ranks of one thread against one process with two (slow; only when named)"""
    for table in [Table("reversed", "800", "summary"), Table("accelerated", "800", "summary"),
                  Table("reversed", "600", "outcome")]:
        alone = shop.build(table)
        shared = build_on_ranks(shop, table, 2)
        shop.remove(table)
        if shared.output != alone.output:
            raise Failure(f"two ranks disagree on {table}:\n{shared.output}{alone.output}")
        yield Speedup(f"{table.store}, {table}, two ranks", shared.seconds, seconds, alone.seconds,
                      at_least=0.8)
        yield Row("  sent for each position", 8 * bytes_sent(shop, 2) / shared.positions(), bits,
                  at_most=1.2)


def shares(shop: Workshop) -> Iterator[Row]:
    """the memory of the fullest of 8 ranks, and the plan's (slow; only when named)"""
    for game, n, whole in [("reversed", "1000", 3.1 * GIB), ("accelerated", "800", 2.6 * GIB)]:
        table = Table(game, n, "summary")
        planned, _ = planned_memory(shop, table, 8, 1)
        run = build_on_ranks(shop, table, 8)
        published = (shop.source / f"docs/results/{game}.tsv").read_text().splitlines()
        if run.output.splitlines()[1] not in published or run.peak_bytes > planned:
            raise Failure(f"8 ranks took {run.peak_bytes} bytes of {planned} for:\n{run.output}")
        yield Row(f"peak of 8 ranks, {table}, against one process", run.peak_bytes, memory, whole,
                  at_most=0.35)
        yield Row("  planned, against that peak", planned, memory, run.peak_bytes, at_most=1.25)


def cluster(shop: Workshop) -> Iterator[Row]:
    """16 machines of 32 threads, planned and simulated"""
    planned, run = planned_memory(shop, Table("reversed", "2024", "summary"), 16, 32)
    yield Row("--plan, reversed 2024", run.seconds, seconds, at_most=5)
    yield Row("  memory of the fullest rank", planned, memory, at_most=256 * GIB)
    simulated = shop.run(["zeck-simulate", "reversed", 1400, 32, 16])
    yield Row("speed-up over one machine, reversed 1400", float(simulated.rows()[0]["speed_up"]),
              times, at_least=12)


def checkpoint(shop: Workshop) -> Iterator[Row]:
    """a summary that is stopped halfway, and resumed"""
    table = Table("reversed", "750", "summary")
    whole = shop.build(table)
    shop.remove(table)
    delay = whole.seconds / 2
    stopped = shop.run(["timeout", delay, *shop.build_command(table)], exit_code=124)
    size = shop.stored_bytes(table)
    rest = shop.run(shop.build_command(table))
    if rest.output != whole.output:
        raise Failure(f"{table} resumed to another summary:\n{rest.output}{whole.output}")
    yield Row(f"saving a checkpoint of {memory(size)}, {table}", stopped.seconds - delay, seconds)
    yield Row("both runs, against an unbroken one", stopped.seconds + rest.seconds, seconds,
              whole.seconds)
