// Tables, and their sorting by a click on a column's title.

import { html, unfolding } from "./dom.js";

const collator = new Intl.Collator(undefined, { numeric: true });

/**
 * Says which way the column now runs, and returns how to compare two values.
 * @param {Element} header
 */
function turnOrder(header) {
  const numeric = header.classList.contains("number");
  const current = header.getAttribute("aria-sort");
  const falling = current ? current === "ascending" : numeric;
  for (const other of header.parentElement?.children ?? []) other.removeAttribute("aria-sort");
  header.setAttribute("aria-sort", falling ? "descending" : "ascending");
  return (/** @type {string | number} */ a, /** @type {string | number} */ b) => {
    // Undefined values come last in either direction.
    if (a === "" || b === "") return Number(a === "") - Number(b === "");
    const order = numeric ? Number(a) - Number(b) : collator.compare(String(a), String(b));
    return falling ? -order : order;
  };
}

/**
 * For a table that came written out in the page.
 * @param {HTMLTableElement} table
 */
export function makeSortable(table) {
  const body = table.tBodies[0];
  for (const header of table.rows[0].cells) {
    /** @param {HTMLTableRowElement} row */
    const key = ({ cells }) =>
      cells[header.cellIndex].dataset.value ?? cells[header.cellIndex].textContent ?? "";
    header.addEventListener("click", () => {
      const compare = turnOrder(header);
      body.append(...[...body.rows].sort((a, b) => compare(key(a), key(b))));
    });
  }
}

/**
 * @typedef {object} TableColumn
 * @property {string} title
 * @property {string} key
 * @property {boolean} [number]
 * @property {boolean} [minor] Left out on a narrow screen.
 * @property {(row: Row) => Child} [show]
 */

/**
 * Sorts all rows, and not only those that it shows.
 * @param {TableColumn[]} columns
 * @param {Row[]} rows
 */
export function dataTable(columns, rows, first = 20) {
  const look = (/** @type {TableColumn} */ { number, minor }) =>
    [number && "number", minor && "minor"].filter(Boolean).join(" ") || null;
  const draw = (/** @type {Row} */ row) =>
    html(
      "tr",
      {},
      columns.map((column) => {
        const value = column.show ? column.show(row) : row[column.key];
        return html(
          "td",
          { class: look(column) },
          typeof value === "number" ? value.toLocaleString("en") : value,
        );
      }),
    );
  const body = html("tbody");
  let more = unfolding(body, rows, draw, first);
  const headers = columns.map((column) => {
    const header = html(
      "th",
      { scope: "col", class: look(column) },
      html("button", { type: "button" }, column.title),
    );
    header.addEventListener("click", () => {
      const compare = turnOrder(header);
      const sorted = [...rows].sort((a, b) => compare(a[column.key] ?? "", b[column.key] ?? ""));
      body.replaceChildren();
      const before = more;
      before.replaceWith((more = unfolding(body, sorted, draw, first)));
    });
    return header;
  });
  const table = html("table", { class: "wide" }, html("thead", {}, html("tr", {}, headers)), body);
  return html("div", {}, html("div", { class: "scroll" }, table), more);
}
