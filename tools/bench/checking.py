"""The group that times the two checks of the rules."""

import subprocess
from pathlib import Path
from typing import Iterator, Optional

from report import Row, memory, rate
from workshop import Table, Workshop

CHECKER = Path(__file__).parents[1] / "checker/check.c"


def rules(shop: Workshop) -> Iterator[Row]:
    """verify --rules on two threads, and the stand-alone checker on one; rates count positions"""
    cases: list[tuple[Table, float]] = [
        (Table("classic", "600"), 300e6),
        (Table("reversed", "600"), 300e6),
        (Table("accelerated", "600"), 30e6),
        (Table("reversed", "400", "depth"), 80e6),
    ]
    for table, target in cases:
        run = shop.run(["zeck-db", "verify", "--rules", "-j", 2, *shop.reading(table), table.ns])
        work = f"verify --rules, {table.store}, {table}"
        yield Row(work, shop.need(table).positions() / run.seconds, rate, at_least=target)
        yield Row(f"{work}, memory", run.peak_bytes, memory, at_most=2**30)
        shop.remove(table)

    program, raw = shop.scratch / "check", shop.scratch / "raw"
    subprocess.run(["cc", "-O2", CHECKER, "-o", program], check=True)
    checked: list[tuple[Table, Optional[float]]] = [
        (Table("classic", "400"), 200e6),
        (Table("reversed", "400"), 200e6),
        (Table("accelerated", "300"), None),
    ]
    for table, least in checked:
        export = shop.command(["zeck-db", "export", "--format=raw", *shop.reading(table), table.ns])
        with raw.open("wb") as file:
            subprocess.run(export, stdout=file, check=True)
        seconds = shop.timed([program, table.game, table.ns, raw]).seconds
        yield Row(f"stand-alone checker, {table}", shop.need(table).positions() / seconds, rate,
                  at_least=least)
