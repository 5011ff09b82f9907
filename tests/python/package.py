#!/usr/bin/python3 -B
"""The Python package against zeck-query."""

import copy
import ctypes
import doctest
import gc
import multiprocessing
import os
import pickle
import random
import subprocess
import sys
import tempfile
import threading
import unittest
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from unittest import mock

import numpy as np

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "support"))
from package_tables import (  # noqa: E402
    FOLDER, ROOT, STORED, build_tables, every_position, open_files, run,
)
import zeck  # noqa: E402
from zeck import _library  # noqa: E402

setUpModule = build_tables


def as_rows(answers):
    return [["-" if cell is None else str(cell) for cell in answer] for answer in answers]


class Answers(unittest.TestCase):
    def test_every_call_agrees_with_zeck_query(self):
        for game, n in STORED:
            positions = every_position(game, n)
            rows = run("zeck-query", "-g", game, lines=positions)
            with zeck.Database(FOLDER, game) as db:
                self.assertEqual(as_rows(map(db.best_move, positions)), rows)
                self.assertEqual(as_rows(db.batch(positions)), rows)
                self.assertEqual(as_rows(map(db.probe, positions)), [row[1:3] for row in rows])
                self.assertEqual(
                    as_rows(db.batch(positions, moves=False)),
                    [row[:3] + ["-", "-"] for row in rows],
                )

    def test_ranked_moves_agree_with_zeck_query(self):
        for game, n in STORED:
            positions = every_position(game, n)[::7]
            rows = run("zeck-query", "-g", game, "--moves", lines=positions)
            with zeck.Database(FOLDER, game) as db:
                ranked = [answer for p in positions for answer in db.ranked_moves(p)]
            self.assertEqual(as_rows(ranked), [row for row in rows if row[3] != "-"])

    def test_summaries_agree_with_zeck_db(self):
        for row in run("zeck-db", "list")[1:]:
            summary = zeck.Database(FOLDER, row[0]).summary(int(row[1]))
            summary = summary._replace(first_moves=",".join(summary.first_moves) or None)
            self.assertEqual(as_rows([summary]), [row[:7]])

    def test_the_session_in_the_docs(self):
        self.addCleanup(os.chdir, os.getcwd())
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            run("zeck-build", "-g", "reversed", "--store", "depth", 100, folder="zeck-tables")
            result = doctest.testfile(str(ROOT / "docs/python.md"), module_relative=False)
        self.assertEqual((result.failed, result.attempted > 0), (0, True))

    def test_the_richest_table_of_several_folders_answers(self):
        with tempfile.TemporaryDirectory() as other:
            run("zeck-build", "-g", "reversed", "--store", "depth", 8, 41, folder=other)
            wanted = run("zeck-query", "-g", "reversed", "start:41", folder=other)
            for folders in [FOLDER, other], (other, FOLDER / "absent", FOLDER):
                opened = zeck.Database(iter(folders), "reversed")
                for db in opened, copy.copy(opened), pickle.loads(pickle.dumps(opened)):
                    self.assertEqual(db.folders, list(map(Path, folders)))
                    self.assertEqual(db.folder, Path(folders[0]))
                    self.assertEqual(as_rows([db.best_move("start:41")]), wanted)
                    self.assertEqual([db.probe(p).depth for p in ("8", "1^40")], [10, 0])

    def test_the_end_of_the_game(self):
        db = zeck.Database(FOLDER, "reversed")
        self.assertEqual(db.best_move("F_1^40"), ("1^40", "loss", 0, None, None))
        self.assertEqual(db.ranked_moves("1^40"), [])
        self.assertEqual(db.batch([]), [])

    def test_notations(self):
        db = zeck.Database(FOLDER, "Reversed", lists="low-first")
        self.assertEqual(db.game, "reversed")
        for text in ["{1^4 ∧ 2^3 ∧ 3^10}", "(4, 3, 10)"]:
            self.assertEqual(db.best_move(text).position, "3^10+2^3+1^4")
            self.assertEqual(db.ranked_moves(text)[0].position, "3^10+2^3+1^4")

    def test_a_sequence_of_numbers_is_a_position(self):
        for lists, numbers, text in [("low-first", [4, 3, 10], "3^10+2^3+1^4"),
                                     ("high-first", [10, 3, 4], "3^10+2^3+1^4"),
                                     ("pieces", [1, 34, 5], "34+5+1"), ("low-first", [40], "1^40")]:
            db = zeck.Database(FOLDER, "reversed", lists=lists)
            for given in numbers, tuple(numbers), np.array(numbers), np.array(numbers, float):
                for call in db.probe, db.best_move, db.ranked_moves:
                    self.assertEqual(call(given), call(text))
            self.assertEqual(db.batch(np.array([numbers] * 2)), db.batch([text] * 2))
        for wrong in [], [0], [42, -1], [39.5], [2**64 + 40], [float("nan")]:
            self.assertRaises(zeck.BadInputError, db.probe, wrong)
        for wrong in b"(", {40}, {40: 1}, ["40"], [[40]], None, np.array(40):
            self.assertRaises(TypeError, db.probe, wrong)
        self.assertRaisesRegex(zeck.BadInputError, "low-first",
                               zeck.Database(FOLDER, "reversed").probe, (4, 3, 10))

    def test_a_batch_that_outgrows_the_cache_is_asked_at_once(self):
        with tempfile.TemporaryDirectory() as folder:
            run("zeck-build", "-g", "reversed", "--store", "depth", 110, folder=folder)
            rows = run("zeck-db", "export", "-g", "reversed", 110, folder=folder)[1:]
            positions = [row[0] for row in random.Random(1).sample(rows, 30000)]
            db = zeck.Database(folder, "reversed", cache_bytes=0, threads=3)
            with mock.patch.object(_library, "wants_large_batches", side_effect=[0, 1, 1]):
                with mock.patch.object(_library, "batch", wraps=_library.batch) as batch:
                    answers = db.batch(positions)
            self.assertEqual([call.args[2] for call in batch.call_args_list], [8192, 21808])
            self.assertEqual(answers, zeck.Database(folder, "reversed").batch(positions))

    def test_a_stream_is_lazy_and_keeps_its_order_across_chunks(self):
        db = zeck.Database(FOLDER, "reversed")
        positions = every_position("reversed", 41) * 20
        self.assertGreater(len(positions), 2 * zeck._database._GROUP)
        source = iter(positions)
        stream = db.stream(source, moves=False)
        first = next(stream)
        self.assertGreater(source.__length_hint__(), 0)
        db.batch(["start:40"])  # overwrites the reader's texts
        self.assertEqual([answer.position for answer in [first, *stream]], positions)


class Errors(unittest.TestCase):
    def setUp(self):
        self.db = zeck.Database(FOLDER, "reversed")

    def test_bad_positions(self):
        for text in ["100", "", "(2,1,1)", "34+5+1\0+1", "start:40\0", "start:40\udcff"]:
            for call in [self.db.probe, self.db.best_move, self.db.ranked_moves]:
                self.assertRaises(zeck.BadInputError, call, text)
        self.assertRaisesRegex(TypeError, "strings.* not 40", self.db.probe, 40)
        self.assertRaises(TypeError, self.db.batch, "start:40")

    def test_bad_arguments(self):
        for n in [0, -1, 2**32 + 40]:
            self.assertRaises(zeck.BadInputError, self.db.summary, n)
        self.assertRaises(TypeError, self.db.summary, 40.0)
        for folder, game in [(FOLDER, "chess"), (FOLDER, "reversed\0"), ("a\0b", "reversed"),
                             ("", "reversed"), ([], "reversed"), ([FOLDER, ""], "reversed")]:
            self.assertRaises(zeck.BadInputError, zeck.Database, folder, game)
        for options in [{"lists": "up"}, {"cache_bytes": -1}, {"threads": 0}]:
            self.assertRaises(zeck.BadInputError, zeck.Database, FOLDER, "reversed", **options)

    def test_not_covered_gives_the_build_command(self):
        for position in ["start:43", "1^42"]:
            self.assertRaisesRegex(zeck.NotCoveredError, "zeck-build", self.db.probe, position)

    def test_refresh_moves_on_to_a_richer_table(self):
        with tempfile.TemporaryDirectory() as folder, zeck.Database(folder, "reversed") as db:
            for store, depth in ("outcome", None), ("depth", 10):
                run("zeck-build", "-g", "reversed", "--store", store, 8, folder=folder)
                db.refresh()
                self.assertEqual(db.probe("8"), ("loss", depth))

    def test_damage(self):
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "reversed-5.outcome.zdb").write_text("no table")
            db = zeck.Database(folder, "reversed")
            self.assertRaisesRegex(zeck.DamagedError, "reversed-5.outcome.zdb", db.probe, "5")

    def test_refusal_by_the_system(self):
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "loop").symlink_to("loop")
            db = zeck.Database(Path(folder, "loop"), "reversed")
            self.assertRaises(zeck.SystemRefusedError, db.probe, "5")

    def test_a_batch_raises_and_a_stream_goes_on(self):
        positions = ["start:40", "start:43", "what", "start:41"]
        self.assertRaisesRegex(zeck.NotCoveredError, r"^positions\[1\]", self.db.batch, positions)
        self.assertEqual(
            [type(answer) for answer in self.db.stream(positions)],
            [zeck.Answer, zeck.NotCoveredError, zeck.BadInputError, zeck.Answer],
        )

    def test_a_missing_library_is_explained(self):
        script = "import ctypes, os; ctypes.CDLL = lambda name: os.stat('/no/' + name); import zeck"
        result = subprocess.run(
            [sys.executable, "-c", script], cwd=ROOT / "tools/python", stderr=subprocess.PIPE
        )
        self.assertRegex(result.stderr.decode(), "ImportError: .*libzeck.so.1.* install zeck")


class Handles(unittest.TestCase):
    def test_closing_or_dropping_a_database_lets_go_of_its_tables(self):
        gc.collect()
        before = open_files()
        for end in [zeck.Database.close, list.clear]:
            held = [zeck.Database(FOLDER, "quilt")]
            held[0].probe("start:15")
            self.assertNotEqual(open_files(), before)
            end(held if end is list.clear else held[0])
            self.assertEqual(open_files(), before)

    def test_use_after_close_is_an_error(self):
        with zeck.Database(FOLDER, "reversed") as db:
            db.close()
        for call, argument in [(db.probe, "1^40"), (db.ranked_moves, "1^40"), (db.summary, 40)]:
            self.assertRaisesRegex(zeck.BadInputError, "closed", call, argument)

    def test_copies_outlive_the_original(self):
        with zeck.Database(FOLDER, "reversed", lists="pieces") as db:
            copies = [copy.copy(db), copy.deepcopy(db), pickle.loads(pickle.dumps(db))]
        for other in copies:
            self.assertEqual(other.best_move("34, 5, 1").position, "34+5+1")

    def test_a_relative_folder_survives_chdir(self):
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(FOLDER)
        db = zeck.Database(".", "reversed")
        os.chdir("/")
        self.assertEqual(db.probe("1^40"), ("loss", 0))

    def test_threads_share_a_database_while_one_closes_it(self):
        positions = every_position("reversed", 40)
        db = zeck.Database(FOLDER, "reversed", cache_bytes=0)
        wanted = db.batch(positions)
        under_way = threading.Barrier(5, timeout=60)

        def work(first):
            self.assertEqual(db.batch(positions[first:]), wanted[first:])
            under_way.wait()
            with self.assertRaisesRegex(zeck.BadInputError, "closed"):
                while True:
                    self.assertEqual(db.batch(positions[first:]), wanted[first:])

        with ThreadPoolExecutor(4) as pool, db:
            results = pool.map(work, range(4))
            under_way.wait()
        list(results)


def probe_and_count_opens(db, position):
    with mock.patch.object(_library, "open_reader", wraps=_library.open_reader) as opens:
        return db.probe(position), opens.call_count


class Processes(unittest.TestCase):
    def test_a_child_forked_during_a_batch_answers_with_a_new_reader(self):
        db = zeck.Database(FOLDER, "reversed")
        inside, forked, batch = threading.Event(), threading.Event(), _library.batch

        def slow_batch(*arguments):
            if threading.current_thread() is not threading.main_thread():
                inside.set()
                forked.wait()
            batch(*arguments)

        def in_child():
            self.assertEqual(probe_and_count_opens(db, "1^40"), (("loss", 0), 1))
            db.close()

        child = multiprocessing.get_context("fork").Process(target=in_child, daemon=True)
        with mock.patch.object(_library, "batch", slow_batch), ThreadPoolExecutor(1) as pool:
            answers = pool.submit(db.batch, ["1^40"])
            self.assertTrue(inside.wait(60))
            child.start()
            forked.set()
        child.join(60)
        self.assertEqual((child.exitcode, answers.result()[0].depth), (0, 0))

    def test_a_worker_opens_one_reader_for_all_its_tasks(self):
        db = zeck.Database(FOLDER, "reversed", cache_bytes=12345)  # unlike any other test's
        positions = every_position("reversed", 40)[::20]
        for method in "fork", "spawn":
            with multiprocessing.get_context(method).Pool(1) as pool:
                results = list(pool.imap(partial(probe_and_count_opens, db), positions))
            self.assertEqual([value for value, _ in results], list(map(db.probe, positions)))
            self.assertEqual(sum(opens for _, opens in results), 1)

    def test_each_unpickled_database_is_as_good_as_new(self):
        with tempfile.TemporaryDirectory() as folder:
            pickled = pickle.dumps(zeck.Database(folder, "reversed"))
            for store, depth in ("outcome", None), ("depth", 10):
                run("zeck-build", "-g", "reversed", "--store", store, 8, folder=folder)
                self.assertEqual(pickle.loads(pickled).probe("8").depth, depth)
            closed, beside = pickle.loads(pickled), pickle.loads(pickled)
            closed.close()
            del closed
            self.assertEqual([db.probe("8").depth for db in (beside, pickle.loads(pickled))],
                             [10, 10])


class Binding(unittest.TestCase):
    def test_layouts_and_constants_are_those_of_the_header(self):
        facts = {}
        structures = {"Message": "error", "Move": "move", "Summary": "summary", "Answer": "answer",
                      "Chunk": "chunk"}
        for name, c_name in structures.items():
            structure = getattr(_library, name)
            facts[f"sizeof(zeck_{c_name})"] = ctypes.sizeof(structure)
            for field, _ in structure._fields_:
                in_value = name == "Answer" and field in ("outcome", "depth")
                member = "value." + field if in_value else field
                facts[f"offsetof(zeck_{c_name}, {member})"] = getattr(structure, field).offset
        for name, value in vars(_library).items():
            if name.isupper() and isinstance(value, int):
                facts["ZECK_" + name] = value
        program = '#include "zeck.h"\n' + "".join(
            f'_Static_assert({fact} == {value}, "{fact}");\n' for fact, value in facts.items()
        )
        compiler = ["cc", "-Iquery", "-Iformat/base", "-fsyntax-only", "-xc", "-"]
        subprocess.run(compiler, input=program, text=True, cwd=ROOT, check=True)


if __name__ == "__main__":
    unittest.main()
