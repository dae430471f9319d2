// What all views share: the server's state, the lists of people and places, and the address.

import { ask, askForState } from "./server.js";
import { rowsOf } from "./words.js";

/** @type {State} */
export let state = {
  version: 0,
  loading: 0,
  failure: "",
  waiting: 0,
  upload_limit: 0,
  settings: [],
  data: null,
};

/** @type {Map<string, Promise<any>>} */
const fetched = new Map();

export async function refreshState() {
  const now = await askForState();
  if (now.version !== state.version) fetched.clear();
  state = now;
}

/**
 * @template T
 * @param {string} key
 * @param {() => Promise<T>} work
 * @returns {Promise<T>}
 */
function once(key, work) {
  const promise =
    fetched.get(key) ??
    work().catch((error) => {
      fetched.delete(key);
      throw error;
    });
  fetched.set(key, promise);
  return promise;
}

/**
 * The rows of `authors`, ready for a search box.
 * @param {Data} data
 * @param {string} unit
 * @param {Watch} [watch]
 */
export function everyone(data, unit, watch) {
  // The list serves every later view too, so it is never cancelled.
  const patient = watch && { ...watch, signal: new AbortController().signal };
  return once(unit, async () => {
    const answer = await ask(
      data.papers > 0 ? { command: "authors", unit } : { stored: "nodes" },
      patient,
    );
    /** @type {(Row & Findable)[]} */
    const rows = rowsOf(answer.tables.authors).map((row) =>
      Object.assign(row, {
        name: row.author,
        weight: row.papers ?? row.coauthors,
        also: row.spellings,
        hint: unit === "author" ? row.institution : undefined,
      }),
    );
    return { rows, byName: new Map(rows.map((row) => [row.name, row])) };
  });
}

/** The institutions, departments and countries where people are now, the largest first. */
export function homes() {
  return once("homes", async () => {
    const { tables } = await ask({ stored: "homes" });
    return (/** @type {string} */ kind) => rowsOf(tables[kind]).sort((a, b) => b.people - a.people);
  });
}

/**
 * @param {string} view
 * @param {Record<string, string>} [params]
 */
export function addressOf(view, params = {}) {
  const query = String(new URLSearchParams(Object.entries(params).filter(([, value]) => value)));
  return query ? `#/${view}?${query}` : `#/${view}`;
}

/**
 * @param {string} name
 * @param {string} [unit]
 */
export function personAddress(name, unit = "author") {
  return unit === "author" ? addressOf("person", { name }) : addressOf("partners", { unit, name });
}

/**
 * Puts a view's settings into the address, so that a reload keeps them.
 * @param {URLSearchParams} params
 */
export function keepInAddress(params) {
  history.replaceState(
    null,
    "",
    addressOf(location.hash.slice(2).split("?")[0], Object.fromEntries(params)),
  );
}

/**
 * What is too long for an address stays in this tab, and goes when it is closed.
 * @param {string} key
 */
export function recall(key) {
  return JSON.parse(sessionStorage.getItem(location.pathname + key) ?? "null");
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function remember(key, value) {
  sessionStorage.setItem(location.pathname + key, JSON.stringify(value));
}
