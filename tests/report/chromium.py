"""What the tests in Chromium share. Any console message, dialog or outside request fails one."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

SHARED = Path(os.environ.get("TIECAST_SHARED", Path(__file__).parents[2] / ".." / "shared"))
needs_shared = unittest.skipUnless(
    SHARED.exists() or "CI" in os.environ, "TIECAST_SHARED is absent"
)

expect.set_options(timeout=30_000)


def tiecast(*arguments):
    command = [os.environ["TIECAST_COMMAND"], *map(str, arguments), "--quiet", "--threads", "1"]
    return subprocess.check_output(command, text=True)


class ChromiumTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        playwright = cls.enterClassContext(sync_playwright())
        cls.browser = playwright.chromium.launch(executable_path=os.environ["CHROMIUM"])
        # A new window costs more than most tests do, so they take turns in one.
        cls.window = cls.browser.new_page()

    def open_page(self, is_own, offline=False, scripts=True):
        """Gives the test a blank `page`, whose requests must all pass `is_own`."""
        if scripts:
            page = self.window
            self.addCleanup(page.goto, "about:blank")
        else:
            page = self.enterContext(self.browser.new_page(java_script_enabled=False))
        page.set_viewport_size({"width": 1100, "height": 800})
        page.context.set_offline(offline)
        self.page = page
        self.faults = faults = []
        for event, listener in {
            "console": lambda message: faults.append(message.text),
            "pageerror": lambda error: faults.append(error.message),
            "dialog": lambda dialog: (faults.append("a dialog"), dialog.dismiss()),
            "request": lambda request: is_own(request) or faults.append(request.url),
        }.items():
            page.on(event, listener)
            self.addCleanup(page.remove_listener, event, listener)
        self.addCleanup(lambda: self.assertEqual(faults, []))

    def check_pairs(self, part, rows, sides):
        """The list shows these rows of `predict`, with their chances and reasons."""
        expect(part.locator(".pairs .name")).to_have_text([row[s] for row in rows for s in sides])
        for row, text in zip(rows, part.locator(".pairs > li").all_inner_texts(), strict=True):
            chance, usual = (float(word[:-1]) / 100 for word in text.split() if word[-1] == "%")
            self.assertAlmostEqual(chance / row["chance"], 1, delta=0.1)
            self.assertAlmostEqual(usual / row["base_rate"], 1, delta=0.1)
            for reason in row["reasons"].split("; "):
                self.assertIn(reason.lower(), text.lower())
