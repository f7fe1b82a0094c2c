#!/usr/bin/env python3
"""Test the page of `annotate --html` in headless Chromium. Needs `pip install playwright`, and the browser on PATH.

Usage: page_test.py ENGINE [unittest's options]
"""

import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import ClassVar

from playwright.sync_api import Browser, expect, sync_playwright

BROWSERS = ["chromium", "chromium-browser", "google-chrome"]
MARKUP = "</script><!--<img src=x onerror=alert(1)> &amp;"
GAMES = f"""
[White "{MARKUP[:20]}"]
[Black "{{data}}"]

1. e4 {{{MARKUP} [%clk 0:05:00]}} e5 (1... c5 $14 2. Nf3 (2. c3) d6) 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0

[Variant "Chess960"]
[FEN "rk5r/pppppppp/8/8/8/8/PPPPPPPP/RK5R w KQkq - 0 1"]

1. O-O O-O-O 2. -- a6 *

[FEN "8/2q1P1k1/8/8/8/8/P7/7K w - - 0 60"]

60. e8=Q *

[White "No moves"]

*
"""


class PageTest(unittest.TestCase):
    engine: ClassVar[str]
    browser: ClassVar[Browser]
    address: ClassVar[str]

    @classmethod
    def setUpClass(cls) -> None:
        path = Path(cls.enterClassContext(tempfile.TemporaryDirectory())) / "review.html"
        command = [cls.engine, "annotate", "-", "--nodes", "20000", "--html", str(path)]
        subprocess.run(command, input=GAMES, text=True, stdout=subprocess.DEVNULL, check=True)
        cls.address = path.as_uri()
        program = next(filter(None, map(shutil.which, BROWSERS)), None)
        assert program, f"none of {BROWSERS} is on PATH"
        cls.browser = cls.enterClassContext(sync_playwright()).chromium.launch(executable_path=program)

    def setUp(self) -> None:
        self.page = self.browser.new_page(offline=True)
        self.faults: list[str] = []
        self.requests: list[str] = []
        self.page.on("pageerror", lambda error: self.faults.append(error.message))
        self.page.on("console", lambda message: self.faults.append(message.text))
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.goto(self.address)
        self.remark = self.page.locator("#remark")

    def tearDown(self) -> None:
        self.page.close()
        self.assertEqual(self.faults, [])
        self.assertEqual(self.requests, [self.address])

    def assert_men(self, *men: str) -> None:
        """Each is a FEN's letter and a square, such as `Pe4`."""
        for man in men:
            expect(self.page.locator(f'[data-man="{man}"]')).to_be_visible()

    def centre(self, square: str) -> tuple[float, float]:
        box = self.page.locator(f"[data-square={square}]").first.bounding_box()
        assert box
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def click_squares(self, *squares: str) -> None:
        for square in squares:
            self.page.mouse.click(*self.centre(square))

    def press(self, name: str) -> None:
        self.page.get_by_role("button", name=name, exact=True).last.click()

    def test_keys_buttons_and_the_graph_step_through_a_game(self) -> None:
        self.page.keyboard.press("ArrowRight")
        self.assert_men("Pe4", "pe7")
        self.press("Forward")
        self.assert_men("pe5")
        self.page.keyboard.press("End")
        self.assert_men("Qf7")
        self.page.keyboard.press("ArrowLeft")
        self.assert_men("Qh5", "nf6")
        self.page.locator("#chart").click(position={"x": 2, "y": 40})
        self.assert_men("Pe2")
        expect(self.page.locator("#details")).to_contain_text("Bishop's Opening")
        expect(self.page.locator("#accuracy")).to_contain_text("%")

    def test_the_board_flips(self) -> None:
        corner = self.centre("a1")
        self.press("Flip")
        self.assertEqual(self.centre("h8"), corner)
        expect(self.page.locator("#near-player")).to_contain_text("{data}")
        self.page.keyboard.press("f")
        self.assertEqual(self.centre("a1"), corner)

    def test_an_error_shows_its_reason_arrows_and_refutation(self) -> None:
        self.press("3... Nf6??")
        expect(self.remark).to_contain_text("It allows mate in one")
        expect(self.page.locator("#moves")).not_to_contain_text("was better")
        expect(self.page.locator(".arrow.better")).to_be_visible()
        expect(self.page.locator(".arrow.refutation")).to_have_attribute("data-move", "h5f7")
        self.remark.locator(".refutation .move").click()
        self.assert_men("Qf7")

    def test_a_key_moment_is_solved_on_the_board(self) -> None:
        self.press("Find a better move")
        expect(self.page.locator("#moves .move").first).to_be_hidden()
        self.click_squares("a7", "a6")
        expect(self.remark).to_contain_text("a6 is not among the best moves")
        self.click_squares("g8", "f6")
        expect(self.remark).to_contain_text("That is the move of the game")
        self.page.mouse.move(*self.centre("g7"))
        self.page.mouse.down()
        self.page.mouse.move(*self.centre("g6"))
        self.page.mouse.up()
        expect(self.remark).to_contain_text("Yes")
        self.assert_men("pg6")

    def test_a_promotion_asks_for_its_piece(self) -> None:
        self.page.locator("#games").select_option(index=2)
        self.press("Find a better move")
        self.click_squares("e7", "e8")
        self.press("e8=N+")
        expect(self.remark).to_contain_text("forks king and queen")
        self.assert_men("Ne8")

    def test_the_variations_of_the_file_can_be_followed(self) -> None:
        self.press("1... c5 ⩲")
        self.page.keyboard.press("ArrowRight")
        self.assert_men("pc5", "Nf3")
        self.press("2. c3")
        self.assert_men("pc5", "Pc3", "Ng1")
        self.page.keyboard.press("Escape")
        self.assert_men("pe5", "pc7")

    def test_other_games_open_with_chess960_castling_or_no_moves(self) -> None:
        self.page.locator("#games").select_option(index=1)
        expect(self.page.locator("#details")).to_have_text("Chess960")
        self.press("End")
        self.assert_men("Kg1", "Rf1", "kc8", "rd8", "pa6")
        self.page.locator("#games").select_option(index=3)
        self.press("Forward")
        expect(self.page.locator("h1")).to_contain_text("No moves")

    def test_names_and_comments_stay_text(self) -> None:
        expect(self.page.locator("h1")).to_contain_text(MARKUP[:20])
        expect(self.page.locator(".comment")).to_have_text(MARKUP)
        expect(self.page.locator("img")).to_have_count(0)

    def test_it_fits_a_phone(self) -> None:
        self.page.set_viewport_size({"width": 360, "height": 700})
        self.press("3... Nf6??")
        self.assertEqual(self.page.evaluate("document.documentElement.scrollWidth"), 360)
        self.assertGreater(self.centre("h1")[0] - self.centre("a1")[0], 280)


if __name__ == "__main__":
    PageTest.engine = sys.argv.pop(1)
    unittest.main()
