// Names and titles only ever enter a page through these, as text nodes and attribute values.

/**
 * @param {Child} child
 * @returns {(Node | string)[]}
 */
export function nodesOf(child) {
  if (Array.isArray(child)) return child.flatMap(nodesOf);
  if (child === false || child === null || child === undefined) return [];
  return [typeof child === "number" ? String(child) : child];
}

/**
 * @template {Element} T
 * @param {T} node
 * @param {Child[]} children
 */
export function fill(node, ...children) {
  node.replaceChildren();
  for (const child of nodesOf(children)) node.append(child);
  return node;
}

/**
 * @template {Element} T
 * @param {T} node
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function dressed(node, attributes, children) {
  for (const [key, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(key.slice(2), value);
    else if (value === true) node.setAttribute(key, "");
    else if (value || value === 0 || value === "") node.setAttribute(key, String(value));
  }
  return fill(node, children);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return dressed(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function shape(tag, attributes, ...children) {
  return dressed(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {string} label
 * @param {(event: Event) => unknown} onclick
 * @param {string} [look]
 */
export function button(label, onclick, look) {
  return html("button", { type: "button", class: look ?? "button", onclick }, label);
}

/**
 * @param {string} name
 * @param {string | undefined} address
 */
export function nameLink(name, address) {
  return html(address ? "a" : "span", { href: address, class: "name", dir: "auto" }, name);
}

/**
 * A bar of this share of its track.
 * @param {number} share
 * @param {string} [look]
 */
export function bar(share, look = "") {
  const filled = html("span", { class: look });
  filled.style.width = `${100 * Math.max(0, Math.min(1, share))}%`;
  return html("span", { class: "bar", "aria-hidden": "true" }, filled);
}

/**
 * Fills a list with its first items, and returns the button that adds more.
 * @template T
 * @param {HTMLElement} list
 * @param {T[]} items
 * @param {(item: T, index: number) => HTMLElement} draw
 * @param {number} first
 */
export function unfolding(list, items, draw, first) {
  const more = button(
    "",
    () => {
      const next = list.children.length;
      add(Math.max(100, next));
      const item = /** @type {HTMLElement} */ (list.children[next]);
      item.tabIndex = -1;
      item.focus({ preventScroll: true });
    },
    "button more",
  );
  /** @param {number} count */
  function add(count) {
    const from = list.children.length;
    items.slice(from, from + count).forEach((item, i) => list.append(draw(item, from + i)));
    const left = items.length - list.children.length;
    more.hidden = left === 0;
    more.textContent = `Show more (${left.toLocaleString("en")} left)`;
  }
  add(first);
  return more;
}
