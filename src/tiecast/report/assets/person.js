// Who a person, an institution or a country is.

import { html } from "./dom.js";
import { counted, itemsOf, nounsOf, yearSpan } from "./words.js";

/**
 * @param {Row} who A row of `authors`, or as much of one as is known.
 * @param {string} unit
 * @param {"h1" | "h3"} rank
 */
export function personHead(who, unit, rank) {
  const place =
    unit === "author" ? [who.department, who.institution, who.country].filter(Boolean) : [];
  const facts = [
    who.papers && counted(who.papers, "paper"),
    who.last_year && yearSpan(who.first_year, who.last_year),
    who.coauthors !== undefined && counted(who.coauthors, nounsOf(unit).partner),
  ].filter(Boolean);
  const topics = itemsOf(who.topics);
  return html(
    "header",
    { class: "person" },
    html(rank, { id: "author", tabindex: -1, dir: "auto" }, who.author),
    place.length > 0 && html("p", { class: "lead" }, place.join(" · ")),
    html("p", { class: "hint" }, facts.join(" · ")),
    topics.length > 0 &&
      html(
        "ul",
        { class: "tags", "aria-label": "Topics" },
        topics.map((topic) => html("li", {}, topic)),
      ),
  );
}

/**
 * What a person's own list is called.
 * @param {string} kind
 * @param {string} unit
 */
export function outlookTitle(kind, unit) {
  const { partner } = nounsOf(unit);
  return { new: `Likely new ${partner}s`, repeat: "Likely to go on" }[kind] ?? `Likely ${partner}s`;
}
