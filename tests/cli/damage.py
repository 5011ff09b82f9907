#!/usr/bin/python3
"""Damaged and foreign files: a query gives the right answer or exit 4, and verify notices."""
import collections
import os
import random
import shutil
import struct
import subprocess
import tempfile
import unittest
import zlib
from pathlib import Path

import lmdb

DAMAGES = 200 if os.environ.get("ZECK_SANITIZED") else 2000
HEADER_KEY = b"H" + bytes(8)
GOLDEN = Path(__file__).resolve().parent.parent / "golden"


def run(*command, stdin=b""):
    return subprocess.run(command, input=stdin, capture_output=True, timeout=60)


class Pages:
    """Which pages of an LMDB file are its meta and tree pages, and which bytes they use."""

    def __init__(self, data):
        self.size = struct.unpack_from("I", data, 40)[0]
        self.all = range(len(data) // self.size)
        self.used = {0: [range(152)], 1: [range(152)]}
        self.branches = 0
        for page in self.all[2:]:
            number, _, kind, lower, upper = struct.unpack_from("QHHHH", data, page * self.size)
            if number == page and kind in (1, 2):
                self.used[page] = [range(16), range(lower), range(upper, self.size)]
                self.branches += kind == 1

    def pick_page(self, rng, aimed):
        return rng.choice(list(self.used) if aimed else self.all)

    def pick_byte(self, rng, aimed):
        page = self.pick_page(rng, aimed)
        within = rng.choice(self.used[page]) if aimed else range(self.size)
        return page * self.size + rng.choice(within)

    def span(self, page):
        return slice(page * self.size, (page + 1) * self.size)


def flip_bits(data, pages, rng, aimed):
    for _ in range(rng.choice([1, 1, 1, 2, 8])):
        data[pages.pick_byte(rng, aimed)] ^= 1 << rng.randrange(8)


def zero_page(data, pages, rng, aimed):
    data[pages.span(pages.pick_page(rng, aimed))] = bytes(pages.size)


def swap_pages(data, pages, rng, aimed):
    one = pages.pick_page(rng, aimed)
    other = rng.choice([page for page in pages.all if page != one])
    one, other = pages.span(one), pages.span(other)
    data[one], data[other] = data[other], data[one]


def cut_inside_page(data, pages, rng, aimed):
    del data[pages.pick_byte(rng, aimed) | 1:]


def cut_between_pages(data, pages, rng, aimed):
    del data[pages.pick_page(rng, aimed) * pages.size:]


# There are far more bits to flip than pages to lose.
HARMS = [flip_bits] * 6 + [zero_page, swap_pages, cut_inside_page, cut_between_pages]


class Case(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name) / "Ada's $tables; all of them"
        os.environ["ZECK_DB"] = str(self.folder)

    def output(self, *command, stdin=b""):
        done = run(*command, stdin=stdin)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def build(self, game, n, store):
        self.output("zeck-build", "-g", game, str(n), "--store", store, "--level", "4", "-j", "1")
        return self.folder / f"{game}-{n}.{store}.zdb"


class SeededDamage(Case):
    def check_answers(self, done, right):
        """Returns whether any answer has changed, which it may do only into an error."""
        self.assertIn(done.returncode, (0, 4), done.stderr[:500])
        rows = done.stdout.splitlines()
        self.assertEqual(len(rows), len(right))
        changed = {row for row, want in zip(rows, right) if row != want}
        self.assertEqual(changed, {b"error\terror"} if done.returncode else set())
        return bool(changed)

    def harm_repeatedly(self, path, game, n, step):
        """Asks every step-th position, and compares all values whenever verify is content."""
        rows = self.output("zeck-db", "export", "-g", game, str(n)).splitlines()[1::step]
        positions = b"\n".join(row.split(b"\t")[0] for row in rows)
        right = [row.split(b"\t", 1)[1] for row in rows]
        export = "zeck-db", "export", "-g", game, str(n), "--format", "raw"
        values = self.output(*export)
        sound = path.read_bytes()
        pages = Pages(sound)
        rng = random.Random(path.name)
        outcomes = collections.Counter()
        for round in range(DAMAGES // 4):
            harm, aimed = HARMS[round // 2 % len(HARMS)], round % 2
            data = bytearray(sound)
            harm(data, pages, rng, aimed)
            path.unlink()
            path.write_bytes(data)
            with self.subTest(round=round, harm=harm.__name__):
                query = run("zeck-query", "-g", game, "-o", "outcome,depth", stdin=positions)
                changed = self.check_answers(query, right)
                verify = run("zeck-db", "verify", "-j", "1")
                self.assertIn(verify.returncode, [4] if changed else [0, 4])
                for done in query, verify:
                    self.assertEqual(path.name.encode() in done.stderr, done.returncode == 4)
                if verify.returncode == 0:
                    self.assertEqual(self.output(*export), values)
                outcomes[changed] += 1
        self.assertGreater(outcomes[True], outcomes.total() // 4, "too few damages did any harm")
        return pages

    def test_outcomes_in_a_tree_with_branches(self):
        pages = self.harm_repeatedly(self.build("reversed", 95, "outcome"), "reversed", 95, 251)
        self.assertGreater(pages.branches, 0)

    def test_depths_in_a_tree_with_branches(self):
        pages = self.harm_repeatedly(self.build("quilt", 42, "depth"), "quilt", 42, 29)
        self.assertGreater(pages.branches, 0)

    def copy_golden(self, name):
        self.folder.mkdir()
        return Path(shutil.copyfile(GOLDEN / name, self.folder / name))

    def test_outcomes_in_a_run_of_several_frames(self):
        self.harm_repeatedly(self.copy_golden("reversed-110.outcome.zdb"), "reversed", 110, 1499)

    def test_gaps_in_a_run_of_several_frames(self):
        path = self.copy_golden("accelerated-108.outcome.zdb")
        self.harm_repeatedly(path, "accelerated", 108, 1499)

    def test_depths_written_in_several_commits(self):
        self.harm_repeatedly(self.copy_golden("accelerated-70.depth.zdb"), "accelerated", 70, 101)


def write_record(path, key, value):
    with lmdb.open(str(path), subdir=False, lock=False) as env, env.begin(write=True) as txn:
        txn.put(key, value)


class OtherFiles(Case):
    def setUp(self):
        super().setUp()
        self.path = self.build("reversed", 100, "outcome")

    def expect_refusal(self, words):
        """Every command refuses the file, and the advice, run as it stands, mends it."""
        for command in (["zeck-db", "list"], ["zeck-db", "verify"], ["zeck-db", "export"],
                        ["zeck-build"], ["zeck-query"]):
            done = run(*command, "-g", "reversed", "89+8+3" if "query" in command[0] else "100")
            self.assertEqual(done.returncode, 4, command)
            self.assertIn(f"{self.path} {words}", done.stderr.decode())
        self.follow_advice(done)

    def follow_advice(self, done):
        self.output("sh", "-c", done.stderr.decode().split("run: ")[1])
        self.assertEqual(self.output("zeck-db", "verify", "100", "-g", "reversed"),
                         b"reversed\t100\toutcome\tok\n")
        self.output("zeck-query", "-g", "reversed", "-q", "89+8+3")

    def change_header(self, offset, field):
        with lmdb.open(str(self.path), subdir=False, lock=False) as env, env.begin() as txn:
            header = bytearray(txn.get(HEADER_KEY)[:-4])
        header[offset:offset + len(field)] = field
        write_record(self.path, HEADER_KEY, header + zlib.crc32(header).to_bytes(4, "big"))

    def test_an_empty_file(self):
        self.path.write_bytes(b"")
        self.expect_refusal("is empty")

    def test_a_text_file(self):
        for lines in 1, 5000:
            self.path.write_text("404 Not Found\n" * lines)
            self.expect_refusal("is not a table: it does not begin as an LMDB file does")

    def test_a_named_pipe(self):
        self.path.unlink()
        os.mkfifo(self.path)
        self.expect_refusal("is not a table: it is not a regular file")

    def test_a_copy_that_is_not_finished(self):
        os.truncate(self.path, self.path.stat().st_size - 100)
        self.expect_refusal("is cut short")

    def test_some_other_lmdb_file(self):
        self.path.unlink()
        write_record(self.path, b"colour", b"blue")
        self.expect_refusal("has no zeck header: it is some other LMDB file")

    def test_a_file_of_the_other_byte_order(self):
        data = bytearray(self.path.read_bytes())
        data[16:20] = data[16:20][::-1]
        self.path.write_bytes(data)
        self.expect_refusal("is damaged, or was written by another version of LMDB")

    def test_a_renamed_table(self):
        for table in ("classic", 100, "outcome"), ("reversed", 99, "outcome"), \
                ("reversed", 100, "depth"):
            other = self.build(*table)
            other.rename(self.path)
            sound = self.path.read_bytes()
            self.expect_refusal(f"has the wrong name: it holds the table {other.name}")
            self.assertEqual(Path(f"{self.path}.aside").read_bytes(), sound)
        self.assertEqual(len(list(self.folder.glob("*.aside*"))), 3)

    def test_a_folder(self):
        self.path.unlink()
        self.path.mkdir()
        self.expect_refusal("is not a table: it is not a regular file")

    def test_a_newer_version(self):
        self.change_header(4, b"\0\2")
        self.expect_refusal("is in format version 2")

    def test_a_newer_codec(self):
        self.change_header(7, b"\x09")
        self.expect_refusal("has codec 9")

    def test_the_codec_of_another_game(self):
        self.change_header(7, b"\x01")
        self.expect_refusal("is damaged: its header does not fit its game")

    def test_a_wrong_count_of_positions(self):
        self.change_header(52, (97076).to_bytes(8, "big"))
        for command in ["zeck-db", "export", "100"], ["zeck-query", "89+8+3"]:
            done = run(*command, "-g", "reversed")
            self.assertEqual(done.returncode, 4, command)
            self.assertIn(b"there are 97075", done.stderr)

    def test_a_frame_that_fails_its_checksum(self):
        data = bytearray(self.path.read_bytes())
        data[data.index(b"\x28\xb5\x2f\xfd") + 6] ^= 1
        self.path.write_bytes(data)
        done = run("zeck-db", "verify")
        self.assertEqual((done.returncode, done.stdout), (4, b"reversed\t100\toutcome\tdamaged\n"))
        self.assertIn(b"fails its checksum", done.stderr)
        self.follow_advice(done)

    def test_records_that_a_later_version_may_add_are_ignored(self):
        for letter in b"ADMZ":
            write_record(self.path, bytes([letter]) + bytes(8), b"news")
        self.output("zeck-db", "verify", "--rules")


if __name__ == "__main__":
    unittest.main()
