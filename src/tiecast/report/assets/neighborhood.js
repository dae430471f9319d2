// The layout of report/neighborhood.cpp, with links on the names and at the width of the screen.

import { html, shape } from "./dom.js";
import { capitalized, nounsOf } from "./words.js";

const ruler = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d")
);

/**
 * @param {string} name
 * @param {number} width
 */
function shortened(name, width) {
  ruler.font = `13px ${getComputedStyle(document.body).fontFamily}`;
  if (ruler.measureText(name).width <= width) return name;
  const letters = [...name].slice(0, 120);
  while (letters.length > 1 && ruler.measureText(`${letters.join("")}…`).width > width)
    letters.pop();
  return `${letters.join("")}…`;
}

/** @typedef {[number, number]} Place */

/**
 * @param {Place} from
 * @param {Place} to
 * @param {string} look
 */
function stroke([x1, y1], [x2, y2], look) {
  return shape("line", { x1, y1, x2, y2, class: look });
}

/**
 * @param {object} person
 * @param {string} person.name
 * @param {string} person.unit
 * @param {string[]} person.coauthors The closest first.
 * @param {Row[]} person.suggestions With the names of their common co-authors under `via`.
 * @param {(name: string) => string | undefined} address
 */
export function neighborhood({ name, unit, coauthors, suggestions }, address) {
  const [most, step] = [14, 26];
  const width = Math.min(720, document.documentElement.clientWidth - 32);
  const reach = width < 560 ? 44 : 0.2 * width;
  const suggested = suggestions.slice(0, most);
  const leads = (/** @type {string} */ other) =>
    suggested.filter(({ via }) => via.includes(other)).length;
  const known = coauthors
    .filter((other) => !suggested.some(({ target }) => target === other))
    .sort((a, b) => leads(b) - leads(a))
    .slice(0, most);
  const height = step * Math.max(known.length, suggested.length, 2) + 8;
  /** @type {Place} */
  const center = [width / 2, height / 2];
  /**
   * @param {number} side
   * @param {number} i
   * @param {number} count
   * @returns {Place}
   */
  const onBow = (side, i, count) => {
    const drop = step * (i - (count - 1) / 2);
    return [center[0] + side * reach * (1 - (drop / 280) ** 2), center[1] + drop];
  };
  const left = (/** @type {number} */ i) => onBow(-1, i, known.length);
  const right = (/** @type {number} */ i) => onBow(1, i, suggested.length);
  /**
   * @param {string} other
   * @param {Place} at
   * @param {number} side
   * @param {string} look
   */
  const member = (other, [x, y], side, look) => [
    stroke(center, [x, y], look),
    shape(
      "a",
      { href: address(other), tabindex: -1 },
      shape("circle", { cx: x, cy: y, r: 4.5, class: look }, shape("title", {}, other)),
      shape(
        "text",
        { x: x + 10 * side, y: y + 4, "text-anchor": side < 0 ? "end" : "start" },
        shortened(other, center[0] - Math.abs(x - center[0]) - 12),
      ),
    ),
  ];
  const drawing = shape(
    "svg",
    {
      width,
      height,
      viewBox: `0 0 ${width} ${height}`,
      role: "group",
      "aria-label": `The network of ${name}`,
    },
    known.map((other, i) =>
      suggested.map(({ via }, j) => via.includes(other) && stroke(left(i), right(j), "further")),
    ),
    known.map((other, i) => member(other, left(i), -1, "existing")),
    suggested.map(({ target }, i) => member(target, right(i), 1, "predicted")),
    shape(
      "circle",
      { cx: center[0], cy: center[1], r: 8, class: "self" },
      shape("title", {}, name),
    ),
  );
  const partners = capitalized(`${nounsOf(unit).partner}s`);
  const part =
    known.length < coauthors.length
      ? ` (${known.length} of ${coauthors.length.toLocaleString("en")})`
      : "";
  return html(
    "figure",
    { class: "neighborhood" },
    html("div", { class: "scroll", tabindex: 0 }, drawing),
    html(
      "figcaption",
      { class: "key" },
      html("span", { class: "existing" }, `${partners} so far${part}`),
      html("span", { class: "predicted" }, "Suggested"),
      html("span", { class: "further" }, "Could introduce them"),
    ),
  );
}
