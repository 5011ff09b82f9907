"""python_calls.py FOLDER GAME [CALL...] < POSITIONS: prints each call's seconds a position."""

import sys
import time
from typing import Callable

import zeck


def main(folder: str, game: str, *chosen: str) -> None:
    positions = sys.stdin.read().split()
    calls: dict[str, Callable[[zeck.Database], object]] = {
        "probe": lambda db: list(map(db.probe, positions)),
        "best_move": lambda db: list(map(db.best_move, positions)),
        "ranked_moves": lambda db: list(map(db.ranked_moves, positions)),
        "batch of probes, each": lambda db: db.batch(positions, moves=False),
        "batch of best moves, each": lambda db: db.batch(positions),
    }
    for name in chosen or calls:
        with zeck.Database(folder, game) as db:
            began = time.perf_counter()
            calls[name](db)
            print(name, (time.perf_counter() - began) / len(positions), sep="\t")


if __name__ == "__main__":
    main(*sys.argv[1:])
