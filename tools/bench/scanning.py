"""The group that times the scan, through zeck-db count and zeck-study map."""

import re
from typing import Iterator

from report import Row, memory, rate, seconds
from workshop import Failure, Table, Workshop

SLICES = [("3^5+2^3+1^579", "h2", "h3"), ("3^5+2^3+1^579", "h4", "h5"),
          ("3^5+2^3+1^579", "h5", "h6"), ("55+21+13^6+8+5^13+1^373", "h2", "h7")]


def four_bin_law(shop: Workshop) -> str:
    """As the manual's own shell variables spell it."""
    page = (shop.source / "docs/conjectures.md").read_text()
    script = "".join(re.findall(r"^```sh\n(.*?)^```", page, re.MULTILINE | re.DOTALL))
    variables = re.sub(r"^zeck-.*", "", script, flags=re.MULTILINE)
    return shop.run(["/bin/sh", "-c", variables + 'printf %s "$law"']).output


def scan(shop: Workshop) -> Iterator[Row]:
    """count, map and the four-bin law"""
    table = Table("reversed", "600")
    count = ["zeck-db", "count", *shop.reading(table), table.ns, "-j", 2, "--quiet"]
    run = shop.run([*count, "--where", "h1 + h2 > h3", "--by", "h1 % 2, h2 % 2"])
    yield Row(f"count {table}, h1 + h2 > h3 by two parities",
              shop.need(table).positions() / run.seconds, rate, at_least=500e6)
    yield Row("  its peak memory", run.peak_bytes, memory, at_most=256 * 2**20)
    yield Row(f"count {table}, top <= 5",
              shop.timed([*count, "--where", "top <= 5"]).seconds, seconds, at_most=0.3)
    for position, x, y in SLICES:
        command = ["zeck-study", "map", *shop.reading(table), "--from", position,
                   "--x", x, "--y", y]
        yield Row(f"map --from {position}, {x} by {y}",
                  shop.timed(command).seconds, seconds, at_most=0.3)

    tables = Table("reversed-bins4", "1..1000")
    built = shop.build_once(tables)
    run = shop.run(["zeck-db", "count", *shop.reading(tables), tables.ns, "-j", 2, "--quiet",
                    "--where", f"not {four_bin_law(shop)}"])
    if run.positions() != 490:
        raise Failure(f"the four-bin law has {run.positions()} exceptions, not 490")
    yield Row(f"build {tables}, and count the law's exceptions",
              built.seconds + run.seconds, seconds, at_most=15)
