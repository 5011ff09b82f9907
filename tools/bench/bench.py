"""Times every feature through each interface, and prints one table of figures and targets.

  make bench
  make bench AGAINST=0b5cbfb
  make bench AGAINST=0b5cbfb CC=clang ONLY=compiler
  make bench BASELINE=path/to/solver
  make bench ONLY='summary lines' SEED=7

AGAINST is any commit. It and this tree are built with the same compiler and flags, and run in
turns. Its figure stands in the baseline column, and a ratio of times is how many times as fast
this tree is.

BASELINE is any other solver that runs as `PROGRAM GAME FROM TO` on one thread. The targets of
summary, outcome and depth are ratios against it, so without one they give only our own figure.

Commands are timed as whole processes, with their files synced. One that takes under a second is
repeated, and the median counts. The targets are for two otherwise idle cores. A missed target
does not fail the run; a command that fails, or a wrong answer, does.
"""

import argparse
import os
import secrets
import sys
import tempfile
from pathlib import Path
from typing import Callable, Iterator, Mapping, Optional

import arrays
import building
import checking
import comparing
import querying
import serving
import scanning
import sharing
import studying
from pair import Pair
from report import HEADER, Row, print_cells
from workshop import Failure, Workshop

Group = Callable[[Workshop], Iterator[Row]]

USUAL: list[Group] = [
    building.reference, building.summary, building.outcome, building.depth, building.size,
    building.resume, building.games, building.plan, sharing.cluster,
    sharing.checkpoint,
    querying.process, querying.lines, querying.library, querying.python, querying.db,
    arrays.arrays, studying.study,
    scanning.scan,
    checking.rules, serving.serve,
]
SLOW: list[Group] = [building.frontier, sharing.ranks, sharing.shares]
GROUPS = {group.__name__: group for group in USUAL + SLOW}

Comparison = Callable[[Pair], Iterator[Row]]

USUAL_COMPARISONS: list[Comparison] = [
    comparing.sizes, comparing.growth, comparing.storing, comparing.solving, comparing.batches,
    comparing.ranking, comparing.exact, comparing.probing, comparing.unusual, comparing.avx2,
    comparing.portable,
]
COMPARISONS = {group.__name__: group for group in [*USUAL_COMPARISONS, comparing.compiler]}


def listing(groups: Mapping[str, object]) -> str:
    return "\n".join(f"  {name:<10} {group.__doc__}" for name, group in groups.items())


def parse_arguments() -> argparse.Namespace:
    epilog = f"groups:\n{listing(GROUPS)}\n\ngroups with AGAINST:\n{listing(COMPARISONS)}"
    parser = argparse.ArgumentParser(description=__doc__, epilog=epilog,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help="run only these")
    parser.add_argument("--build", type=Path, default=Path("build"),
                        help="make's output folder; it needs 4 GiB free for scratch tables")
    parser.add_argument("--against", type=Path, help="another commit's source, built in build/")
    parser.add_argument("--baseline", type=Path, help="another solver to race")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6),
                        help="repeat the random inputs of an earlier run")
    arguments = parser.parse_args()
    for name in arguments.groups:
        if name in COMPARISONS and not arguments.against:
            parser.error(f"the group '{name}' needs a commit to compare with, as AGAINST=HEAD")
        if name not in GROUPS and name not in COMPARISONS:
            parser.error(f"no group '{name}'; choose from {', '.join([*GROUPS, *COMPARISONS])}")
    if arguments.baseline and not os.access(arguments.baseline, os.X_OK):
        parser.error(f"the baseline '{arguments.baseline}' is not a program")
    return arguments


def rows_of(name: str, shop: Workshop, other: Optional[Workshop]) -> Iterator[Row]:
    if other and name in COMPARISONS:
        return COMPARISONS[name](Pair(shop, other))
    return GROUPS[name](shop)


def run_groups(shop: Workshop, other: Optional[Workshop], names: list[str]) -> bool:
    """Prints each row as it is measured. Returns whether every group ran to its end."""
    verdicts = []
    complete = True
    print_cells(HEADER)
    for name in names:
        print(f"\n# {name}: {(GROUPS.get(name) or COMPARISONS[name]).__doc__}", flush=True)
        try:
            for row in rows_of(name, shop, other):
                print_cells(row.cells())
                verdicts.append(row.cells()[-1])
        except Failure as failure:
            print(f"bench: {failure}", file=sys.stderr)
            complete = False
    print(f"\n{verdicts.count('met')} targets met, {verdicts.count('MISSED')} missed")
    return complete


def main() -> int:
    arguments = parse_arguments()
    build = arguments.build.resolve()
    against = arguments.against and arguments.against.resolve()
    baseline = arguments.baseline and arguments.baseline.resolve()
    usual = [g.__name__ for g in USUAL_COMPARISONS] if against else [g.__name__ for g in USUAL]
    print(f"seed {arguments.seed}, against {against.name[:7] if against else 'no commit'}, "
          f"baseline {arguments.baseline or 'none'}, {len(os.sched_getaffinity(0))} processors\n")
    with tempfile.TemporaryDirectory(prefix="bench-", dir=build) as scratch:
        ours, theirs = (Path(tempfile.mkdtemp(dir=scratch)) for _ in range(2))
        shop = Workshop(Path(__file__).resolve().parents[2], build, ours, arguments.seed, baseline)
        other = against and Workshop(against, against / "build", theirs, arguments.seed)
        return 0 if run_groups(shop, other, arguments.groups or usual) else 1


if __name__ == "__main__":
    sys.exit(main())
