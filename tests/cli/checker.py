#!/usr/bin/python3
"""The stand-alone checker, compiled as a doubter would, on true and wrong raw exports."""
import random
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SOURCE = ROOT / "tools/checker/check.c"
GAMES = ["classic", "reversed", "accelerated", "reversed-accelerated"]


def run(*command, cwd=None):
    return subprocess.run(list(map(str, command)), capture_output=True, timeout=300, cwd=cwd)


def output(*command):
    done = run(*command)
    assert done.returncode == 0, done.stderr
    return done.stdout


class Checker(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.program = cls.folder / "check"
        output("cc", "-O2", SOURCE, "-o", cls.program)

    def solve(self, game, n):
        """The summary row, and the raw outcomes."""
        table = ["-d", self.folder, "-g", game, n]
        header, row = output("zeck-build", *table).decode().splitlines()
        return (dict(zip(header.split("\t"), row.split("\t"))),
                output("zeck-db", "export", *table, "--format", "raw"))

    def check(self, game, n, raw):
        (self.folder / "raw").write_bytes(raw)
        done = run(self.program, game, n, self.folder / "raw")
        return done.returncode, (done.stdout + done.stderr).decode()

    def test_it_is_short_and_stands_alone(self):
        text = SOURCE.read_text()
        self.assertLessEqual(len(text.splitlines()), 200)
        self.assertNotIn('#include "', text)

    def test_true_tables_pass_with_their_winner_and_losses(self):
        for game in GAMES:
            for n in [*range(1, 15), 130]:
                row, raw = self.solve(game, n)
                self.assertEqual(self.check(game, n, raw), (0, (
                    "right: {game} {n}: Player {winner} wins; "
                    "{losses} of {positions} positions are losses\n").format(**row)))

    def test_a_thousand_single_wrong_values_are_refused(self):
        rng = random.Random(1)
        for game in GAMES:
            # At the larger n, a row is longer than the checker's word.
            for n, count in [(55, 225), (120, 25)]:
                row, raw = self.solve(game, n)
                last = int(row["positions"]) - 1
                for index in [0, last, *rng.sample(range(1, last), count - 2)]:
                    wrong = bytearray(raw)
                    wrong[index // 8] ^= 1 << index % 8
                    code, words = self.check(game, n, wrong)
                    self.assertEqual(code, 1, (game, n, index))
                    # Only the value itself and its predecessors can fail.
                    named = int(words.removeprefix("wrong: index ").split(",")[0])
                    self.assertTrue(named <= index if "reversed" in game else named == index)

    def test_it_names_the_position(self):
        self.assertEqual(self.check("reversed", 8, bytes([0x24, 0x2a])),
                         (1, "wrong: index 0, 8, is called a win, but no turn leads to a loss\n"))

    def test_another_games_table_is_refused(self):
        for game in GAMES:
            _, raw = self.solve(game, 40)
            self.assertEqual([self.check(other, 40, raw)[0] for other in GAMES],
                             [int(other != game) for other in GAMES])

    def test_bad_usage_and_wrong_lengths(self):
        _, raw = self.solve("reversed", 8)
        for game, n, data, words in [
            ("reversed", 8, raw[:-1], "wrong length"),
            ("reversed", 8, raw + b"\0", "wrong length"),
            ("reversed", 4778, raw, "wrong length"),
            ("reversed", 8, bytes([raw[0], raw[1] | 0x80]), "spare bits"),
            ("quilt", 8, raw, "unknown game"),
            *[("reversed", n, raw, "whole number") for n in [0, -8, "8x", "", 4779]],
        ]:
            code, message = self.check(game, n, data)
            self.assertEqual(code, 2)
            self.assertIn(words, message)
        self.assertEqual(run(self.program).returncode, 2)
        self.assertEqual(run(self.program, "reversed", 8, self.folder / "none").returncode, 2)

    def test_the_published_checksums_repeat_and_a_wrong_one_does_not(self):
        copy = self.folder / "copy"
        for folder in ["tools/checker", "docs/results"]:
            shutil.copytree(ROOT / folder, copy / folder)
        published = copy / "docs/results/checksums.tsv"
        rows = published.read_text().splitlines()[1:9]
        done = run("tools/checker/repeat.sh", 200, cwd=copy)
        self.assertEqual((done.returncode, done.stdout.decode().splitlines()), (0, rows))
        self.assertEqual(done.stderr.count(b"right: "), 8)

        published.write_text(f"classic\t100\t-\t{'0' * 64}\n")
        done = run("tools/checker/repeat.sh", cwd=copy)
        self.assertEqual((done.returncode, done.stdout), (1, b""))
        self.assertIn(rows[0].split()[-1], done.stderr.decode())
        self.assertEqual(sorted(path.name for path in copy.iterdir()), ["docs", "tools"])


if __name__ == "__main__":
    unittest.main()
