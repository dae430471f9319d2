// Numbers and nouns, as report/markup.cpp and report/wording.hpp have them.

/**
 * @param {number} count
 * @param {string} one
 * @param {string} [many]
 */
export function counted(count, one, many = `${one}s`) {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

/**
 * "12%", "0.34%"
 * @param {number} share
 */
export function percent(share) {
  if (share > 0 && share < 1e-6) return "under 0.0001%";
  if (share >= 0.00995) return `${(100 * share).toFixed(share >= 0.0995 ? 0 : 1)}%`;
  return `${Number((100 * share).toPrecision(2))}%`;
}

/** @param {string} text */
export function capitalized(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * @param {string} text
 * @param {number} most Letters, with the ellipsis.
 */
export function clipped(text, most) {
  const letters = [...text];
  return letters.length > most ? `${letters.slice(0, most - 1).join("")}…` : text;
}

/**
 * The items of a cell that holds a list.
 * @param {string | null | undefined} cell
 */
export function itemsOf(cell) {
  return cell ? cell.split("; ") : [];
}

/** @param {string} unit */
export function nounsOf(unit) {
  if (unit === "country")
    return { a: "a country", one: unit, many: "countries", partner: "partner" };
  if (unit === "institution") {
    return { a: "an institution", one: unit, many: "institutions", partner: "partner" };
  }
  return { a: "a person", one: "person", many: "people", partner: "co-author" };
}

/**
 * @param {number | null} first
 * @param {number | null} last
 */
export function yearSpan(first, last) {
  return first === last ? `${last ?? ""}` : `${first}–${last}`;
}

/**
 * @param {PackedTable | undefined} table
 * @returns {Row[]}
 */
export function rowsOf(table) {
  if (!table) return [];
  return table.rows.map((cells) =>
    Object.fromEntries(table.columns.map((key, i) => [key, cells[i]])),
  );
}

/** These letters have no decomposition that would take their stroke off. */
const plainLetters = new Map(Object.entries({ ł: "l", ø: "o", đ: "d", ı: "i", ß: "ss", æ: "ae" }));

/**
 * Without case and accents.
 * @param {string} text
 */
export function folded(text) {
  return text
    .toLowerCase()
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .replace(/[łøđıßæ]/g, (letter) => plainLetters.get(letter) ?? letter);
}
