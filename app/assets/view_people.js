// Everyone in the data, and one person, institution or country.

import { field, tabs, viewHead } from "./controls.js";
import { bar, button, fill, html, nameLink } from "./dom.js";
import { download, downloadMenu } from "./downloads.js";
import { filterArguments, filterBar } from "./filters.js";
import { finder, matching } from "./finder.js";
import { neighborhood } from "./neighborhood.js";
import { pairList } from "./pairs.js";
import { outlookTitle, personHead } from "./person.js";
import { ask } from "./server.js";
import { addressOf, everyone, personAddress } from "./store.js";
import { dataTable } from "./tables.js";
import { awaited, slot } from "./waiting.js";
import { capitalized, counted, itemsOf, nounsOf, rowsOf, yearSpan } from "./words.js";

/** @type {View} */
export function peopleView(data) {
  const tools = data.papers > 0 && downloadMenu({ command: "authors" }, "people");
  return [
    viewHead(
      "People",
      "Open anyone to see their work, their network and their likely co-authors.",
      tools,
    ),
    awaited("Listing everyone", async (watch) => {
      const { rows } = await everyone(data, "author", watch);
      const columns = [
        {
          title: "Name",
          key: "author",
          show: (/** @type {Row} */ row) => nameLink(row.author, personAddress(row.author)),
        },
        { title: "Institution", key: "institution" },
        { title: "Topics", key: "topics", minor: true },
        {
          title: "Active",
          key: "last_year",
          number: true,
          minor: true,
          show: (/** @type {Row} */ row) => yearSpan(row.first_year, row.last_year),
        },
        { title: "Papers", key: "papers", number: true },
        { title: "Co-authors", key: "coauthors", number: true },
      ].filter(({ key }) => rows.some((row) => row[key]));
      const searchable = rows.map((row) => ({
        row,
        name: row.name,
        weight: row.weight,
        also: [row.spellings, row.institution, row.department, row.topics].join(" "),
      }));
      const input = html("input", { type: "search", autocomplete: "off" });
      const [count, table] = [html("p", { class: "hint", role: "status" }), html("div")];
      const show = () => {
        const found = matching(searchable, input.value).map(({ row }) => row);
        count.textContent = counted(found.length, "person", "people");
        fill(table, dataTable(columns, found, 30));
      };
      input.addEventListener("input", show);
      show();
      return [
        html("div", { class: "narrow" }, field("Search by name, institution or topic", input)),
        count,
        table,
      ];
    }),
  ];
}

/**
 * @param {Data} data
 * @param {Row[]} partners
 * @param {string} unit
 */
function partnerTable(data, partners, unit) {
  return dataTable(
    [
      {
        title: unit === "author" ? "Name" : capitalized(unit),
        key: "author",
        show: ({ author }) => nameLink(author, personAddress(author, unit)),
      },
      ...(partners.some(({ institution }) => unit === "author" && institution)
        ? [{ title: "Institution", key: "institution" }]
        : []),
      {
        title: data.papers > 0 ? "Joint papers" : "Weight",
        key: "weight",
        number: true,
        show: ({ weight }) =>
          html(
            "span",
            { class: "measure" },
            bar(weight / partners[0].weight, "existing"),
            weight.toLocaleString("en"),
          ),
      },
    ],
    partners,
    10,
  );
}

/** @param {Row[]} papers */
function paperTable(papers) {
  return dataTable(
    [
      { title: "Year", key: "year", show: ({ year }) => String(year ?? "") },
      {
        title: "Title",
        key: "title",
        show: ({ title, venue }) => [
          title || "(no title)",
          html("span", { class: "place" }, venue),
        ],
      },
      { title: "Team size", key: "team_size", number: true, minor: true },
    ],
    papers,
    10,
  );
}

/**
 * @param {Data} data
 * @param {URLSearchParams} params
 * @param {Row} who
 * @param {string} unit
 * @param {Watch} watch
 */
async function profileOf(data, params, who, unit, watch) {
  const name = who.author;
  const own = { command: "profile", unit, arguments: { author: name } };
  const { tables } = await ask(own, watch);
  const [partners, papers] = [rowsOf(tables.coauthors), rowsOf(tables.papers)];
  const filters = [
    "links",
    "active-since",
    "min-papers",
    ...(unit === "author" ? ["exclude-same"] : []),
  ];
  const [title, list, network] = [html("div", { class: "heading" }), slot(), html("div")];
  const show = () =>
    list.show("Ranking", async (ranking) => {
      const kind = params.get("links") || "new";
      const question = {
        command: "predict",
        unit,
        arguments: { author: name, ...filterArguments(params, filters) },
      };
      fill(
        title,
        html("h2", {}, outlookTitle(kind, unit)),
        downloadMenu(question, "suggestions", { page: true }),
      );
      const rows = rowsOf((await ask(question, ranking)).tables.predictions);
      const about = {
        kind,
        horizon: data.horizon,
        own: true,
        address: (/** @type {string} */ other) => personAddress(other, unit),
      };
      const suggestions = rows.map((row) => ({ ...row, via: itemsOf(row.common_coauthors) }));
      fill(
        network,
        partners.length > 0 &&
          html(
            "section",
            { id: "neighborhood" },
            html(
              "div",
              { class: "heading" },
              html("h2", {}, "Their network"),
              downloadMenu(question, "network", {
                table: false,
                figures: { neighborhood: "Figure" },
              }),
            ),
            neighborhood(
              { name, unit, coauthors: partners.map(({ author }) => author), suggestions },
              about.address,
            ),
          ),
      );
      return pairList(rows, about);
    });
  // In one university's export, every other institution is there because it is a partner already.
  const knowsAll =
    partners.length > 0.9 * (await everyone(data, unit)).rows.length && data.papers > 0;
  if (knowsAll && !params.has("links")) params.set("links", "repeat");
  show();
  const funder =
    unit === "author" &&
    data.papers > 0 &&
    button(
      "Co-authors for a funder's form",
      () =>
        download(
          { command: "authors", arguments: { "coauthors-of": name }, download: "xlsx" },
          "co-authors.xlsx",
        ),
      "",
    );
  const part = (/** @type {string} */ words, /** @type {Child} */ table) =>
    html(
      "section",
      {},
      html(
        "div",
        { class: "heading" },
        html("h2", {}, words),
        downloadMenu(own, "profile", { more: funder }),
      ),
      table,
    );
  return {
    head: personHead({ ...who, coauthors: partners.length }, unit, unit === "author" ? "h1" : "h3"),
    outlook: [
      html(
        "section",
        { id: "suggestions" },
        title,
        knowsAll &&
          html(
            "p",
            { class: "hint" },
            `Nearly everyone in these papers is already a ${nounsOf(unit).partner} of ${name}. To find new ones, add the papers of a whole field.`,
          ),
        filterBar(data, params, filters, show),
        list.node,
      ),
      network,
    ],
    partners:
      partners.length > 0 &&
      part(`${capitalized(nounsOf(unit).partner)}s so far`, partnerTable(data, partners, unit)),
    papers: papers.length > 0 && part("Papers", paperTable(papers)),
  };
}

/** @param {string | null} name */
function absent(name) {
  return html(
    "p",
    { class: "empty" },
    `The data has nobody called “${name}”. The name may have been merged with another.`,
  );
}

/** @type {View} */
export function personView(data, params) {
  return awaited("Opening", async (watch) => {
    const who = (await everyone(data, "author", watch)).byName.get(params.get("name") ?? "");
    if (!who) return [viewHead("People"), absent(params.get("name"))];
    const { head, outlook, partners, papers } = await profileOf(data, params, who, "author", watch);
    const spellings = itemsOf(who.spellings).filter((spelling) => spelling !== who.author);
    if (spellings.length > 0)
      head.append(html("p", { class: "hint also" }, `Also written as ${spellings.join("; ")}`));
    return [head, outlook, partners, papers];
  });
}

/** @type {View} */
export function partnersView(data, params) {
  const unit = params.get("unit") === "country" ? "country" : "institution";
  const { a, many } = nounsOf(unit);
  const content = async (/** @type {Watch} */ watch) => {
    const { rows, byName } = await everyone(data, unit, watch);
    const who = byName.get(params.get("name") ?? rows[0].name);
    const chooser = html(
      "div",
      { class: "chooser" },
      finder(`Choose ${a}`, rows, (name) => location.assign(personAddress(name, unit))),
      html("a", { href: addressOf("pairs", { unit }) }, `The likeliest pairs among all ${many}`),
    );
    if (!who) return [chooser, absent(params.get("name"))];
    const { head, outlook, partners } = await profileOf(data, params, who, unit, watch);
    return [chooser, head, partners, outlook];
  };
  const known = data.fields.includes(many) || data.fields.includes(`other ${many}`);
  return [
    viewHead("Partners", `Whom ${a} works with, and whom it may work with next.`),
    tabs("Kind of partner", [
      ["Institutions", addressOf("partners"), unit !== "country"],
      ["Countries", addressOf("partners", { unit: "country" }), unit === "country"],
    ]),
    known && !data.saved
      ? awaited(`Linking the ${many}`, content)
      : html(
          "p",
          { class: "empty" },
          data.saved
            ? "A saved model knows only the links between people. Open the exports themselves to see this."
            : `These files name no ${many}. Export the papers again with the authors' addresses.`,
        ),
  ];
}
