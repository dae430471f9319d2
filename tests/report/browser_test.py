"""The reports in headless Chromium. Any console error or network request fails a test."""

import csv
import json
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

from chromium import SHARED, ChromiumTest, needs_shared, tiecast
from playwright.sync_api import expect

# Level labels that touch each other or leave their figure.
MISPLACED_LABELS = """() => [...document.querySelectorAll("figure svg")].flatMap((svg) => {
  const frame = svg.getBoundingClientRect();
  const labels = [...svg.querySelectorAll("text")]
    .map((text) => [text, text.getBoundingClientRect()]);
  const level = labels.filter(([text]) => !text.hasAttribute("transform"));
  const outside = labels.filter(([, a]) =>
    a.left < frame.left - 1 || a.right > frame.right + 1 ||
    a.top < frame.top - 1 || a.bottom > frame.bottom + 1);
  const touching = level.filter(([, a], i) => level.slice(0, i).some(([, b]) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 3));
  return [...outside, ...touching].map(([text]) => text.textContent);
})"""


class Reports(ChromiumTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.papers = cls.folder / "papers.csv"
        tiecast("generate", "--papers", 1200, "--example", "-o", cls.papers)
        tiecast("fit", cls.papers, "-m", "auto", "-o", model := cls.folder / "papers.tiecast")
        cls.fitted = ("--model", model)

    def setUp(self):
        self.open_page(lambda request: request.is_navigation_request(), offline=True)

    def open_report(self, *arguments):
        """Returns the command's output, and the folder of its figures."""
        figures = Path(tempfile.mkdtemp(dir=self.folder))
        output = tiecast(*arguments, "--report", figures / "report.html", "--figures", figures)
        self.page.goto((figures / "report.html").as_uri())
        return output, figures

    def test_it_opens_with_the_best_pairs_in_the_readers_words(self):
        page = self.page
        output, _ = self.open_report("predict", self.papers, "--json", "--title", "<i>Ours</i>")
        rows = json.loads(output)["predictions"]
        expect(page.get_by_role("heading", level=1)).to_have_text("<i>Ours</i>")
        self.check_pairs(page.locator("#best"), rows, ("source", "target"))
        expect(page.locator("#best .place").first).to_have_text(rows[0]["source_institution"])
        body, _, notes = page.locator("main").inner_text().partition("How this was made")
        self.assertIn("method auto", notes)
        self.assertNotRegex(body, r"(?i)\b(auto|source|target|score|method)\b")
        page.set_viewport_size({"width": 360, "height": 700})
        self.assertLessEqual(page.evaluate("document.documentElement.scrollWidth"), 360)

    def test_search_and_follow(self):
        page = self.page
        self.open_report("predict", *self.fitted)
        rows = json.loads(tiecast("predict", *self.fitted, "--per-author", 10, "--json"))
        lists = {}
        for row in rows["predictions"]:
            lists.setdefault(row["source"], []).append(row)
        author = [name for name, rows in lists.items() if len(rows) == 10][-1]
        shown = page.locator("#suggestions")

        page.get_by_label("Find a person").fill(author.upper())
        expect(page.get_by_role("option").first).to_contain_text(author)
        page.keyboard.press("Enter")
        expect(page.locator("#author")).to_have_text(author)
        self.check_pairs(shown, lists[author], ("target",))

        suggested = lists[author][2]["target"]
        expect(page.locator("#neighborhood")).to_contain_text(suggested)
        shown.get_by_role("link").nth(2).click()
        expect(page.locator("#author")).to_have_text(suggested)
        self.check_pairs(shown, lists[suggested], ("target",))
        page.go_back()
        expect(page.locator("#author")).to_have_text(author)

    def test_someone_who_has_only_written_alone_is_given_no_chance(self):
        page, solo = self.page, self.folder / "solo.csv"
        with self.papers.open() as file:
            paper = list(csv.DictReader(file))[-1]
        with solo.open("w") as file:
            csv.writer(file).writerows(
                [("year", "title", "authors"), (2000, paper["title"], "Zed Solo")]
            )
        tiecast("fit", self.papers, solo, "-m", "auto", "-o", model := solo.with_suffix(".tiecast"))
        question = ("predict", "--model", model, "--author", "Zed Solo", "--json")
        output, figures = self.open_report(*question)
        rows = json.loads(output)["predictions"]
        expect(page.locator("#suggestions .name")).to_have_text([row["target"] for row in rows])
        expect(page.locator("#suggestions .chance")).to_have_text(["Not known"] * 10)
        body = page.locator("main").text_content().partition("How this was made")[0]
        self.assertIn("Zed Solo has no co-author", body)
        self.assertNotRegex(body + (figures / "neighborhood.svg").read_text(), r"\d%[<, ]")

        self.open_report(*question, "--author", rows[0]["target"])
        chances = page.locator("#best .chance").all_text_contents()
        self.assertIn("%", chances[0])
        self.assertEqual(chances, sorted(chances, key=lambda text: text == "Not known"))
        self.assertEqual(chances[-1], "Not known")

    def test_without_scripts_the_pairs_are_a_table(self):
        self.open_page(lambda _: True, offline=True, scripts=False)
        output, _ = self.open_report("predict", *self.fitted, "--json")
        best = json.loads(output)["predictions"][0]
        self.assertIn(best["target"], self.page.locator("tbody tr").first.inner_text())

    def test_a_page_about_institutions_says_so(self):
        for command in ("predict", "describe", "layout", "evaluate"):
            self.open_report(command, self.papers, "--unit", "institution")
            body = self.page.locator("main").inner_text().partition("How this was made")[0]
            self.assertIn("institution", body)
            self.assertNotRegex(body, r"(?i)\b(authors?|person|people)\b", command)

    def test_sorting(self):
        self.open_report("describe", self.papers)
        table = self.page.get_by_role("table").first
        names = table.locator("tbody td:first-child")
        before = names.all_text_contents()
        table.get_by_role("button", name="author").click()
        self.assertEqual(names.all_text_contents(), sorted(before))
        self.page.keyboard.press("Enter")
        self.assertEqual(names.all_text_contents(), sorted(before, reverse=True))

    def test_the_policy_runs_no_other_script(self):
        self.open_report("describe", self.papers)
        self.page.evaluate("document.body.setAttribute('onclick', 'window.ran = 1')")
        self.page.get_by_role("heading", level=1).click()
        self.assertIsNone(self.page.evaluate("window.ran"))
        self.assertIn("Content Security Policy", self.faults.pop())

    def test_values_by_pointer_and_keyboard_and_a_phone(self):
        page = self.page
        output, _ = self.open_report("evaluate", self.papers, "--json")
        first = json.loads(output)["results"][0]
        self.assertEqual(page.evaluate(MISPLACED_LABELS), [])
        figure = page.locator("figure .scroll").first
        figure.focus()
        page.keyboard.press("ArrowRight")
        expect(page.locator("#tip")).to_contain_text(f"Average precision {first['ap']:.4g}")
        page.locator("figure").nth(2).locator("circle").nth(5).hover(force=True)
        expect(page.locator("#tip")).to_contain_text("True positive rate")

        page.set_viewport_size({"width": 360, "height": 700})
        self.assertLessEqual(page.evaluate("document.documentElement.scrollWidth"), 360)

    def check_names_stay_text(self, path, names):
        page = self.page
        # Vectors need more links than these files have.
        more = self.folder / "more.csv"
        more.write_text("source,target\n" + "".join(f"x{i},hub\n" for i in range(5)))
        for command in (
            ["predict", "-m", "jaccard"],
            ["describe"],
            ["embed", more],
            ["layout", "-m", "jaccard"],
        ):
            _, figures = self.open_report(*command, path)
            self.assertEqual(page.evaluate(MISPLACED_LABELS), [], command)
            self.assertEqual(page.locator("main script, main img, td b, svg b").count(), 0)
            shown = page.locator("main").text_content()
            drawn = "".join(
                text
                for svg in figures.glob("*.svg")
                for text in ElementTree.parse(svg).getroot().itertext()
            )
            for name in names:
                self.assertIn(name, shown, command)
                self.assertIn(name, drawn, command)
            for table in figures.glob("*.csv"):
                cells = [cell for row in csv.reader(table.read_text().splitlines()) for cell in row]
                self.assertEqual([cell for cell in cells if cell.startswith("=")], [])

    def test_markup_long_and_foreign_names(self):
        names = [
            "</script><script>alert(1)</script>",
            "<img src=x onerror=alert(1)>",
            "<!-- ]]> &amp </noscript>",
            "Wolfgang Maximilian Wolfeschlegelsteinhausenbergerdorff von Hohenzollern",
            "東京大学大学院総合文化研究科の山田太郎左衛門尉景元",
            "Александра Щербакова-Жуковская",
            "عبد الرحمن بن خلدون",
        ]
        path = self.folder / "names.csv"
        with path.open("w") as file:
            csv.writer(file).writerows([("source", "target"), *((name, "hub") for name in names)])
        self.check_names_stay_text(path, names)

    @needs_shared
    def test_text_stays_text(self):
        names = ["=1+1", "<b>bold</b>", 'say "hi"', "NA", "007", "7", "hub"]
        self.check_names_stay_text(SHARED / "data" / "awkward" / "text-stays-text.csv", names)


if __name__ == "__main__":
    unittest.main()
