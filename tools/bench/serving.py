"""The group that loads zeck-serve with wrk, on loopback."""

import shutil
import socket
import subprocess
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Iterator
from urllib.parse import urlsplit

from report import Row, memory, rate, seconds, times
from workshop import Failure, Table, Workshop

SCRIPT = Path(__file__).with_name("random_positions.lua")
LOAD_SECONDS = 3
POSITIONS = 200_000


@dataclass(frozen=True)
class Server:
    shop: Workshop
    game: str
    positions: Path
    url: str
    pid: int

    def load(self, connections: int) -> dict[str, float]:
        """The requests a second, and the latency that 99% of them keep within."""
        wrk = shutil.which("wrk")
        if not wrk:
            raise Failure("there is no wrk; `make setup bench` installs it")
        output = self.shop.run([wrk, "-t", 1, "-c", connections, "-d", LOAD_SECONDS,
                                "-s", SCRIPT, self.url, "--", self.game, self.positions]).output
        figures = {name: float(value) for name, value in map(str.split, output.splitlines()[-3:])}
        if figures["failures"]:
            raise Failure(f"some requests to zeck-serve failed:\n{output}")
        return figures

    def resident_bytes(self) -> int:
        status = Path(f"/proc/{self.pid}/status").read_text()
        return 1024 * int(status.split("VmRSS:")[1].split()[0])


@contextmanager
def serving(shop: Workshop, table: Table) -> Iterator[Server]:
    positions = shop.sample(table, POSITIONS)
    command = shop.command(["zeck-serve", "-d", shop.folder(table), "--port", 0])
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True,
                          env=shop.environment()) as process:
        try:
            assert process.stdout
            url = process.stdout.readline().strip()
            yield Server(shop, table.game, positions, url, process.pid)
        finally:
            process.terminate()


def serve(shop: Workshop) -> Iterator[Row]:
    """zeck-serve, asked for random positions with all their moves"""
    for game in "reversed", "accelerated":
        table = Table(game, "200", "depth")
        with serving(shop, table) as server, ExitStack() as idle:
            yield Row(f"{table}, 16 connections", server.load(16)["rate"], rate, at_least=10_000)
            warm = server.resident_bytes()
            server.load(16)
            yield Row("  memory", server.resident_bytes(), memory)
            yield Row("  its growth over a second load", server.resident_bytes() / warm, times,
                      at_most=1.05)
            for _ in range(500):
                idle.enter_context(socket.create_connection(
                    ("127.0.0.1", urlsplit(server.url).port or 0))).sendall(b"GET /api")
            yield Row("  beside 500 stalled requests", server.load(16)["rate"], rate)
    table = Table("reversed", "600")
    with serving(shop, table) as server:
        yield Row(f"{table}, 2 connections, 99% within", server.load(2)["latency"], seconds,
                  at_most=0.010)
