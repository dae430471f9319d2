// The script of an offline page. A forecast's page also has its pairs, and everyone's own list.

import { fill, html } from "./dom.js";
import { finder } from "./finder.js";
import { neighborhood } from "./neighborhood.js";
import { pairList } from "./pairs.js";
import { outlookTitle, personHead } from "./person.js";
import { makeSortable } from "./tables.js";
import { startTips } from "./tips.js";
import { nounsOf, rowsOf } from "./words.js";

/**
 * @param {ForecastData} data
 * @param {number} id
 * @returns {Row}
 */
function sketchOf({ names, careers, coauthors, phrases }, id) {
  const [papers, first, last, institution] = careers[id] ?? [];
  return {
    author: names[id],
    papers,
    first_year: first,
    last_year: last,
    institution: phrases[institution],
    coauthors: coauthors[id]?.length,
  };
}

/**
 * One person's list, with the columns that `predict` gives.
 * @param {ForecastData} data
 * @param {number} id
 */
function suggestionsFor(data, id) {
  const { names, coauthors, phrases, careers } = data;
  const alone = coauthors[id].length === 0 && careers.length > 0;
  return data.lists[id].map(([other, score, ...reasons]) => {
    const theirs = new Set(coauthors[other]);
    const via = coauthors[id].filter((each) => theirs.has(each)).map((each) => names[each]);
    const rest = via.length > 4 ? [`and ${via.length - 4} more`] : [];
    return {
      source: names[id],
      target: names[other],
      score,
      via,
      target_institution: sketchOf(data, other).institution,
      reasons: reasons.map((phrase) => phrases[phrase]).join("; "),
      common_coauthors: [...via.slice(0, 4), ...rest].join("; "),
      ...(data.chances && {
        chance: alone ? null : score,
        base_rate: data.baseRates[Number(theirs.has(id))],
      }),
    };
  });
}

/**
 * @param {ForecastData} data
 * @param {PairContext} about
 */
function lookUp(data, about) {
  const { names, unit } = data;
  const shown = html("div");
  const people = names
    .slice(0, data.lists.length)
    .map((name, id) => ({
      name,
      hint: sketchOf(data, id).institution,
      weight: data.coauthors[id].length,
    }));
  const box = finder(`Find ${nounsOf(unit).a}`, people, (name) => {
    if (location.hash === about.address(name)) follow();
    else location.hash = about.address(name) ?? "";
  });
  const section = html(
    "section",
    { id: "look-up" },
    html("h2", {}, `Look up ${nounsOf(unit).a}`),
    box,
    shown,
  );

  function show() {
    const asked = Number(/^#author-(\d+)$/.exec(location.hash)?.[1]);
    const id = asked < data.lists.length ? asked : 0;
    const coauthors = data.coauthors[id].map((other) => names[other]);
    const suggestions = suggestionsFor(data, id);
    fill(
      shown,
      personHead(sketchOf(data, id), unit, "h3"),
      html(
        "section",
        { id: "suggestions" },
        html("h4", {}, outlookTitle(data.kind, unit)),
        pairList(suggestions, { ...about, own: true }),
      ),
      coauthors.length > 0 &&
        html(
          "section",
          { id: "neighborhood" },
          html("h4", {}, "Their network"),
          neighborhood({ name: names[id], unit, coauthors, suggestions }, about.address),
        ),
    );
    // On paper, nobody wants a second list that they did not ask for.
    section.classList.toggle("unasked", id !== asked && !data.aboutFirst);
  }
  function follow() {
    show();
    document.getElementById("author")?.focus({ preventScroll: true });
    section.scrollIntoView();
  }
  addEventListener("hashchange", follow);
  show();
  return section;
}

/** @param {ForecastData} data */
function forecastView(data) {
  const ids = new Map(data.names.slice(0, data.lists.length).map((name, id) => [name, id]));
  /** @type {PairContext} */
  const about = {
    kind: data.kind,
    horizon: data.horizon,
    address: (name) => (ids.has(name) ? `#author-${ids.get(name)}` : undefined),
  };
  const title = data.kind === "fading" ? "The least likely to go on" : "The likeliest pairs";
  return [
    !data.aboutFirst &&
      html(
        "section",
        { id: "best" },
        html(
          "div",
          { class: "heading" },
          html("h2", {}, title),
          ids.size > 0 &&
            html("a", { href: "#author-0", class: "aside" }, `Look up ${nounsOf(data.unit).a}`),
        ),
        pairList(rowsOf(data.pairs), about),
      ),
    ids.size > 0 && lookUp(data, about),
  ];
}

startTips();
document.querySelectorAll("table").forEach(makeSortable);
const forecastText = document.getElementById("forecast")?.textContent;
const explorer = document.getElementById("explorer");
if (forecastText && explorer) fill(explorer, forecastView(JSON.parse(forecastText)));
