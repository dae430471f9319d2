// What was read and set aside, and the start of the app.

import { noteList, section, viewHead } from "./controls.js";
import { button, html } from "./dom.js";
import { download, downloadMenu } from "./downloads.js";
import { ask } from "./server.js";
import { dataSources, readingSettings } from "./sources.js";
import { addressOf, state } from "./store.js";
import { dataTable } from "./tables.js";
import { awaited, changeData } from "./waiting.js";
import { counted, rowsOf, yearSpan } from "./words.js";

/** @type {Record<string, string>} */
const setAsideCauses = {
  duplicate: "The same paper twice",
  "no authors": "A record without authors",
  "not a person": "A group, not a person",
};

function unreadFiles() {
  return state.failure && state.waiting > 0
    ? html(
        "div",
        { id: "unread" },
        html(
          "p",
          { class: "failure" },
          state.failure,
          state.data && " Your earlier data is still open.",
        ),
        readingSettings(true),
      )
    : null;
}

export function welcomeView() {
  return [
    html(
      "header",
      { class: "view-head welcome" },
      html("h1", { tabindex: -1 }, "Who will work with whom?"),
      html(
        "p",
        { class: "lead" },
        "Give tiecast the papers of a university or a field. It finds the likely new collaborations, says why, and shows how far to trust it.",
      ),
    ),
    unreadFiles(),
    dataSources(),
  ];
}

/** @param {Data["years"]} years */
function papersByYear(years) {
  const counts = new Map(years);
  const last = years[years.length - 1][0];
  const first = Math.max(years[0][0], last - 59);
  const most = Math.max(...counts.values());
  const columns = Array.from({ length: last - first + 1 }, (_, i) => {
    const papers = counts.get(first + i) ?? 0;
    const column = html(
      "span",
      { title: `${first + i}: ${counted(papers, "paper")}` },
      papers === most && html("i", {}, most.toLocaleString("en")),
    );
    column.style.height = `${(100 * papers) / most}%`;
    return column;
  });
  return html(
    "figure",
    { class: "years" },
    html("div", { role: "img", "aria-label": `Papers in each year, at most ${most}` }, columns),
    html(
      "figcaption",
      {},
      html("span", {}, first),
      html("span", {}, "Papers in each year"),
      html("span", {}, last),
    ),
  );
}

/** @param {Data} data */
function fileList({ files }) {
  const size = (/** @type {number} */ bytes) =>
    bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
  return html(
    "ul",
    { class: "rows" },
    files.map(({ name, bytes, made }, index) =>
      html(
        "li",
        {},
        html(
          "div",
          {},
          html("span", { class: "name" }, name),
          html("span", { class: "place" }, size(bytes)),
        ),
        html(
          "span",
          { class: "actions" },
          made &&
            button("Download these papers", () => download({ stored: "papers", index }, name)),
          files.length > 1 &&
            html(
              "button",
              {
                type: "button",
                class: "button",
                "aria-label": `Remove ${name}`,
                onclick: () => changeData("Reading the other files", { remove: index }),
              },
              "Remove",
            ),
        ),
      ),
    ),
  );
}

function setAside() {
  const question = { stored: "merges" };
  return html(
    "section",
    {},
    html(
      "div",
      { class: "heading" },
      html("h2", {}, "What was set aside"),
      downloadMenu(question, "merged-and-set-aside"),
    ),
    awaited("Listing", async (watch) => {
      const rows = rowsOf((await ask(question, watch)).tables.merges)
        .filter(({ what }) => what in setAsideCauses)
        .map(({ what, item }) => ({ item, cause: setAsideCauses[what] }));
      return rows.length > 0
        ? dataTable(
            [
              { title: "Record or name", key: "item" },
              { title: "Why", key: "cause" },
            ],
            rows,
            5,
          )
        : html("p", { class: "hint" }, "No record was a duplicate or lacked its authors.");
    }),
  );
}

/** @type {View} */
export function dataView(data) {
  const { papers, people, links, years, saved } = data;
  const fact = (/** @type {string} */ figure, /** @type {string} */ words) =>
    html("div", {}, html("b", {}, figure), html("span", {}, words));
  const figures = years.length > 1 ? { "papers-by-year": "Papers by year" } : undefined;
  return [
    viewHead(
      "Your data",
      undefined,
      !saved && downloadMenu({ command: "describe" }, "description", { page: true, figures }),
    ),
    unreadFiles(),
    html(
      "div",
      { class: "facts" },
      papers > 0 && fact(papers.toLocaleString("en"), "papers"),
      fact(people.toLocaleString("en"), "people"),
      fact(links.toLocaleString("en"), "pairs who have worked together"),
      years.length > 0 && fact(yearSpan(years[0][0], years[years.length - 1][0]), "years"),
    ),
    years.length > 1 && papersByYear(years),
    html(
      "div",
      { class: "actions" },
      html(
        "a",
        { class: "button primary", href: addressOf("pairs") },
        "See the likely collaborations",
      ),
      papers > 0 &&
        !saved &&
        html("a", { class: "button", href: addressOf("names") }, "Check the names first"),
    ),
    section(
      "What was read",
      fileList(data),
      // The back-test has a view of its own, in plainer words.
      noteList(data.notes.filter((note) => !note.startsWith("Back-test"))),
      !saved && readingSettings(false),
    ),
    papers > 0 && !saved && setAside(),
    section(
      "Keep your work",
      html(
        "p",
        {},
        "The app keeps nothing once it stops. The saved model holds the papers and all that was learned from them, and opens at once.",
      ),
      html(
        "div",
        { class: "actions" },
        button("Download the saved model", () => download({ stored: "model" }, "model.tiecast")),
        data.decisions.length > 0 &&
          button("Download the thesaurus", () =>
            download({ stored: "thesaurus" }, "thesaurus.csv"),
          ),
      ),
    ),
    section("Open other data", dataSources()),
  ];
}
