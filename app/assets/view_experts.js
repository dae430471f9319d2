// From a pasted text to experts, reviewers without conflicts, or a team.

import {
  field,
  fold,
  form,
  noteList,
  peoplePicker,
  section,
  select,
  submitButton,
  tabs,
  viewHead,
} from "./controls.js";
import { bar, html, nameLink } from "./dom.js";
import { downloadMenu } from "./downloads.js";
import { filterArguments, filterBar } from "./filters.js";
import { listLegend, party, reasonList } from "./pairs.js";
import { ask } from "./server.js";
import { addressOf, everyone, keepInAddress, personAddress, recall, remember } from "./store.js";
import { dataTable } from "./tables.js";
import { awaited, slot } from "./waiting.js";
import { itemsOf, rowsOf } from "./words.js";

const searches = {
  experts: { tab: "Experts", text: "A call, an abstract or a few words", action: "Find experts" },
  reviewers: {
    tab: "Reviewers",
    text: "The title and abstract to be reviewed",
    action: "Find reviewers",
  },
  team: {
    tab: "A team",
    text: "What the team is to do, such as the text of a call",
    action: "Propose teams",
  },
};

/**
 * @param {Row} row
 * @param {Child} measure
 * @param {Child[]} reasons
 */
function personItem({ author, institution, last_year: year }, measure, reasons) {
  const place = [institution, year && `last paper ${year}`].filter(Boolean).join(" · ");
  return html(
    "li",
    {},
    html("div", { class: "who" }, party(author, place, personAddress(author))),
    reasonList(reasons.filter(Boolean)),
    measure,
  );
}

/**
 * @param {string} label
 * @param {string | undefined} cell
 */
function fact(label, cell) {
  return cell ? [html("b", {}, `${label} `), cell] : null;
}

/** @param {Answer} answer */
function expertList({ tables, notes }) {
  const [experts, conflicts] = [rowsOf(tables.experts), rowsOf(tables.conflicts)];
  const item = (/** @type {Row} */ row) =>
    personItem(
      row,
      html(
        "div",
        { class: "chance" },
        html("b", {}, Math.round(100 * row.score)),
        bar(row.score, "existing"),
      ),
      [
        fact("Writes on", itemsOf(row.phrases).join(", ")),
        fact("Closest work", row.closest_papers),
      ],
    );
  return [
    noteList(notes),
    experts.length > 0 &&
      html(
        "div",
        { id: "experts" },
        listLegend("Fit to the text, where the best has 100"),
        html("ol", { class: "pairs" }, experts.map(item)),
      ),
    conflicts.length > 0 &&
      section(
        "Set aside for a conflict",
        dataTable(
          [
            {
              title: "Name",
              key: "author",
              show: ({ author }) => nameLink(author, personAddress(author)),
            },
            { title: "Why", key: "cause" },
            { title: "Would have ranked", key: "place", number: true },
          ],
          conflicts,
          10,
        ),
      ),
  ];
}

/** @param {Answer} answer */
function teamList({ tables, notes, summary }) {
  const [members, topics] = [rowsOf(tables.members), rowsOf(tables.topics)];
  const teams = [...new Set(members.map(({ team }) => team))].map((number) => {
    const open = topics
      .filter(({ team, covered_by: by }) => team === number && !by)
      .map(({ topic }) => topic);
    return html(
      "section",
      { class: "team" },
      html("h3", {}, `Team ${number}`),
      html(
        "ol",
        { class: "pairs" },
        members
          .filter(({ team }) => team === number)
          .map((row) =>
            personItem(row, null, [
              fact("Brings papers on", row.covers),
              fact("Has worked with", row.worked_with),
              fact("Chance of a first paper with", row.chances_with),
            ]),
          ),
      ),
      open.length > 0 &&
        html("p", { class: "hint" }, `Nobody in this team has a paper on: ${open.join(", ")}.`),
    );
  });
  // Each team has its own gaps beneath it.
  const others = notes.filter((note) => !summary.gaps.includes(note));
  const unknown = summary.unknown_words.slice(0, 10).join(", ");
  return [
    noteList(unknown ? [`No paper in the data has these words: ${unknown}.`] : []),
    teams,
    others.length > 0 && fold("Notes on these teams", noteList(others)),
  ];
}

/** @type {View} */
export function expertsView(data, params) {
  const asked = params.get("kind");
  const kind = asked === "reviewers" || asked === "team" ? asked : "experts";
  const head = [
    viewHead(
      "Who knows about this?",
      "Paste a text, and see whose papers are closest to it. The text stays on this computer.",
    ),
    tabs(
      "What to find",
      Object.entries(searches).map(([each, { tab }]) => [
        tab,
        addressOf("experts", { kind: each }),
        each === kind,
      ]),
    ),
  ];
  if (!["title", "abstract", "keywords"].some((name) => data.fields.includes(name))) {
    return [
      head,
      html(
        "p",
        { class: "empty" },
        "These files have no titles, abstracts or keywords to compare a text with.",
      ),
    ];
  }
  const text = html("textarea", { rows: 5, required: true }, recall("text") ?? "");
  text.addEventListener("input", () => remember("text", text.value));
  /** @type {string[]} */
  const names = recall(kind) ?? [];
  const filters = ["home", "home-country", "active-since", "min-papers"];
  /**
   * @param {string} name
   * @param {string} label
   * @param {number[]} numbers
   * @param {number} usual
   */
  const choice = (name, label, numbers, usual) => {
    const control = select(
      numbers.map((n) => [String(n), String(n)]),
      params.get(name) ?? String(usual),
    );
    return { name, control, node: field(label, control) };
  };
  const choices =
    kind !== "team"
      ? [choice("top", "How many", [10, 25, 50, 100], 10)]
      : [
          choice("size", "Members", [2, 3, 4, 5, 6, 8, 10], 4),
          ...(data.fields.includes("institutions")
            ? [choice("min-institutions", "Institutions, at least", [1, 2, 3, 4, 5], 1)]
            : []),
          ...(data.fields.includes("countries")
            ? [choice("min-countries", "Countries, at least", [1, 2, 3, 4, 5], 1)]
            : []),
        ];
  const results = slot();

  function search() {
    if (!text.value.trim()) return;
    for (const { name, control } of choices)
      params.set(name, control.value === "1" ? "" : control.value);
    params.set("asked", "yes");
    keepInAddress(params);
    const question = {
      command: kind === "team" ? "team" : "experts",
      arguments: {
        text: text.value,
        ...filterArguments(params, [...filters, ...choices.map(({ name }) => name)]),
        ...(names.length > 0 && { [kind === "team" ? "with" : "conflicts-with"]: [...names] }),
      },
    };
    const unchecked = kind === "reviewers" && names.length === 0;
    results.show("Reading the text", async (watch) =>
      html(
        "section",
        {},
        html(
          "div",
          { class: "heading" },
          html("h2", {}, kind === "team" ? "Proposed teams" : "The closest people"),
          downloadMenu(question, kind),
        ),
        unchecked &&
          html(
            "p",
            { class: "failure" },
            "Nobody was checked for conflicts. Name the authors or applicants above.",
          ),
        (kind === "team" ? teamList : expertList)(await ask(question, watch)),
      ),
    );
  }
  if (params.has("asked")) search();
  const picker =
    kind !== "experts" &&
    awaited("Listing everyone", async (watch) =>
      peoplePicker(
        kind === "team" ? "Must be in the team" : "Its authors or applicants",
        (await everyone(data, "author", watch)).rows,
        names,
        () => remember(kind, names),
      ),
    );
  return [
    head,
    form(
      search,
      "stack",
      field(searches[kind].text, text),
      html(
        "div",
        { class: "row" },
        picker,
        choices.map(({ node }) => node),
      ),
      filterBar(data, params, filters, () => params.has("asked") && search()),
      html("div", {}, submitButton(searches[kind].action)),
    ),
    results.node,
  ];
}
