#!/usr/bin/python3 -B
"""zeck-serve's API against the commands, its limits, and its command line."""

import random
import shutil
import socket
import sys
import tempfile
import time
import unittest
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from urllib.parse import quote

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "support"))
from serving import PATIENCE, Server, build, damage, rows, run  # noqa: E402

GAMES = ["classic", "reversed", "accelerated", "reversed-accelerated", "classic-misere",
         "reversed-accelerated-misere", "c1k2", "reversed-c2k1", "accelerated-c2k2", "quilt",
         "accelerated-quilt-misere", "reversed-bins4", "reversed-accelerated-bins3"]


class Case(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="private-")))

    def serve(self, *options):
        server = Server("-d", self.folder, *options)
        self.addCleanup(server.stop)
        return server

    def query(self, game, *words):
        return rows("zeck-query", "-d", self.folder, "-g", game, *words)

    def some_positions(self, game, n, count):
        every = run("zeck-db", "export", "-d", self.folder, "-g", game, n, check=True).stdout
        return random.Random(game).sample([row.split()[0] for row in every.splitlines()[1:]], count)


class Answers(Case):
    def check_rules(self, server, game, answer):
        """Each move belongs to one rule, whose pieces lead to its next position."""
        played = {name: (rule, times) for rule in answer["rules"]
                  for times, name in enumerate(rule["moves"], 1)}
        self.assertEqual(sorted(played), sorted(row["move"] for row in answer["moves"]))
        for row in answer["moves"][::3]:
            rule, times = played[row["move"]]
            heights = [height + times * (given - taken) for height, taken, given
                       in zip(answer["heights"], rule["takes"], rule["gives"], strict=True)]
            self.assertEqual(server.get(f"/api/{game}/{row['next']}")["heights"], heights)

    def test_rows_are_those_of_zeck_query_in_every_kind_of_game(self):
        server = self.serve()
        for game in GAMES:
            build(self.folder, game, 36)
            build(self.folder, game, 35, "outcome")
            positions = self.some_positions(game, 36, 4) + self.some_positions(game, 35, 3)
            answers = [server.get(f"/api/{game}/{position}") for position in positions]
            lines = [server.get(f"/api/{game}/{position}/line") for position in positions]
            for answer, best in zip(answers, self.query(game, *positions), strict=True):
                self.assertEqual({field: answer[field] for field in best}, best)
                pieces = zip(answer["values"], answer["heights"], strict=True)
                self.assertEqual(sum(value * height for value, height in pieces), answer["n"])
                self.check_rules(server, game, answer)
            self.assertEqual(sum((answer["moves"] for answer in answers), []),
                             self.query(game, "--moves", *positions))
            self.assertEqual(sum(lines, []), self.query(game, "--line", *positions))

    def test_a_map_is_the_slice_through_the_position(self):
        build(self.folder, "reversed", 40, "outcome")
        server = self.serve()
        for arguments, (x, a), (y, b), fixed, total in [("", (2, 2), (3, 3), "8+5", 27),
                                                        ("?x=h4&y=h2", (4, 5), (2, 2), "8+3", 29)]:
            cells = [(i, j) for i in range(total) for j in range(total) if a * i + b * j <= total]
            wanted = self.query("reversed", *(f"{fixed}+{i}F{x}+{j}F{y}+{total - a * i - b * j}F1"
                                              for i, j in cells))
            self.assertEqual(server.get(f"/api/reversed/8+5+3+2^2+1^20/map{arguments}"), [
                {f"h{x}": i, f"h{y}": j, "positions": 1, "losses": int(row["outcome"] == "loss")}
                for (i, j), row in zip(cells, wanted, strict=True)])
        self.assertEqual(server.get("/api/reversed/8+1^32/map"), rows(
            "zeck-study", "map", "-d", self.folder, "-g", "reversed", "--from", "8+1^32"))

    def test_tables_are_seen_as_they_are_built_in_any_folder(self):
        other = self.folder / "other"
        server = self.serve("-d", other)
        self.assertEqual(server.get("/api"), [])
        self.assertIn("zeck-build -g reversed 11", server.get("/api/reversed/8+3", 404)["error"])
        summaries = rows("zeck-build", "-d", other, "-g", "reversed", "10..11", "--store=summary")
        self.assertEqual(server.get("/api/reversed"), summaries)
        self.assertIsNone(server.get("/api/reversed/8+3")["depth"])
        server.get("/api/reversed/8+2+1", 404)
        build(self.folder, "reversed", 11)
        build(self.folder, "classic-misere", 3)
        self.assertEqual(server.get("/api/reversed/8+3")["moves"],
                         self.query("reversed", "--moves", "8+3"))
        misere, plain = server.get("/api/")
        self.assertEqual(plain["tables"],
                         [{"n": 10, "store": "summary"}, {"n": 11, "store": "depth"}])
        self.assertEqual(misere["game"], "classic-misere")
        self.assertRegex(misere["about"], r"from n ones.*cannot move wins")
        self.assertRegex(plain["about"], r"down to n ones.*cannot move loses")

    def test_a_table_of_fewer_bins_answers_the_full_game(self):
        build(self.folder, "reversed-bins3", 50)
        server = self.serve()
        self.assertEqual(server.get("/api/reversed/3^16+2")["moves"],
                         self.query("reversed-bins3", "--moves", "3^16+2"))
        server.get("/api/reversed/5^10", 404)

    def test_every_notation_and_spelling_is_read(self):
        build(self.folder, "reversed-misere", 18)
        server = self.serve()
        for text in ["8+2^3+1^4", "8%2B2%5E3%2B1%5E4", quote("{1^4 ∧ 2^3 ∧ 8}"), "F5+3F2+4F1/",
                     "(1,0,0,3,4)?list=high-first", "4,3,0,0,1?list=low%2Dfirst"]:
            self.assertEqual(server.get(f"/api/Misere-Reversed/{text}")["position"], "8+2^3+1^4")

    def test_threads_share_more_games_than_there_are_readers(self):
        games = [f"c{c}k{k}" for c in range(2, 6) for k in range(1, 5)]
        for game in games:
            build(self.folder, game, 30)
        wanted = [self.query(game, "--moves", "start:30") for game in games]
        server = self.serve("-j", 3)
        with ThreadPoolExecutor(6) as pool:
            got = pool.map(lambda game: server.get(f"/api/{game}/start:30")["moves"], games * 8)
            self.assertEqual(list(got), wanted * 8)


class Errors(Case):
    def test_each_has_its_status_and_names_no_path(self):
        build(self.folder, "reversed", "11..12")
        damage(self.folder / "reversed-12.depth.zdb")
        (self.folder / "reversed-14.depth.zdb").symlink_to("reversed-14.depth.zdb")
        (self.folder / "reversed-15.depth.zdb").symlink_to("absent")
        server = self.serve()
        for path, status, words in [
                ("chess", 400, "chess"), ("reversed/100", 400, "start:100"),
                ("reversed/2,1,1", 400, "--list"), ("reversed/2,1?list=up", 400, "low-first"),
                ("reversed/8+3%00+1", 400, "NUL"), ("reversed/8+3%2Fline", 400, "/"),
                ("reversed/8+3/lines", 400, "/line or /map"), ("reversed//", 400, "position"),
                ("reversed/8+3/line/2", 400, "goes on"), ("..%2F..%2Fetc/8", 400, "game"),
                ("reversed/8+3/map?x=h1", 400, "above h1"), ("reversed/8+3/map?x=h3", 400, "two"),
                ("classic", 404, "zeck-build -g classic"), ("reversed/13", 404, "n=13"),
                ("reversed/start:4000000000/map", 404, "no table"),
                ("reversed/13+2", 404, "n=15"), ("reversed/" + "1+" * 3000, 414, "too long"),
                ("reversed/start:12", 500, "is damaged"), ("reversed/8+3+1/map", 500, "damaged"),
                ("reversed/13+1/line", 500, "n=14")]:
            with self.subTest(path[:40]):
                message = server.get(f"/api/{path}", status)["error"]
                self.assertIn(words, message)
                self.assertNotRegex(message, r"private-|\.zdb")
        summaries = server.get("/api/reversed")
        self.assertEqual([row.get("winner") for row in summaries[:2]], [2, None])
        self.assertIn("is damaged", summaries[1]["error"])
        self.assertNotIn("private-", str(summaries))
        self.assertIn(f"{self.folder}/reversed-12.depth.zdb", server.stop())

    def test_a_request_is_quoted_only_as_text(self):
        server = self.serve()
        for text in ['<b a="\\">&', "é∧😀" * 20, b"\xff\xc0\x80\xed\xa0\x80\n\x01"]:
            for path in f"/api/{quote(text)}", f"/api/classic/1/{quote(text)}":
                self.assertIsInstance(server.get(path, 400)["error"], str)
                self.assertNotRegex(server.fetch(path)[1], b"[<>&]")
        self.assertIn('<"\\é>', server.get("/api/classic/1/" + quote('<"\\é>'), 400)["error"])

    def test_only_the_page_and_the_api_are_served(self):
        build(self.folder, "classic", 2)
        server = self.serve()
        for path in "/classic-2.depth.zdb", "/../classic-2.depth.zdb", "/apis", "/types.d.ts":
            server.get(path, 404)
        self.assertEqual(server.fetch("/api", "POST")[0].status, 405)
        self.assertEqual(server.fetch("/api", "HEAD")[0].status, 200)
        page = server.fetch("/")[0]
        self.assertIn("default-src 'none'", page.getheader("Content-Security-Policy"))
        self.assertNotIn("unsafe", page.getheader("Content-Security-Policy"))
        self.assertEqual(page.getheader("X-Content-Type-Options"), "nosniff")

    def test_other_origins_need_cors(self):
        origin = "https://example.org:8443"
        for options, allowed in ((), None), (("--cors", origin), origin):
            server = self.serve(*options)
            for path in "/api", "/api/chess":
                response = server.fetch(path)[0]
                self.assertEqual(response.getheader("Access-Control-Allow-Origin"), allowed)


class Limits(Case):
    def connect(self, server):
        return self.enterContext(socket.create_connection(("127.0.0.1", server.port), PATIENCE))

    def test_it_listens_on_loopback(self):
        server = self.serve()
        self.assertEqual(server.url, f"http://127.0.0.1:{server.port}/")
        self.assertIn(f"0100007F:{server.port:04X} 00000000:0000 0A",
                      Path("/proc/net/tcp").read_text())

    def test_idle_and_slow_connections_stop_neither_others_nor_the_exit(self):
        server = self.serve("--timeout", 3600)
        for number in range(500):
            self.connect(server).sendall(b"GET /api HTTP/1.1\r\nHost:" if number % 2 else b"")
        connection = self.enterContext(closing(server.connect()))
        for _ in range(3):
            connection.request("GET", "/api")
            response = connection.getresponse()
            self.assertEqual((response.read(), response.will_close), (b"[]\n", False))
        server.stop()

    def test_a_request_that_trickles_in_is_cut_off(self):
        slow = self.connect(self.serve("--timeout", 1))
        slow.sendall(b"GET /api HTTP/1.1\r\nHost: ")
        with self.assertRaises(ConnectionError):
            for _ in range(10 * PATIENCE):
                slow.sendall(b"a")
                time.sleep(0.1)

    def test_too_much_work_is_refused_with_the_command_that_does_it(self):
        build(self.folder, "reversed-accelerated-bins2", 50000, "outcome")
        build(self.folder, "reversed-bins2", 50000, "outcome")
        build(self.folder, "reversed-bins3", 1700, "outcome")
        server = self.serve()
        for path, command in [("reversed-accelerated-bins2/start:50000", "zeck-query --moves"),
                              ("reversed-bins2/start:50000/line", "zeck-query --line"),
                              ("reversed-bins3/start:1700/map", "zeck-study map")]:
            self.assertIn(command, server.get(f"/api/{path}", 400)["error"])

    def test_a_huge_request_is_refused(self):
        server = self.serve()
        huge = self.connect(server)
        huge.sendall(b"GET /api/classic/" + b"1" * 40000)
        self.assertIn(b" 414 ", huge.recv(100))
        self.assertEqual(server.get("/api"), [])


class Usage(Case):
    def refusal(self, code, *words):
        result = run("zeck-serve", "-d", ".", *words, cwd=self.folder, timeout=PATIENCE)
        self.assertEqual((result.returncode, result.stdout), (code, ""), result.stderr)
        return result.stderr

    def test_mistakes_are_named(self):
        for words, said in [("--port 65536", "--port"), ("-g reversed", "--export"),
                            ("--cors example.org", "https://"), ("--cors http://a.org/", "slash"),
                            ("-g classic --export a.html", "the n"), ("5 --export a.html", "-g"),
                            ("-g classic 5 --export classic-5.depth.zdb", ".html")]:
            self.assertIn(said, self.refusal(2, *words.split()))
        self.assertIn("--port 0", self.refusal(5, "--port", self.serve().port))

    def test_a_large_export_is_refused_with_the_n_that_would_fit(self):
        export = "-g", "reversed", "--export", "a.html"
        for ns in "101", "4000000000":
            self.assertIn("alone is n=100", self.refusal(2, *export, ns))
        self.assertIn("zeck-build -g reversed 100", self.refusal(3, *export, 100))
        counts = [row["positions"] for row in rows(
            "zeck-build", "-d", self.folder, "-g", "reversed", "--store", "summary", "1..70")]
        fits = max(n for n in range(70) if sum(counts[:n]) <= 100000)
        self.assertIn(f"up to n={fits} would fit", self.refusal(2, *export, "1..4000000000"))

    def test_a_failed_export_leaves_the_old_file_alone(self):
        build(self.folder, "classic", "5..6")
        damage(self.folder / "classic-6.depth.zdb")
        pages = self.folder / "pages"
        pages.mkdir()
        (pages / "a.html").write_text("old")
        self.refusal(4, "-g", "classic", "5..6", "--export", "pages/a.html")
        self.assertEqual([file.read_text() for file in pages.iterdir()], ["old"])
        shutil.rmtree(pages)
        self.assertIn("pages/a", self.refusal(5, "-g", "classic", 5, "--export", "pages/a.html"))


unittest.main()
