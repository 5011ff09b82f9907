#!/usr/bin/python3 -B
"""The Python package's NumPy arrays against zeck-db export."""

import gc
import subprocess
import sys
import unittest
from pathlib import Path
from unittest import mock

import numpy as np

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "support"))
from package_tables import (  # noqa: E402
    FOLDER, ROOT, STORED, build_tables, every_position, open_files, run,
)
import zeck  # noqa: E402

setUpModule = build_tables


def exported(game, n):
    """The heights, losses and depths of zeck-db export."""
    rows = run("zeck-db", "export", "-g", game, n, "--heights")[1:]
    depths = [-1 if row[2] == "-" else int(row[2]) for row in rows]
    return np.array([row[3:] for row in rows], int), [row[1] == "loss" for row in rows], depths


class Arrays(unittest.TestCase):
    def test_probe_heights_agrees_with_export(self):
        for game, n in STORED:
            heights, loss, depth = exported(game, n)
            padded = np.pad(heights, [(0, 0), (0, 80 - heights.shape[1])])
            by_column = [np.asfortranarray(heights, kind) for kind in ("f4", "i4", ">i4")]
            for given in heights, heights.tolist(), padded, *by_column:
                values = zeck.Database(FOLDER, game).probe_heights(given)
                self.assertEqual((values.loss.tolist(), values.depth.tolist()), (loss, depth))

    def test_chunks_agree_with_export(self):
        for game, n in STORED:
            heights, loss, depth = exported(game, n)
            wanted = (heights[:, 0] > heights[:, 1]) & loss
            db = zeck.Database(FOLDER, game)
            for where, kept in (None, slice(None)), ("h1 > h2 and loss", wanted):
                with mock.patch("zeck._arrays._CHUNK_POSITIONS", 7):
                    columns = map(np.concatenate, zip(*db.chunks(n, where)))
                for column, whole in zip(columns, (heights, loss, depth), strict=True):
                    self.assertEqual(column.tolist(), np.array(whole)[kept].tolist())

    def test_chunks_refuse_at_once_and_may_be_none(self):
        db = zeck.Database(FOLDER, "reversed")
        self.assertEqual(list(db.chunks(40, "h1 > 40")), [])
        for n, where in (0, None), (40, "h1 = 2"), (40, ""), (40, "win\0 and loss"):
            self.assertRaises(zeck.BadInputError, db.chunks, n, where)
        for n, where in (42, None), (43, None), (41, "depth > 1"):
            self.assertRaisesRegex(zeck.NotCoveredError, "zeck-build", db.chunks, n, where)
        failing = db.chunks(40, "1 / h1")
        self.assertRaisesRegex(zeck.BadInputError, "zero", list, failing)
        self.assertEqual(list(failing), [])

    def test_chunks_outlive_their_database_and_let_go_of_their_table(self):
        gc.collect()
        before = open_files()
        with zeck.Database(FOLDER, "reversed") as db:
            finished, dropped = db.chunks(40), db.chunks(40)
        self.assertRaisesRegex(zeck.BadInputError, "closed", db.chunks, 40)
        listed = sum(len(chunk.loss) for chunk in finished)
        self.assertEqual(listed, len(every_position("reversed", 40)))
        del dropped
        self.assertEqual(open_files(), before)

    def test_rows_may_differ_in_n_or_be_none(self):
        db = zeck.Database(FOLDER, "reversed")
        self.assertEqual(db.probe_heights([[38, 1], [41, 0]]).depth.tolist(), [1, -1])
        self.assertEqual(db.probe_heights([]).loss.shape, (0,))

    def test_bad_heights_are_named(self):
        db = zeck.Database(FOLDER, "reversed")
        for row in [42, -1], [38.5, 1], [2**32 + 40, 0], [40, 2**31], [0, 0], [np.nan, 20]:
            self.assertRaisesRegex(
                zeck.BadInputError, r"^heights\[1\]: ", db.probe_heights, [[40, 0], row]
            )
        for heights in [40], [[40], [38, 1]], [["40"]], [[40] + [0] * 80], [[40] + [0] * 78 + [1]]:
            self.assertRaises(zeck.BadInputError, db.probe_heights, heights)
        self.assertRaisesRegex(zeck.BadInputError, "not -1", db.probe_heights, np.int32([[-1]]))
        fewer = zeck.Database(FOLDER, "reversed-bins3")
        self.assertRaisesRegex(zeck.BadInputError, "only 3 bins", fewer.probe_heights, [[1] * 4])
        self.assertRaisesRegex(
            zeck.NotCoveredError, r"^heights\[1\]: .*zeck-build", db.probe_heights, [[40], [43]]
        )

    def test_only_arrays_need_numpy(self):
        script = (
            "import sys; sys.modules['numpy'] = None; import zeck;"
            "db = zeck.Database(sys.argv[1], 'reversed', lists='low-first');"
            "print(db.probe([40]).outcome); db.probe_heights([[40]])"
        )
        result = subprocess.run([sys.executable, "-c", script, FOLDER], cwd=ROOT / "tools/python",
                                capture_output=True, text=True)
        self.assertEqual(result.stdout, "loss\n")
        self.assertRegex(result.stderr, "ImportError: .*pip install numpy")


if __name__ == "__main__":
    unittest.main()
