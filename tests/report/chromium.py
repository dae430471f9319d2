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

    def open_page(self, is_own, **options):
        """Gives the test a new `page`, whose requests must all pass `is_own`."""
        context = self.browser.new_context(viewport={"width": 1100, "height": 800}, **options)
        self.addCleanup(context.close)
        self.page = page = context.new_page()
        self.faults = faults = []
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("dialog", lambda dialog: (faults.append("a dialog"), dialog.dismiss()))
        page.on("request", lambda request: is_own(request) or faults.append(request.url))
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
