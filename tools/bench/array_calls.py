#!/usr/bin/python3
"""array_calls.py FOLDER GAME N SEED: prints the seconds a position takes in each NumPy call."""

import sys
import time

import numpy as np

import zeck

PROBES = 3 * 10**6


def main(folder: str, game: str, n: str, seed: str) -> None:
    db = zeck.Database(folder, game)
    summary = db.summary(int(n))
    began = time.perf_counter()
    losses = sum(np.count_nonzero(chunk.loss) for chunk in db.chunks(summary.n))
    print("chunks", (time.perf_counter() - began) / summary.positions, sep="\t")

    heights, loss, _ = map(np.concatenate, zip(*db.chunks(summary.n)))
    picked = np.random.default_rng(int(seed)).integers(summary.positions, size=PROBES)
    sample = heights[picked]
    began = time.perf_counter()
    values = db.probe_heights(sample)
    print("probe_heights", (time.perf_counter() - began) / PROBES, sep="\t")
    if losses != summary.losses or not np.array_equal(values.loss, loss[picked]):
        sys.exit("chunks, probe_heights and the summary disagree")


if __name__ == "__main__":
    main(*sys.argv[1:])
