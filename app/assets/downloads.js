// Every result can be taken away: as a workbook, a page, a figure, or the command that repeats it.

import { field, showDialog } from "./controls.js";
import { button, html } from "./dom.js";
import { ask, askForFile } from "./server.js";
import { state } from "./store.js";
import { inBackground } from "./waiting.js";

/**
 * @param {Question} question
 * @param {string} name
 */
export function download(question, name) {
  return inBackground(`Making ${name}`, async (watch) => {
    const href = URL.createObjectURL(await askForFile(question, watch));
    html("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  });
}

/**
 * @param {Question} question
 * @param {string} stem
 */
function askForTitle(question, stem) {
  const title = html("input", { type: "text", placeholder: "Leave empty for the usual title" });
  showDialog(
    "A page to share",
    "Download the page",
    () =>
      download(
        { ...question, arguments: { ...question.arguments, title: title.value }, download: "html" },
        `${stem}.html`,
      ),
    html(
      "p",
      {},
      "One file that opens in any browser, works offline and prints well. It names people, so share it as you would the data.",
    ),
    field("Title", title),
  );
}

/** @param {Question} question */
function showCommand(question) {
  return inBackground("Finding the command", async (watch) => {
    const { command } = await ask(question, watch);
    const thesaurus = state.data?.decisions.length
      ? ", with your decisions saved there as thesaurus.csv"
      : "";
    showDialog(
      "The command that repeats this",
      "Copy",
      () => navigator.clipboard.writeText(command),
      html("p", {}, `Run it in the folder that holds your files${thesaurus}.`),
      html("pre", {}, html("code", {}, command)),
    );
  });
}

/**
 * @param {Question} question
 * @param {string} stem The start of each file's name.
 * @param {object} offers
 * @param {boolean} [offers.table]
 * @param {boolean} [offers.page]
 * @param {Record<string, string>} [offers.figures] By name, with their words.
 * @param {Child} [offers.more]
 */
export function downloadMenu(
  question,
  stem,
  { table = true, page = false, figures = {}, more } = {},
) {
  const summary = html("summary", { class: "button" }, "Download");
  const figureRow = (/** @type {[string, string]} */ [figure, words]) =>
    html(
      "div",
      {},
      html("span", {}, words),
      ["png", "pdf", "svg"].map((format) =>
        html(
          "button",
          {
            type: "button",
            "aria-label": `${words} as ${format.toUpperCase()}`,
            onclick: () =>
              download({ ...question, figure, download: format }, `${figure}.${format}`),
          },
          format.toUpperCase(),
        ),
      ),
    );
  const items = html(
    "div",
    { class: "items" },
    table &&
      button(
        "Workbook for Excel",
        () => download({ ...question, download: "xlsx" }, `${stem}.xlsx`),
        "",
      ),
    page && button("Page to share…", () => askForTitle(question, stem), ""),
    Object.entries(figures).map(figureRow),
    more,
    question.command ? button("Command that repeats this…", () => showCommand(question), "") : null,
  );
  const menu = html("details", { class: "menu" }, summary, items);
  const close = () => {
    menu.open = false;
    summary.focus();
  };
  // Before the item acts, so that a dialog gives the focus back to the menu.
  items.addEventListener("click", close, true);
  menu.addEventListener("keydown", ({ key }) => key === "Escape" && close());
  menu.addEventListener("focusout", ({ relatedTarget }) => {
    if (relatedTarget instanceof Node && !menu.contains(relatedTarget)) menu.open = false;
  });
  return menu;
}

document.addEventListener("pointerdown", ({ target }) => {
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (target instanceof Node && !menu.contains(target)) menu.removeAttribute("open");
  }
});
