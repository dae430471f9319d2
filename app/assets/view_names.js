// The doubtful people and institutions. The user's marks wait in this tab until they are applied.

import { field, fileButton, section, tabs, viewHead } from "./controls.js";
import { button, fill, html, unfolding } from "./dom.js";
import { download, downloadMenu } from "./downloads.js";
import { finder, matching } from "./finder.js";
import { ask } from "./server.js";
import { addressOf, everyone, homes, recall, remember } from "./store.js";
import { awaited, changeData } from "./waiting.js";
import { capitalized, counted, percent, rowsOf } from "./words.js";

/** @param {Row} row */
function keyOf(row) {
  return JSON.stringify([row.label, row["replace by"]]);
}

/**
 * The decisions as they will be, once the marks are applied.
 * @param {Data} data
 */
function markSheet(data) {
  const applied = new Map(data.decisions.map((row) => [keyOf(row), row]));
  /** @type {Map<string, Decision>} */
  const marks = new Map(recall("marks") ?? []);
  const status = html("b", { role: "status" });
  const node = html(
    "div",
    { class: "pending" },
    status,
    html(
      "span",
      { class: "actions" },
      button(
        "Apply and forecast again",
        async () => {
          const decisions = [...new Map([...applied, ...marks]).values()].filter(
            ({ same }) => same,
          );
          await changeData("Reading again with your decisions", { decisions });
        },
        "button primary",
      ),
      button("Discard", () => {
        remember("marks", []);
        dispatchEvent(new CustomEvent("datachange", { detail: true }));
      }),
    ),
  );
  function update() {
    for (const [key, { same }] of marks) {
      if (same === (applied.get(key)?.same ?? "")) marks.delete(key);
    }
    remember("marks", [...marks]);
    node.hidden = marks.size === 0;
    status.textContent = `${counted(marks.size, "decision")} not applied yet`;
  }
  update();
  return {
    node,
    rows: () => [...new Map([...applied, ...marks]).values()],
    get: (/** @type {Row} */ row) => (marks.get(keyOf(row)) ?? applied.get(keyOf(row)))?.same ?? "",
    set(/** @type {Row} */ row, /** @type {string} */ same) {
      marks.set(keyOf(row), { label: row.label, "replace by": row["replace by"], same });
      update();
    },
  };
}

/** @typedef {ReturnType<typeof markSheet>} MarkSheet */

/**
 * @param {Row} row
 * @param {MarkSheet} sheet
 */
function doubtItem(row, sheet) {
  const side = (/** @type {string} */ name, /** @type {string} */ about) =>
    html(
      "div",
      { class: "party" },
      html("span", { class: "name", dir: "auto" }, name || "(left out)"),
      html("span", { class: "place" }, about),
    );
  const choices = [
    [row.same === "replace" ? "replace" : "yes", "Same"],
    ["no", "Different"],
  ].map(([value, words]) => {
    // A second press takes the mark back.
    const choice = button(words, () => {
      sheet.set(row, sheet.get(row) === value ? "" : value);
      update();
    });
    return { choice, value };
  });
  const update = () =>
    choices.forEach(({ choice, value }) =>
      choice.setAttribute("aria-pressed", String(sheet.get(row) === value)),
    );
  update();
  const facts = [
    row.now && (row.now === "joined" ? "Now counted as one" : "Now counted as two"),
    row.chance !== undefined && `${percent(row.chance)} likely to be one`,
    row.evidence && `Evidence: ${row.evidence}`,
  ];
  return html(
    "li",
    {},
    html(
      "div",
      { class: "who" },
      side(row.label, row["about label"]),
      side(row["replace by"], row["about replacement"]),
    ),
    html(
      "div",
      { class: "verdict", role: "group", "aria-label": `${row.label} and ${row["replace by"]}` },
      choices.map(({ choice }) => choice),
    ),
    facts.some(Boolean) && html("p", { class: "hint" }, facts.filter(Boolean).join(" · ")),
  );
}

/**
 * @param {Row[]} rows
 * @param {MarkSheet} sheet
 * @param {number} first
 */
function doubtList(rows, sheet, first) {
  const shown = html("div");
  const show = (/** @type {Row[]} */ some) => {
    const list = html("ol", { class: "pairs doubts" });
    fill(
      shown,
      list,
      unfolding(list, some, (row) => doubtItem(row, sheet), first),
    );
  };
  show(rows);
  if (rows.length <= first) return shown;
  const searchable = rows.map((row, i) => ({
    row,
    name: `${row.label} ${row["replace by"]}`,
    weight: -i,
  }));
  const input = html("input", { type: "search" });
  input.addEventListener("input", () =>
    show(matching(searchable, input.value).map(({ row }) => row)),
  );
  return [
    html(
      "div",
      { class: "narrow" },
      field(`Search these ${rows.length.toLocaleString("en")} pairs`, input),
    ),
    shown,
  ];
}

/**
 * @param {Findable[]} all
 * @param {(row: Row) => void} join
 */
function joinAnyTwo(all, join) {
  let first = "";
  const status = html(
    "p",
    { class: "hint", role: "status" },
    "Choose the name that should go, and then the one that should stay.",
  );
  return [
    finder("Choose a name", all, (name) => {
      if (first && first !== name) join({ label: first, "replace by": name });
      status.textContent =
        first && first !== name
          ? `“${first}” and “${name}” are marked as the same.`
          : `Now choose the name that “${name}” should become.`;
      first = first && first !== name ? "" : name;
    }),
    status,
  ];
}

/** @type {View} */
export function namesView(data, params) {
  const places = params.get("kind") === "institutions";
  const question = { command: places ? "institutions" : "authors", arguments: { doubts: "yes" } };
  const usable = data.papers > 0 && !data.saved;
  const head = viewHead(
    "Who is who",
    "Exports spell one name in many ways, and give two people the same name. These are the close calls. Judge those you can, and leave the rest.",
    usable && downloadMenu(question, "close-calls"),
  );
  if (!usable) {
    return [
      head,
      html(
        "p",
        { class: "empty" },
        data.saved
          ? "A saved model has settled who is who. Open the exports themselves to change it."
          : "The names in a network file are taken as they are.",
      ),
    ];
  }
  const sheet = markSheet(data);
  const decided = html("div");
  const showDecided = () =>
    fill(
      decided,
      sheet.rows().length > 0
        ? doubtList(sheet.rows(), sheet, 20)
        : html("p", { class: "hint" }, "You have applied none yet."),
    );
  showDecided();
  const content = async (/** @type {Watch} */ watch) => {
    const doubts = rowsOf((await ask(question, watch)).tables.doubts);
    const listed = new Set([...doubts, ...sheet.rows()].map(keyOf));
    const open = doubts.filter(
      (row) => !data.decisions.some((other) => keyOf(other) === keyOf(row)),
    );
    const joined = rowsOf((await ask({ stored: "merges" }, watch)).tables.merges)
      .filter(({ what }) => what === (places ? "institution" : "evidence"))
      .map(({ item, becomes }) => ({ label: item, "replace by": becomes }))
      .filter((row) => !listed.has(keyOf(row)));
    const all = places
      ? (await homes())("institution").map(({ name, people }) => ({ name, weight: people }))
      : (await everyone(data, "author", watch)).rows;
    return [
      html(
        "div",
        { id: "doubts" },
        open.length > 0
          ? doubtList(open, sheet, 10)
          : html("p", { class: "empty" }, "There are no close calls."),
      ),
      joined.length > 0 &&
        section(
          "Spellings that were joined",
          html("p", {}, "tiecast was fairly sure of these. Part any that are wrong."),
          doubtList(joined, sheet, 5),
        ),
      all.length > 1 &&
        section(
          "Join any two",
          joinAnyTwo(all, (row) => {
            sheet.set(row, "yes");
            showDecided();
          }),
        ),
    ];
  };
  return [
    head,
    tabs(
      "Kind of name",
      ["people", "institutions"].map((kind) => [
        capitalized(kind),
        addressOf("names", { kind }),
        places === (kind === "institutions"),
      ]),
    ),
    awaited("Finding the close calls", content),
    section(
      "Your decisions",
      html(
        "p",
        {},
        "The app forgets them when it stops. Download them as a thesaurus, and load that next time.",
      ),
      decided,
      html(
        "div",
        { class: "actions" },
        data.decisions.length > 0 &&
          button("Download the thesaurus", () =>
            download({ stored: "thesaurus" }, "thesaurus.csv"),
          ),
        fileButton("Load a thesaurus…", (files) =>
          changeData("Reading again with the thesaurus", { source: "thesaurus" }, files),
        ),
      ),
    ),
    sheet.node,
  ];
}
