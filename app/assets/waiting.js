// Work that takes a while: its progress, its Cancel button, and what went wrong.

import { button, fill, html } from "./dom.js";
import { load, upload } from "./server.js";
import { refreshState, state } from "./store.js";

/** @param {string} title */
function progressPanel(title) {
  const controller = new AbortController();
  const meter = html("progress", { "aria-label": title });
  const step = html("span", { class: "hint" });
  const node = html(
    "div",
    { class: "waiting", role: "status" },
    html("div", {}, html("b", {}, `${title}… `), step, meter),
    button("Cancel", () => controller.abort()),
  );
  /** @type {Watch} */
  const watch = {
    signal: controller.signal,
    progress(task, share) {
      step.textContent = controller.signal.aborted ? "Stopping" : task;
      if (task) meter.value = share;
      else meter.removeAttribute("value");
    },
  };
  return { node, watch, controller };
}

/**
 * @param {unknown} error
 * @param {Child} remedy
 */
export function failure(error, remedy) {
  return html(
    "div",
    { class: "failure", role: "alert" },
    html("span", {}, error instanceof Error ? error.message : String(error)),
    remedy,
  );
}

/** A part of a view that waits for its content. Showing something else cancels that wait. */
export function slot() {
  const node = html("div", { class: "slot" });
  /** @type {AbortController | undefined} */
  let current;
  /**
   * @param {string} title
   * @param {(watch: Watch) => Promise<Child>} work
   */
  async function show(title, work) {
    current?.abort();
    const { node: panel, watch, controller } = progressPanel(title);
    current = controller;
    node.setAttribute("aria-busy", "true");
    // A quick answer replaces the old one without a flicker.
    const timer = setTimeout(() => current === controller && fill(node, panel), 200);
    let content;
    try {
      content = await work(watch);
    } catch (error) {
      content = failure(
        error,
        button("Try again", () => show(title, work)),
      );
    }
    clearTimeout(timer);
    if (current !== controller) return;
    fill(node, content);
    node.removeAttribute("aria-busy");
  }
  return { node, show };
}

/**
 * @param {string} title
 * @param {(watch: Watch) => Promise<Child>} work
 */
export function awaited(title, work) {
  const { node, show } = slot();
  show(title, work);
  return node;
}

/**
 * Runs beside whatever view is open. False if it failed.
 * @param {string} title
 * @param {(watch: Watch) => Promise<void>} work
 */
export async function inBackground(title, work) {
  const toasts = /** @type {HTMLElement} */ (document.getElementById("toasts"));
  for (const old of toasts.querySelectorAll(".failure")) old.remove();
  const { node, watch } = progressPanel(title);
  toasts.append(node);
  try {
    await work(watch);
    return true;
  } catch (error) {
    const note = failure(
      error,
      button("Close", () => note.remove()),
    );
    if (!watch.signal.aborted) toasts.append(note);
    return false;
  } finally {
    node.remove();
  }
}

/**
 * Has the server read new data, and draws the view again. A number follows a job that has begun.
 * @param {string} title
 * @param {object | number} request
 * @param {File[]} [files]
 */
export async function changeData(title, request, files = []) {
  const done = await inBackground(title, async (watch) => {
    if (files.reduce((sum, { size }) => sum + size, 0) > state.upload_limit) {
      throw new Error(
        `The app takes up to ${(state.upload_limit / 1e6).toLocaleString("en")} MB of files.`,
      );
    }
    await upload(files, watch);
    try {
      await load(request, watch);
    } finally {
      await refreshState();
    }
  });
  dispatchEvent(new CustomEvent("datachange", { detail: done }));
  return done;
}
