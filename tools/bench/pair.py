"""Times the same work in this tree and in another commit, in turns."""

from dataclasses import dataclass, replace
from typing import Callable, Iterator, Optional

from report import Row, Speedup, seconds
from workshop import Failure, Run, Table, Workshop, median

# There are this many rounds, but more of quick work and fewer of slow.
ROUNDS = 3
LEAST_SECONDS = 2
MOST_SECONDS = 40


@dataclass(frozen=True)
class Pair:
    ours: Workshop
    theirs: Workshop

    def __iter__(self) -> Iterator[Workshop]:
        return iter((self.ours, self.theirs))

    def with_simd(self, name: str) -> "Pair":
        return Pair(*(replace(shop, simd=name) for shop in self))

    def remove(self, table: Table) -> None:
        for shop in self:
            shop.remove(table)

    def race(self, work: str, once: Callable[[Workshop], Run], at_least: Optional[float]) -> Row:
        """The median time of each side. They must give the same output."""
        ours: list[Run] = []
        theirs: list[Run] = []
        turns = [(self.ours, ours), (self.theirs, theirs)]
        spent = 0.0
        while spent < (MOST_SECONDS if len(ours) < ROUNDS else LEAST_SECONDS):
            for shop, runs in turns:
                runs.append(once(shop))
                spent += runs[-1].seconds
            if ours[-1].output != theirs[-1].output:
                raise Failure(f"the two sides disagree on: {work}")
            turns.reverse()  # so that a drifting machine favours neither
        return Speedup(work, median(ours).seconds, seconds, median(theirs).seconds, at_least)
