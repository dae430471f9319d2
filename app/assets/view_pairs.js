// The best new collaborations, and the fading ones.

import { fold, noteList, tabs, viewHead } from "./controls.js";
import { button, fill, html } from "./dom.js";
import { downloadMenu } from "./downloads.js";
import { filterArguments, filterBar } from "./filters.js";
import { pairList } from "./pairs.js";
import { ask } from "./server.js";
import { addressOf, keepInAddress, personAddress } from "./store.js";
import { slot } from "./waiting.js";
import { nounsOf, rowsOf } from "./words.js";

const peopleFilters = [
  "home",
  "home-department",
  "home-country",
  "active-since",
  "min-papers",
  "exclude-same",
  "at-most",
];
const longestList = 10000;

/** @type {View} */
export function pairsView(data, params) {
  const unit = params.get("unit") ?? "author";
  const fading = params.get("kind") === "fading";
  const filters = unit === "author" ? peopleFilters : ["active-since", "min-papers", "at-most"];
  const { many } = nounsOf(unit);
  const tools = html("div");
  const list = slot();

  function show() {
    const top = Number(params.get("top") ?? 100);
    const question = {
      command: "predict",
      unit,
      arguments: {
        top: String(top),
        ...(fading && { fading: "yes" }),
        ...filterArguments(params, filters),
      },
    };
    fill(
      tools,
      downloadMenu(question, fading ? "fading-collaborations" : "new-collaborations", {
        page: true,
      }),
    );
    list.show("Ranking the pairs", async (watch) => {
      const { tables, notes } = await ask(question, watch);
      const rows = rowsOf(tables.predictions);
      const about = {
        kind: fading ? "fading" : "new",
        horizon: data.horizon,
        address: (/** @type {string} */ name) => personAddress(name, unit),
      };
      const longer = () => {
        params.set("top", String(10 * top));
        keepInAddress(params);
        show();
      };
      return [
        pairList(rows, about),
        rows.length === top &&
          top < longestList &&
          html(
            "p",
            { class: "hint" },
            `This list, and its workbook, hold the first ${top.toLocaleString("en")} pairs. `,
            button(`Rank ${(10 * top).toLocaleString("en")}`, longer, "link"),
          ),
        notes.length > 0 && fold("Notes on this list", noteList(notes)),
      ];
    });
  }
  show();
  const variant = (/** @type {string} */ kind) =>
    addressOf("pairs", { ...Object.fromEntries(params), kind });
  const kinds = html("div");
  const showKinds = () =>
    fill(
      kinds,
      data.years.length > 0 &&
        tabs("Kind of collaboration", [
          ["New", variant(""), !fading],
          ["Fading", variant("fading"), fading],
        ]),
    );
  showKinds();
  return [
    fading
      ? viewHead(
          "Collaborations that may fade",
          `These ${many} have written together often and lately, and are the least likely to do so again.`,
          tools,
        )
      : viewHead(
          unit === "author" ? "Who may work with whom" : `Which ${many} may work together`,
          `These ${many} have no joint paper in your data, and are the likeliest to write one.`,
          tools,
        ),
    kinds,
    filterBar(data, params, filters, () => {
      showKinds();
      show();
    }),
    list.node,
  ];
}
