#!/usr/bin/python3 -B
"""The explorer's page in headless Chromium, from the real server and from an exported file."""

import sys
import tempfile
import time
import unittest
from pathlib import Path
from urllib.parse import quote

from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.ui import Select, WebDriverWait

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "support"))
from serving import PATIENCE, Server, build, damage, open_browser, rows, run  # noqa: E402


def setUpModule():
    global browser, folder
    folder = Path(unittest.enterModuleContext(tempfile.TemporaryDirectory()))
    build(folder, "reversed", "1..26")
    build(folder, "accelerated", "30")
    browser = unittest.enterModuleContext(open_browser())


def query(game, *words):
    return rows("zeck-query", "-d", folder, "-g", game, *words)


def find(selector):
    return browser.find_element("css selector", selector)


def texts(selector, field="textContent"):
    return browser.execute_script(
        "return [...document.querySelectorAll(arguments[0])].map((e) => e[arguments[1]])",
        selector, field)


def press(*keys):
    ActionChains(browser).send_keys(*keys).perform()


def point_at(selector):
    ActionChains(browser, duration=0).move_to_element(find(selector)).perform()


def wait(condition):
    WebDriverWait(browser, PATIENCE, 0.02).until(lambda _: condition())


class Page(unittest.TestCase):
    def open(self, address="", url=None):
        """A new query makes the browser load the page afresh."""
        browser.get(f"{url or self.url}?{time.monotonic()}{address}")
        self.settle()

    def settle(self):
        wait(lambda: texts("body", "ariaBusy") == ["false"])

    def assert_at(self, position):
        self.settle()
        self.assertEqual(browser.title.split()[0], position)

    def tearDown(self):
        """A script's error and a breach of the policy both show here."""
        log = [entry for entry in browser.get_log("browser") if entry["source"] != "network"]
        self.assertEqual(log, [])


class Playing:
    """What holds wherever the answers come from."""

    def test_it_opens_on_a_playable_position_with_its_moves_and_line(self):
        self.open(url=self.url_of("reversed"))
        moves = query("reversed", "--moves", "start:25")
        line = query("reversed", "--line", "start:25")
        self.assert_at("21+3+1")
        self.assertIn("Whoever cannot move loses.", find("#about").text)
        self.assertIn(f"Player 1 wins in {line[0]['depth']} turns", find("#verdict").text)
        self.assertEqual(texts(".move b"), [row["move"] for row in moves])
        self.assertEqual(texts(".worth"), [f"{row['outcome']} in {row['depth']}" for row in moves])
        wait(lambda: texts("#line .chip"))
        self.assertEqual(texts("#line .chip"),
                         [f"{turn}{row['move']}" for turn, row in enumerate(line[:-1], 1)])

        press(Keys.SPACE * 3, Keys.LEFT * 2, Keys.RIGHT)
        self.assert_at(line[2]["position"])
        browser.refresh()
        self.assert_at(line[2]["position"])
        self.assertEqual(len(texts("#record .undone")), 1)
        browser.back()
        wait(lambda: browser.title.startswith(line[1]["position"] + " "))
        wait(lambda: len(texts("#line .chip")) == len(line) - 2)
        find("#line .chip:last-child").click()
        self.assert_at("1^25")
        self.assertEqual((find("#verdict").text, texts(".threw")), ("Player 1 has won", []))

    def test_repeats_are_grouped_and_pointing_shows_a_move(self):
        position = "3^2+2^5+1^14"
        self.open(f"#game=accelerated&from={position}", self.url_of("accelerated"))
        moves = query("accelerated", "--moves", position)
        best_of_rule = {}
        for row in moves:
            best_of_rule.setdefault(row["move"][-2:], row["move"])
        self.assertEqual(texts(".move b"), list(best_of_rule.values()))
        self.assertEqual(texts(".move.win b"),
                         [row["move"] for row in moves if row["outcome"] == "win"])
        self.assertEqual(set(texts("#moves button", "title")), {
            f"{row['move']}, leaving {row['next']}: {row['outcome']} in {row['depth']}"
            for row in moves})
        find('li:has([title^="3xC1,"]) summary').click()
        point_at('.chip[title^="3xC1,"]')
        self.assertEqual(texts(".count b"), ["+3", "−6"])
        find('.chip[title^="3xC1,"]').click()
        self.assert_at("3^2+2^8+1^8")

    def test_the_map_and_the_strip_lead_to_positions(self):
        self.open("#game=reversed&from=5+3+2^2+1^13", self.url_of("reversed"))
        wait(lambda: find("#map-width").text == "10")
        self.assertEqual(find("#map-height").text, "6")
        point_at("#map-here")
        here = query("reversed", "5+3+2^2+1^13")[0]
        self.assertEqual(find("#cell").text, f"5 + 3 + 22 + 113 is a {here['outcome']}")
        point_at("#map")
        ActionChains(browser).click().perform()
        self.assert_at("5+3^3+2^5+1")
        find("#map").send_keys(Keys.LEFT, Keys.DOWN, Keys.ENTER)
        self.assert_at("5+3^2+2^4+1^6")

        summaries = rows("zeck-db", "list", "-d", folder, "-g", "reversed")
        self.assertEqual(texts("#strip .second"),
                         [str(row["n"]) for row in summaries if row["winner"] == 2])
        find("#strip .chip:nth-child(12)").click()
        self.assert_at("8+3+1")

    def test_text_from_the_address_or_the_keyboard_stays_text(self):
        markup = "<img src=x onerror=alert(1)>"
        self.open(f"#game=reversed&from=8+3&moves={quote(markup)}", self.url_of("reversed"))
        self.assertIn(f"{markup}, is not legal in 8+3", find("#trouble").text)
        find("#text").send_keys(markup, Keys.ENTER)
        wait(lambda: "<img" in find("#mistake").text)
        self.assertEqual(texts("img"), [])
        find("#record .chip").click()
        self.assert_at("8+3")


class Exported(Playing, Page):
    def url_of(self, game):
        file = folder / f"{game}.html"
        ns = {"reversed": "1..26", "accelerated": "30"}[game]
        run("zeck-serve", "-d", folder, "-g", game, ns, "--export", file, check=True)
        return file.as_uri()

    def test_a_position_that_it_lacks_is_named(self):
        self.open(url=self.url_of("reversed"))
        press("/", "8 + 3", Keys.ENTER)
        wait(lambda: browser.title.startswith("8+3 "))
        press("/", "start:27", Keys.ENTER)
        wait(lambda: "does not hold 'start:27'" in find("#mistake").text)


class Served(Playing, Page):
    @classmethod
    def setUpClass(cls):
        server = Server("-d", folder)
        cls.addClassCleanup(server.stop)
        cls.url = server.url

    def url_of(self, game):
        return self.url

    def test_any_notation_is_read_and_a_mistake_gets_the_usual_message(self):
        self.open()
        press("/", "F5 + 3F_2 + 4F1", Keys.ENTER)
        wait(lambda: browser.title.startswith("8+2^3+1^4 "))
        self.settle()
        press("/", "(2,1,1)", Keys.ENTER)
        wait(lambda: find("#mistake").text)
        refusal = run("zeck-query", "-d", folder, "-g", "reversed", "(2,1,1)").stderr
        self.assertEqual(f"zeck-query: {texts('#mistake')[0]}\n", refusal)
        Select(find("#list")).select_by_value("high-first")
        find("#typed button").click()
        wait(lambda: browser.title.startswith("3^2+2+1 "))
        Select(find("#game")).select_by_visible_text("accelerated")
        self.assert_at("1^30")

    def test_an_address_may_spell_the_game_in_any_way(self):
        self.open("#game=Fibonacci-Chess")
        self.assertIn("game 'Fibonacci-Chess'", texts("#trouble")[0])
        self.open("#game=C1K1-Reversed")
        self.assertTrue(browser.current_url.endswith("#game=reversed&from=start:25"))

    def test_the_table_plays_either_side_and_hidden_answers_stay_hidden(self):
        self.open("#game=reversed&from=start:25&answers=hidden")
        self.assertEqual(texts(".worth, .win, .loss, #line .chip, #strip .second"), [])
        self.assertEqual(find("#verdict").text, "Player 1 to move")
        self.assertFalse(find("#map").is_displayed())
        Select(find("#table")).select_by_value("2")
        self.settle()
        slip = query("reversed", "--moves", "start:25")[-1]
        reply = query("reversed", slip["next"])[0]
        find(f'.move[title^="{slip["move"]},"]').click()
        wait(lambda: browser.title.startswith(reply["next"] + " "))
        self.assertEqual(texts(".threw"), [])
        press("a")
        self.settle()
        self.assertEqual(texts(".threw"), [f"1{slip['move']}??"])
        self.assertIn("The table wins", find("#verdict").text)
        find("#undo").click()
        self.assert_at("21+3+1")
        Select(find("#table")).select_by_value("1")
        opened = query("reversed", "start:25")[0]["next"]
        wait(lambda: browser.title.startswith(opened + " "))
        press(Keys.ESCAPE, Keys.LEFT)
        self.assert_at(opened)

    def test_a_game_can_be_played_by_tab_and_enter(self):
        self.open("#game=reversed&from=5+2")
        for _ in range(20):
            if not texts(".move:focus"):
                press(Keys.TAB)
        self.assertTrue(texts(".taken") and texts(".given"))
        for row in query("reversed", "--line", "5+2")[1:]:
            press(Keys.ENTER)
            self.assert_at(row["position"])

    def test_it_fits_a_phone(self):
        phone = {"width": 320, "height": 640, "deviceScaleFactor": 1, "mobile": True}
        browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", phone)
        self.addCleanup(browser.execute_cdp_cmd, "Emulation.clearDeviceMetricsOverride", {})
        self.open("#game=accelerated&from=start:30")
        self.assertEqual(texts("html", "scrollWidth"), [320])


class Trouble(Page):
    def serve(self, port=0):
        server = Server("-d", self.tables, port=port)
        self.addCleanup(server.stop)
        self.url = server.url
        return server

    def setUp(self):
        self.tables = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def retry(self):
        find("#retry").click()
        self.settle()

    def test_a_missing_or_damaged_table_loses_no_moves(self):
        self.serve()
        self.open()
        self.assertIn("no table yet", find("#trouble").text)
        self.open("#game=reversed&from=8+3&moves=S4,S3")
        self.assertIn("zeck-build -g reversed 11", find("#trouble").text)
        table = self.tables / "reversed-11.depth.zdb"
        build(self.tables, "reversed", 11)
        damage(table)
        self.retry()
        self.assertIn("is damaged", find("#trouble").text)
        self.assertEqual(texts("#record .chip"), ["Start", "1S4", "2S3"])
        table.unlink()
        build(self.tables, "reversed", 11)
        self.retry()
        self.assert_at("3^3+2")
        self.assertFalse(find("#trouble").is_displayed())

    def test_a_server_that_has_gone_loses_no_moves(self):
        build(self.tables, "reversed", 11)
        server = self.serve()
        self.open("#game=reversed&from=8+3&moves=S4")
        server.stop()
        find('.move[title^="S3,"]').click()
        self.settle()
        self.assertIn("the server does not answer", find("#trouble").text)
        self.assertTrue(browser.current_url.endswith("moves=S4,S3"))
        self.serve(server.port)
        self.retry()
        self.assert_at("3^3+2")


unittest.main()
