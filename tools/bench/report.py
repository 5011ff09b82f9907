"""The benchmark's table: what was measured, against what, and whether that meets its target."""

from dataclasses import dataclass
from typing import Callable, Optional

Unit = Callable[[float], str]


def scaled(value: float, steps: list[tuple[float, str]]) -> str:
    size, name = next((step for step in steps if value >= step[0]), steps[-1])
    value /= size
    return f"{value:.0f} {name}" if value >= 100 else f"{value:#.3g} {name}"


def seconds(value: float) -> str:
    return scaled(value, [(1, "s"), (1e-3, "ms"), (1e-6, "us"), (1e-9, "ns")])


def rate(value: float) -> str:
    """Millions and billions a second, of whatever the row counts."""
    return scaled(value, [(1e9, "G/s"), (1e6, "M/s"), (1e3, "k/s"), (1, "/s")])


def memory(value: float) -> str:
    return scaled(value, [(2**30, "GiB"), (2**20, "MiB")])


def bits(value: float) -> str:
    return f"{value:.3f} bits"


def times(value: float) -> str:
    return scaled(value, [(1, "x")]).replace(" ", "")


@dataclass(frozen=True)
class Row:
    """One figure. With a baseline, the target bounds the ratio; without, the figure itself."""

    work: str
    measured: float
    unit: Unit
    baseline: Optional[float] = None
    at_least: Optional[float] = None
    at_most: Optional[float] = None

    def ratio(self) -> float:
        assert self.baseline is not None
        return self.measured / self.baseline

    def bounded(self) -> tuple[float, Unit]:
        return (self.measured, self.unit) if self.baseline is None else (self.ratio(), times)

    def cells(self) -> list[str]:
        compared = ["-", "-"]
        if self.baseline is not None:
            compared = [self.unit(self.baseline), times(self.ratio())]
        return [self.work, self.unit(self.measured), *compared, *self.judge(*self.bounded())]

    def judge(self, value: float, unit: Unit) -> list[str]:
        if self.at_least is not None:
            return [f">= {unit(self.at_least)}", "met" if value >= self.at_least else "MISSED"]
        if self.at_most is not None:
            return [f"<= {unit(self.at_most)}", "met" if value <= self.at_most else "MISSED"]
        return ["-", "-"]


class Speedup(Row):
    """Two times, whose ratio is that of the speeds."""

    def ratio(self) -> float:
        return 1 / super().ratio()


class Figure(Row):
    """The target bounds the figure itself, though it has a baseline."""

    def bounded(self) -> tuple[float, Unit]:
        return self.measured, self.unit


HEADER = ["work", "measured", "baseline", "ratio", "target", "verdict"]


def print_cells(cells: list[str]) -> None:
    print("{:<66} {:>10} {:>10} {:>8} {:>13}  {}".format(*cells), flush=True)
