"""Runs and times whole processes, and keeps the tables that several groups share."""

import os
import shlex
import shutil
import signal
import subprocess
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Callable, Optional

Words = list[object]

# A short command is repeated for this long, and its median run counts.
REPEAT_SECONDS = 1.0


class Failure(Exception):
    """A command failed or gave a wrong answer, so its time means nothing."""


@dataclass(frozen=True)
class Run:
    seconds: float
    peak_bytes: int
    output: str

    def rows(self) -> list[dict[str, str]]:
        """The output, as rows under a header."""
        header, *lines = (line.split("\t") for line in self.output.splitlines())
        return [dict(zip(header, line)) for line in lines]

    def positions(self) -> int:
        return sum(int(row["positions"]) for row in self.rows())

    def timings(self) -> dict[str, float]:
        """The output, as lines of a name and its seconds."""
        lines = (line.split("\t") for line in self.output.splitlines())
        return {name: float(value) for name, value in lines}


def median(runs: list[Run]) -> Run:
    return sorted(runs, key=lambda run: run.seconds)[len(runs) // 2]


def median_run(once: Callable[[], Run]) -> Run:
    runs = [once()]
    while sum(run.seconds for run in runs) < REPEAT_SECONDS:
        runs.append(once())
    return median(runs)


@dataclass(frozen=True)
class Table:
    game: str
    ns: str
    store: str = "outcome"

    def __str__(self) -> str:
        return f"{self.game} {self.ns}"


@dataclass
class Workshop:
    """The programs of one source tree, and a folder for their tables."""

    source: Path
    build_folder: Path
    scratch: Path
    seed: int
    baseline: Optional[Path] = None
    simd: Optional[str] = None
    builds: dict[Table, Run] = field(default_factory=dict)
    baseline_runs: dict[tuple[str, str], Run] = field(default_factory=dict)

    def command(self, words: Words) -> list[str]:
        """With this tree's program, if it has one of that name."""
        program, *arguments = map(str, words)
        return [shutil.which(program, path=self.build_folder / "bin") or program, *arguments]

    def environment(self) -> dict[str, str]:
        """A user's own folders of tables would spare a build its work."""
        environment = {name: value for name, value in os.environ.items() if "ZECK_" not in name}
        for name, first in [("PATH", self.build_folder / "bin"),
                            ("LD_LIBRARY_PATH", self.build_folder / "lib"),
                            ("PYTHONPATH", self.source / "tools/python")]:
            environment[name] = f"{first}:{environment.get(name, '')}".rstrip(":")
        return environment | {"PYTHONDONTWRITEBYTECODE": "1"}

    def run(self, words: Words, source: Path = Path(os.devnull), keep: bool = True,
            exit_code: int = 0) -> Run:
        """Times one process, reading `source`. Its output is dropped unless `keep` is set."""
        command = self.command(words)
        sink = self.scratch / "output" if keep else Path(os.devnull)
        messages = self.scratch / "messages"
        environment = self.environment()
        with source.open("rb") as stdin, sink.open("wb") as stdout, messages.open("wb") as stderr:
            streams = [(os.POSIX_SPAWN_DUP2, file.fileno(), number)
                       for number, file in enumerate([stdin, stdout, stderr])]
            began = time.perf_counter()
            # subprocess would add a share of its own to the time of /bin/true.
            _, status, usage = os.wait4(
                os.posix_spawnp(command[0], command, environment, file_actions=streams), 0)
            elapsed = time.perf_counter() - began
        ended = os.waitstatus_to_exitcode(status)
        if ended != exit_code:
            raise Failure(f"exit {ended} from: {shlex.join(command)}\n{messages.read_text()}")
        return Run(elapsed, usage.ru_maxrss * 1024, sink.read_text())

    def timed(self, words: Words, source: Path = Path(os.devnull), exit_code: int = 0) -> Run:
        """The median of several runs, if they are short. The output is dropped."""
        return median_run(lambda: self.run(words, source, False, exit_code))

    def folder(self, table: Table) -> Path:
        return self.scratch / f"{table.game}-{table.ns}-{table.store}"

    def stored_bytes(self, table: Table) -> int:
        return sum(file.stat().st_size for file in self.folder(table).glob("*"))

    def bits_a_position(self, table: Table) -> float:
        positions = self.need(table).positions()
        return 8 * self.stored_bytes(table) / positions

    def remove(self, table: Table) -> None:
        self.builds.pop(table, None)
        for file in self.folder(table).glob("*"):
            file.unlink()

    def build_command(self, table: Table, threads: int = 2) -> Words:
        return ["zeck-build", "-d", self.folder(table), "-g", table.game, table.ns,
                "--store", table.store, "-j", threads, "--quiet",
                *(["--simd", self.simd] if self.simd else [])]

    def build_once(self, table: Table, threads: int = 2) -> Run:
        """Times a build from nothing."""
        self.remove(table)
        self.builds[table] = self.run(self.build_command(table, threads))
        return self.builds[table]

    def build(self, table: Table, threads: int = 2) -> Run:
        self.builds[table] = median_run(lambda: self.build_once(table, threads))
        return self.builds[table]

    def interrupt_build(self, table: Table, delay: float) -> bool:
        """Starts afresh and sends SIGTERM after `delay`. False if the build finished first."""
        self.remove(table)
        command = self.command(self.build_command(table))
        environment = self.environment()
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, env=environment) as process:
            time.sleep(delay)
            process.terminate()
        if process.returncode not in (0, -signal.SIGTERM):
            raise Failure(f"exit {process.returncode} from: {shlex.join(command)}")
        return any(self.folder(table).glob("*.part"))

    def need(self, table: Table) -> Run:
        """Builds the table unless an earlier group has."""
        return self.builds.get(table) or self.build_once(table)

    def reading(self, table: Table) -> Words:
        """The options that point a command at the table."""
        self.need(table)
        return ["-d", self.folder(table), "-g", table.game]

    def timings_command(self, job: str, table: Table, count: int) -> Words:
        self.need(table)
        return ["zeck-timings", job, self.folder(table), table.game, table.ns, count, self.seed]

    def sample(self, table: Table, count: int) -> Path:
        """A file of random positions. Held here, they would count in each child's peak memory."""
        path = self.scratch / f"{table.game}-{table.ns}-{count}.txt"
        with path.open("wb") as file:
            command = self.command(self.timings_command("sample", table, count))
            subprocess.run(command, stdout=file, check=True)
        return path

    def baseline_seconds(self, table: Table) -> Optional[float]:
        key = (table.game, table.ns)
        if self.baseline is None:
            return None
        if key not in self.baseline_runs:
            ends = table.ns.split("..")
            command: Words = [self.baseline, table.game, ends[0], ends[-1]]
            self.baseline_runs[key] = self.timed(command)
        return self.baseline_runs[key].seconds
