"""The app in headless Chromium, as someone without a terminal uses it."""

import csv
import functools
import json
import threading
import zipfile

from chromium import SHARED, ChromiumTest, needs_shared, tiecast
from playwright.sync_api import expect
from running_app import App

EXPORT = SHARED / "data" / "addresses" / "oxford.txt.gz"
HOME = "University of Oxford"
TEXT = "Stable isotopes of cereal crops and early farming"
VIEWS = ["Data", "Names", "Collaborations", "People", "Partners", "Experts", "Map", "Track record"]
OPENED = """([within, name]) =>
  document.querySelector(`nav[aria-label="${within}"] [aria-current]`)?.textContent === name &&
  !document.querySelector("[aria-busy], .waiting")"""


@functools.cache
def answer_of(folder, decisions, *words):
    """Both ways through the nine steps ask the same, so each command runs once."""
    (thesaurus := folder / "decisions.csv").write_text(decisions)
    return json.loads(tiecast(*words, "--thesaurus", thesaurus, "--json"))


class Pointer:
    def __init__(self, page):
        self.page = page

    def press(self, control):
        control.click()

    def write(self, control, text):
        control.click()
        control.fill(text)
        control.blur() if control.get_attribute("list") else None

    def pick(self, control, label):
        control.select_option(label=label)

    def find(self, control, name):
        self.write(control, name)
        self.page.get_by_role("listbox").get_by_role("option").first.click()

    def zoom_and_move(self, canvas):
        canvas.hover()
        self.page.mouse.wheel(0, -300)
        self.page.mouse.down()
        self.page.mouse.move(300, 500, steps=3)
        self.page.mouse.up()


class Keyboard:
    """Reaches each control by the Tab key alone."""

    PLACE = """(control) => control === document.activeElement ? "" :
      control.compareDocumentPosition(document.activeElement) & Node.DOCUMENT_POSITION_FOLLOWING
        ? "Shift+Tab" : "Tab" """

    def __init__(self, page):
        self.keys = page.keyboard

    def reach(self, control):
        expect(control).to_be_visible()
        handle = control.element_handle()
        for _ in range(150):
            if not (key := handle.evaluate(self.PLACE)):
                return
            self.keys.press(key)
        raise AssertionError(f"Tab does not reach {control}")

    def press(self, control):
        self.reach(control)
        self.keys.press("Enter")

    def write(self, control, text):
        self.reach(control)
        self.keys.press("Control+a")
        self.keys.insert_text(text)
        self.keys.press("Tab") if control.get_attribute("list") else None

    def pick(self, control, label):
        self.reach(control)
        for _ in range(control.locator("option").all_text_contents().index(label)):
            self.keys.press("ArrowDown")

    def find(self, control, name):
        self.write(control, name)
        self.keys.press("Enter")

    def zoom_and_move(self, canvas):
        self.reach(canvas)
        for key in ("+", "+", "ArrowLeft"):
            self.keys.press(key)


class AppInChromium(ChromiumTest):
    def start(self, *arguments, hand=Pointer):
        self.app = self.enterContext(App(*arguments))
        self.open_page(lambda request: request.url.startswith((self.app.address, "blob:")))
        self.page.goto(self.app.address)
        self.hand, self.main = hand(self.page), self.page.get_by_role("main")

    def go(self, name, within="Views"):
        link = self.page.get_by_role("navigation", name=within).get_by_role("link", name=name)
        self.hand.press(link)
        # `expect` would look again only after up to a second.
        self.page.wait_for_function(OPENED, arg=[within, name], polling=20)

    def button(self, name):
        return self.page.get_by_role("button", name=name).first

    def choose_file(self, path):
        with self.page.expect_file_chooser() as chooser:
            self.hand.press(self.button("Choose files"))
        chooser.value.set_files(path)

    def open_menu(self):
        self.hand.press(self.main.locator(".menu summary").first)

    def download(self, name):
        with self.page.expect_download() as download:
            self.hand.press(self.button(name))
        download.value.save_as(path := self.folder / download.value.suggested_filename)
        return path

    def command(self, name, table, *options):
        return answer_of(self.folder, self.decisions, name, EXPORT, *options)[table]

    def read_an_export(self):
        self.choose_file(EXPORT)
        expect(self.main.locator(".facts")).to_contain_text("433papers1,257people")
        expect(self.main).to_contain_text("Took oxford.txt.gz as Web of Science's plain text.")
        expect(self.main.get_by_role("heading", name="What was set aside")).to_be_visible()

    def judge_names(self):
        judged = []
        for kind, verdict in (("People", "Different"), ("Institutions", "Same")):
            self.go("Names")
            self.go(kind, "Kind of name")
            doubt = self.page.locator("#doubts .pairs > li").first
            # Reading the texts waits for nothing, and the list comes after its tab.
            expect(doubt.locator(".name")).to_have_count(2)
            if judged:
                expect(doubt.locator(".name")).not_to_have_text(judged[0])
            judged.append(doubt.locator(".name").all_text_contents())
            self.hand.press(doubt.get_by_role("button", name=verdict))
        self.page.reload()
        expect(self.main).to_contain_text("2 decisions not applied yet")
        self.hand.press(self.button("Apply and forecast again"))
        self.decisions = self.download("Download the thesaurus").read_text()
        rows = list(csv.reader(self.decisions.splitlines()))
        self.assertEqual(rows[1:], [[*judged[0], "no"], [*judged[1], "yes"]])
        self.assertIn(judged[0][0], [row["author"] for row in self.command("authors", "authors")])
        places = [row["institution"] for row in self.command("institutions", "institutions")]
        self.assertNotIn(judged[1][0], places)

    def see_the_pairs(self):
        def check(*options):
            rows = self.command("predict", "predictions", *options)
            self.check_pairs(self.main, rows, ("source", "target"))

        self.go("Collaborations")
        check()
        self.go("Fading", "Kind of collaboration")
        check("--fading")
        self.go("New", "Kind of collaboration")
        filters = ["--active-since", 2023, "--at-most", 1]
        for label, option, value in (
            ("Home institution", "--home", HOME),
            ("Department", "--home-department", f"Sch Archaeol, {HOME}"),
            ("Country", "--home-country", "United Kingdom"),
        ):
            self.hand.write(self.page.get_by_label(label, exact=True), value)
            filters += [option, value]
        self.hand.pick(self.page.get_by_label("Still active"), "A paper since 2023")
        self.hand.pick(self.page.get_by_label("Each name appears"), "At most 1 time")
        check(*filters)
        self.page.reload()
        check(*filters)

    def open_a_person(self):
        who = self.command("authors", "authors")[0]
        self.hand.find(self.page.get_by_label("Find a person"), who["author"].lower())
        expect(self.main.get_by_role("heading", level=1)).to_have_text(who["author"])
        expect(self.main.locator(".tags li")).to_have_text(who["topics"].split("; "))
        rows = self.command("predict", "predictions", "--author", who["author"])
        self.check_pairs(self.page.locator("#suggestions"), rows, ("target",))
        expect(self.page.locator("#neighborhood")).to_contain_text(rows[0]["target"])
        papers = self.command("profile", "papers", "--author", who["author"])
        expect(self.main).to_contain_text(papers[0]["title"])
        return who["author"]

    def see_partners(self):
        self.go("Partners")
        for tab, unit, name in (
            ("Institutions", "institution", "University of Cambridge"),
            ("Countries", "country", "Spain"),
        ):
            self.go(tab, "Kind of partner")
            self.hand.find(self.page.get_by_label("Choose a"), name)
            question = ("--unit", unit, "--author", name)
            rows = self.command("predict", "predictions", *question)
            self.check_pairs(self.page.locator("#suggestions"), rows, ("target",))
            partners = [row["author"] for row in self.command("profile", "coauthors", *question)]
            expect(self.main.locator("td .name")).to_have_text(partners[:10])

    def ask_about_a_text(self, person):
        self.go("Experts")
        self.hand.write(self.main.get_by_role("textbox"), TEXT)
        for tab, action, question in (
            ("Experts", "Find experts", ("experts", "experts")),
            ("Reviewers", "Find reviewers", ("experts", "experts", "--conflicts-with", person)),
            ("A team", "Propose teams", ("team", "members", "--with", person)),
        ):
            self.go(tab, "What to find")
            if person in question:
                self.hand.find(self.main.locator(".finder input"), person)
            self.hand.press(self.button(action))
            names = [row["author"] for row in self.command(*question, "--text", TEXT)]
            expect(self.main.locator(".pairs .name")).to_have_text(names)
            self.assertEqual(person in names, tab != "Reviewers")

    def explore_the_map(self, person):
        self.go("Map")
        largest = self.command("layout", "communities")[0]["name"].replace("; ", " · ")
        expect(self.main.locator(".communities button").first).to_contain_text(largest)
        canvas = self.main.locator("canvas")
        expect(canvas).to_have_attribute("data-zoom", "1.00")
        whole = canvas.evaluate("(canvas) => canvas.toDataURL()")
        self.hand.zoom_and_move(canvas)
        expect(canvas).not_to_have_attribute("data-zoom", "1.00")
        self.assertNotEqual(canvas.evaluate("(canvas) => canvas.toDataURL()"), whole)
        self.hand.find(self.page.get_by_label("Find on the map"), person)
        expect(self.main.locator(".card .name")).to_have_text(person)
        for kind, start in (("PNG", b"\x89PNG"), ("PDF", b"%PDF")):
            self.open_menu()
            self.assertTrue(self.download(f"Figure as {kind}").read_bytes().startswith(start))

    def see_the_record(self):
        self.go("Track record")
        expect(self.main).to_contain_text("only the papers up to 2019")
        [result] = self.command("evaluate", "results", "-m", "auto", "--split-year", 2019)
        expect(self.main.locator(".facts b").first).to_have_text(f"{result['recall@10']:.0%}")

    def take_things_away(self):
        self.go("Collaborations")
        best = self.command("predict", "predictions")
        self.open_menu()
        with zipfile.ZipFile(self.download("Workbook for Excel")) as workbook:
            parts = b"".join(map(workbook.read, workbook.namelist()))
        self.assertIn(best[0]["target"].encode(), parts)
        self.open_menu()
        self.hand.press(self.button("Page to share"))
        self.hand.write(self.page.get_by_label("Title"), "For the dean")
        self.assertIn("<h1>For the dean</h1>", self.download("Download the page").read_text())
        self.open_menu()
        self.hand.press(self.button("Command that repeats this"))
        line = "tiecast predict oxford.txt.gz --top 100 --thesaurus thesaurus.csv"
        expect(self.page.get_by_role("dialog").locator("code")).to_have_text(line)
        self.hand.press(self.button("Close"))
        self.go("Data")
        model = self.download("Download the saved model")
        self.assertEqual(
            json.loads(tiecast("predict", "--model", model, "--json"))["predictions"], best
        )

    def all_nine_steps(self, hand):
        self.start(hand=hand)
        self.read_an_export()
        self.judge_names()
        self.see_the_pairs()
        person = self.open_a_person()
        self.see_partners()
        self.ask_about_a_text(person)
        self.explore_the_map(person)
        self.see_the_record()
        self.take_things_away()

    @needs_shared
    def test_all_nine_steps_by_pointer(self):
        self.all_nine_steps(Pointer)

    @needs_shared
    def test_all_nine_steps_by_keyboard(self):
        self.all_nine_steps(Keyboard)

    def test_the_example_fits_a_phone_and_the_app_quits(self):
        self.start()
        self.page.set_viewport_size({"width": 360, "height": 700})
        self.hand.press(self.button("Try an invented example"))
        for view in VIEWS:
            self.go(view)
            expect(self.main.locator(".failure")).to_have_count(0)
            self.assertLessEqual(self.page.evaluate("document.documentElement.scrollWidth"), 360)
        self.hand.press(self.button("Quit"))
        self.hand.press(self.page.get_by_role("dialog").get_by_role("button", name="Quit"))
        expect(self.main).to_contain_text("tiecast has stopped")
        self.assertEqual(self.app.process.wait(30), 0)

    def test_a_fetch_survives_a_reload(self):
        self.start()
        self.hand.write(self.page.get_by_label("Institution"), "Sudville")
        self.hand.write(self.page.get_by_label("From the year"), "2015")
        self.hand.press(self.button("Search"))
        expect(self.button("Fetch Université de Sudville")).to_be_visible()
        release = threading.Event()
        self.app.openalex.intercept = lambda _, reply: release.wait(30) and reply
        self.hand.press(self.button("Fetch Université de Sudville"))
        expect(self.button("Cancel")).to_be_visible()
        self.page.reload()
        expect(self.button("Cancel")).to_be_visible()
        release.set()
        expect(self.main.locator(".facts")).to_contain_text("2015–2024")

    def drop(self, name, text):
        script = """([name, text]) => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([text], name));
          dispatchEvent(new DragEvent("drop", { dataTransfer }));
        }"""
        expect(self.main.get_by_role("heading", level=1)).to_be_visible()
        self.page.evaluate(script, [name, text])

    def test_a_bad_file_is_explained_and_the_data_stays(self):
        self.start()
        self.drop("good.csv", "year,authors\n2020,Ana Adler; Bo Brandt\n2021,Bo Brandt; Cy Chen\n")
        expect(self.main.locator(".facts")).to_contain_text("3people")
        self.drop("bad.csv", "")
        expect(self.page.locator("#unread")).to_contain_text("bad.csv")
        expect(self.main.locator(".facts")).to_contain_text("3people")
        self.assertIn("422", self.faults.pop())

    def check_nothing_runs(self, names):
        for view in VIEWS[:-1]:
            self.go(view)
            expect(self.page.locator("body script, main img, td b, .name *")).to_have_count(0)
        for name in names:
            self.hand.find(self.page.get_by_label("Find a person"), name)
            expect(self.main.get_by_role("heading", level=1)).to_have_text(name)
            expect(self.page.locator("#neighborhood")).to_be_visible()
            expect(self.page.locator("main script, main img, td b, svg b")).to_have_count(0)

    @needs_shared
    def test_text_stays_text(self):
        self.start()
        self.choose_file(SHARED / "data" / "awkward" / "text-stays-text.csv")
        self.check_nothing_runs(["=1+1", "<b>bold</b>", 'say "hi"', "NA", "007", "7"])

    def test_titles_places_and_file_names_stay_text(self):
        markup = "<img src=x onerror=alert(1)>"
        rows = [
            f"20{10 + i},{markup} {i},Ana Adler; Bo B{'r' * i},{markup}; {markup}"
            for i in range(1, 9)
        ]
        self.start()
        self.drop(f"{markup}.csv", "\n".join(["year,title,authors,keywords", *rows]))
        expect(self.main).to_contain_text(f"{markup}.csv")
        self.check_nothing_runs(["Ana Adler"])
        expect(self.main).to_contain_text(f"{markup} 8")
