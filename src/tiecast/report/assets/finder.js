// A search box over many names, whose matches are chosen by pointer or by arrow keys.

import { fill, html } from "./dom.js";
import { counted, folded } from "./words.js";

/** @type {WeakMap<Findable[], string[]>} */
const searchTexts = new WeakMap();

/**
 * Whole names first, then those with words that start as typed.
 * @template {Findable} T
 * @param {T[]} items
 * @param {string} query
 */
export function matching(items, query) {
  const typed = folded(query).trim();
  const words = typed.split(/[\s,]+/).filter(Boolean);
  const texts =
    searchTexts.get(items) ??
    items.map(({ name, also }) => ` ${folded(name)}\n ${folded(also ?? "")}`);
  searchTexts.set(items, texts);
  /** @type {{item: T, fit: number}[]} */
  const hits = [];
  texts.forEach((text, i) => {
    if (!words.every((word) => text.includes(word))) return;
    const name = text.slice(0, text.indexOf("\n"));
    const fit = name === ` ${typed}` ? 2 : Number(words.every((word) => name.includes(` ${word}`)));
    hits.push({ item: items[i], fit });
  });
  return hits
    .sort((a, b) => b.fit - a.fit || b.item.weight - a.item.weight)
    .map(({ item }) => item);
}

let finderCount = 0;

/**
 * @param {string} label
 * @param {Findable[]} items
 * @param {(name: string) => void} choose
 */
export function finder(label, items, choose) {
  const id = `finder-${++finderCount}`;
  const input = html("input", {
    id,
    type: "search",
    role: "combobox",
    placeholder: "Type a name",
    autocomplete: "off",
    spellcheck: "false",
    "aria-controls": `${id}-list`,
    "aria-expanded": "false",
    "aria-autocomplete": "list",
  });
  const list = html("ul", {
    id: `${id}-list`,
    role: "listbox",
    "aria-label": "Matches",
    hidden: true,
  });
  const status = html("span", { class: "hint", role: "status" });
  /** @type {Findable[]} */
  let found = [];
  let chosen = 0;

  function show() {
    fill(
      list,
      found.map(({ name, hint }, i) =>
        html(
          "li",
          {
            id: `${id}-${i}`,
            role: "option",
            "aria-selected": String(i === chosen),
            onclick: () => take(name),
          },
          html("span", { dir: "auto" }, name),
          hint ? html("small", {}, hint) : null,
        ),
      ),
    );
    list.hidden = found.length === 0;
    input.setAttribute("aria-expanded", String(!list.hidden));
    input.setAttribute("aria-activedescendant", list.hidden ? "" : `${id}-${chosen}`);
  }
  function close() {
    found = [];
    status.textContent = "";
    show();
  }
  /** @param {string} name */
  function take(name) {
    input.value = "";
    close();
    choose(name);
  }

  input.addEventListener("input", () => {
    if (!input.value.trim()) return close();
    const all = matching(items, input.value);
    [found, chosen] = [all.slice(0, 8), 0];
    status.textContent = counted(all.length, "match", "matches");
    return show();
  });
  input.addEventListener("keydown", (event) => {
    if (found.length === 0 || event.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: found.length - 1, Enter: 0 }[event.key];
    if (event.key === "Escape") close();
    if (step === undefined) return;
    event.preventDefault();
    chosen = (chosen + step) % found.length;
    if (event.key === "Enter") take(found[chosen].name);
    else show();
  });
  input.addEventListener("blur", close);
  // The box keeps the focus, or the list would close before the click.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  return html(
    "div",
    { class: "finder field" },
    html("label", { for: id }, label),
    status,
    input,
    list,
  );
}
