// A list of pairs: who they are, why they are listed, and their chance beside that of a usual pair.

import { bar, html, nameLink, unfolding } from "./dom.js";
import { capitalized, counted, itemsOf, percent } from "./words.js";

/**
 * @param {string} name
 * @param {string | undefined} institution
 * @param {string | undefined} address
 */
export function party(name, institution, address) {
  return html(
    "div",
    { class: "party" },
    nameLink(name, address),
    institution ? html("span", { class: "place", dir: "auto" }, institution) : null,
  );
}

/** @param {Child[]} reasons */
export function reasonList(reasons) {
  return html(
    "ul",
    { class: "why" },
    reasons.map((reason) => html("li", {}, reason)),
  );
}

/** @param {string} measure */
export function listLegend(measure) {
  return html(
    "div",
    { class: "legend columns" },
    ["Who", "Why", measure].map((title) => html("span", {}, title)),
  );
}

/** @param {Row} row */
function reasonsOf(row) {
  // A reason that starts with a name keeps the name's own case.
  const worded = itemsOf(row.reasons).map((reason) =>
    reason.startsWith(row.source) || reason.startsWith(row.target) ? reason : capitalized(reason),
  );
  if (worded.length === 0 && row.common_coauthors)
    worded.push(`Both worked with ${row.common_coauthors}`);
  return row.remark ? [...worded, capitalized(row.remark)] : worded;
}

/**
 * As in the list of someone who has only written alone.
 * @param {Row} row
 */
function lacksChance(row) {
  return row.chance === null && row.score > 0;
}

/**
 * @param {Row} row
 * @param {number} longest
 * @param {string} usual What the base rate is that of.
 */
function chanceOf(row, longest, usual) {
  if (lacksChance(row)) return html("div", { class: "chance" }, html("small", {}, "Not known"));
  if (!("chance" in row)) {
    return html(
      "div",
      { class: "chance" },
      html("b", {}, String(Number(row.score.toPrecision(3)))),
      bar(row.score / longest),
    );
  }
  return html(
    "div",
    { class: "chance" },
    html("b", {}, percent(row.chance ?? 0)),
    bar(row.chance / longest),
    row.base_rate
      ? [
          bar(row.base_rate / longest, "plain"),
          html("small", {}, `${usual}: ${percent(row.base_rate)}`),
        ]
      : null,
  );
}

/**
 * @param {Row[]} rows The rows of `predict`.
 * @param {PairContext} about
 */
export function pairList(rows, about, first = 20) {
  if (rows.length === 0) {
    return html("p", { class: "empty" }, "Nothing in the data points to a pair of this kind.");
  }
  const chances = "chance" in rows[0];
  const again = ["fading", "repeat"].includes(about.kind);
  const longest = rows.reduce(
    (most, row) => Math.max(most, chances ? row.chance : row.score, row.base_rate ?? 0),
    0,
  );
  const side = (/** @type {Row} */ row, /** @type {string} */ key) =>
    party(row[key], row[`${key}_institution`], about.address(row[key]));
  const list = html("ol", { class: "pairs" });
  const more = unfolding(
    list,
    rows,
    (row) =>
      html(
        "li",
        {},
        html("div", { class: "who" }, !about.own && side(row, "source"), side(row, "target")),
        reasonList(reasonsOf(row)),
        chanceOf(row, longest, again ? "any past pair" : "usual pair"),
      ),
    first,
  );
  const paper = again ? "another" : "a";
  const measure = chances
    ? `Chance of ${paper} joint paper within ${counted(about.horizon, "year")}`
    : "Score (higher is likelier)";
  const why =
    about.own &&
    lacksChance(rows[0]) &&
    html(
      "p",
      { class: "hint" },
      "With no joint paper to go by, these suggestions are in order but have no chances.",
    );
  return html("div", {}, why, listLegend(measure), list, more);
}
