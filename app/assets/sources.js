// The ways to get data in: files, the example, and OpenAlex.

import { checkbox, field, fileButton, fold, form, noteList, submitButton } from "./controls.js";
import { button, html } from "./dom.js";
import { ask } from "./server.js";
import { state } from "./store.js";
import { changeData, slot } from "./waiting.js";
import { counted } from "./words.js";

/**
 * @param {File[]} files
 * @param {boolean} add
 */
export function readFiles(files, add) {
  return changeData(
    `Reading ${files.length === 1 ? files[0].name : counted(files.length, "file")}`,
    { source: "uploads", add },
    files,
  );
}

/** Whether files that are dropped on the page join the open data. */
export function addsFiles() {
  const box = document.getElementById("add-files");
  return box instanceof HTMLInputElement && box.checked;
}

function dropZone() {
  const own = state.data && !state.data.saved && state.data.files[0].name !== "example.csv";
  return html(
    "div",
    { class: "drop" },
    html("h3", {}, "Drop your exports here"),
    html(
      "p",
      { class: "hint" },
      "Scopus, Web of Science, OpenAlex, PubMed, Dimensions, RIS, BibTeX, your own spreadsheet, a network file or a saved model. ",
      `Up to ${(state.upload_limit / 1e6).toLocaleString("en")} MB, and they stay on this computer.`,
    ),
    html(
      "div",
      { class: "actions" },
      fileButton("Choose files…", (files) => readFiles(files, addsFiles()), {
        multiple: true,
        class: "button primary",
      }),
      button("Try an invented example", () =>
        changeData("Inventing an example", { source: "example" }),
      ),
    ),
    own && checkbox("Add them to the files that are open", { id: "add-files", checked: true }).node,
  );
}

function openAlex() {
  const name = html("input", { type: "search", required: true, placeholder: "University of Oslo" });
  const since = html("input", {
    type: "number",
    min: 1900,
    max: 2999,
    value: new Date().getFullYear() - 10,
  });
  const partners = checkbox(
    "Also fetch the other papers of its outside co-authors. It takes longer, and forecasts them better.",
    {},
  );
  const found = slot();
  const offer = (/** @type {Row} */ { institution, country, works, id }) =>
    html(
      "li",
      {},
      html(
        "div",
        {},
        html("span", { class: "name" }, institution),
        html(
          "span",
          { class: "place" },
          [country, `${counted(works, "work")} in all years`].filter(Boolean).join(" · "),
        ),
      ),
      html(
        "button",
        {
          type: "button",
          class: "button",
          "aria-label": `Fetch ${institution}`,
          onclick: () =>
            changeData(`Fetching ${institution}`, {
              source: "fetch",
              fetch: {
                institution: id,
                since: since.value,
                ...(partners.input.checked && { partners: "yes" }),
              },
            }),
        },
        "Fetch",
      ),
    );
  const search = () =>
    found.show("Searching OpenAlex", async (watch) => {
      const { summary, notes } = await ask(
        { command: "fetch", arguments: { "find-institution": name.value } },
        watch,
      );
      return [
        noteList(notes),
        summary.institutions.length > 0 && [
          partners.node,
          html("ul", { class: "rows" }, summary.institutions.map(offer)),
        ],
      ];
    });
  return html(
    "div",
    { class: "fetch" },
    html("h3", {}, "No export? Fetch from OpenAlex"),
    html(
      "p",
      { class: "hint" },
      "OpenAlex is a free index of research. Only this step uses the internet, and it sends nothing but your search.",
    ),
    form(
      search,
      "row",
      field("Institution", name),
      field("From the year", since),
      html("button", { type: "submit", class: "button" }, "Search"),
    ),
    found.node,
  );
}

export function dataSources() {
  return html("div", { class: "sources" }, dropZone(), openAlex());
}

/**
 * With `retry`, they are for files that could not be read.
 * @param {boolean} retry
 */
export function readingSettings(retry) {
  const controls = state.settings.map(({ name, help, flag, usual, value }) => {
    const label = name.charAt(0).toUpperCase() + name.slice(1).replace(/-/g, " ");
    const input = flag
      ? html("input", { type: "checkbox", checked: Boolean(value) })
      : html("input", { type: "text", value, placeholder: usual });
    const node = flag
      ? html("label", { class: "check" }, input, `${label}: ${help.toLowerCase()}`)
      : field(
          label,
          input,
          html(
            "span",
            { class: "hint" },
            help.length > 90 ? help.slice(0, help.indexOf(",")) : help,
          ),
        );
    return { name, flag, node, read: () => (flag ? (input.checked && "yes") || "" : input.value) };
  });
  const apply = () =>
    changeData("Reading again", {
      ...(retry && { source: "uploads", add: addsFiles() }),
      settings: Object.fromEntries(
        controls.map(({ name, read }) => [name, read()]).filter(([, value]) => value),
      ),
    });
  return fold(
    retry ? "Try those files with other settings" : "Read other years or columns",
    form(
      apply,
      "stack",
      html(
        "div",
        { class: "grid" },
        controls.filter(({ flag }) => !flag).map(({ node }) => node),
      ),
      html(
        "div",
        {},
        controls.filter(({ flag }) => flag).map(({ node }) => node),
      ),
      html("div", {}, submitButton("Read again")),
    ),
  );
}
