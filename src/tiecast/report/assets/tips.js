// The names and values of a figure, by pointer or by arrow keys.

import { html } from "./dom.js";

const tip = html("div", { id: "tip", role: "status" });
const spot = html("div", { id: "spot", hidden: true });

/** @type {WeakMap<Element, {marks: Mark[], position: number}>} */
const figureStates = new WeakMap();

/**
 * A figure's titles are taken over, so that the browser does not show them too.
 * @param {Element} svg
 */
function stateOfFigure(svg) {
  const known = figureStates.get(svg);
  if (known) return known;
  const titles = [...svg.querySelectorAll("title")];
  const marks = titles.map((title) => {
    const drawn = /** @type {SVGGraphicsElement} */ (title.parentNode);
    const { x, y, width, height } = drawn.getBBox();
    const small = drawn.tagName !== "text" && Math.max(width, height) < 16;
    return { drawn, small, x: x + width / 2, y: y + height / 2, text: title.textContent ?? "" };
  });
  for (const title of titles) title.remove();
  const state = { marks, position: -1 };
  figureStates.set(svg, state);
  return state;
}

/**
 * Without text, it hides the tip.
 * @param {string} text
 * @param {{x: number, y: number}} at
 */
export function showTip(text, { x, y } = { x: 0, y: 0 }) {
  tip.textContent = text;
  tip.style.left = "0";
  tip.style.left = `${Math.max(4, Math.min(x + 12, innerWidth - tip.offsetWidth - 20))}px`;
  tip.style.top = `${y > tip.offsetHeight + 16 ? y - tip.offsetHeight - 12 : y + 16}px`;
}

/**
 * @param {Mark} [mark]
 * @param {{x: number, y: number}} [pointer]
 */
function showMark(mark, pointer) {
  spot.hidden = !mark || (Boolean(pointer) && !mark.small);
  if (!mark) return showTip("");
  const box = mark.drawn.getBoundingClientRect();
  const middle = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  Object.assign(spot.style, { left: `${middle.x}px`, top: `${middle.y}px` });
  return showTip(mark.text, spot.hidden ? pointer : middle);
}

/** @param {PointerEvent} event */
function followPointer(event) {
  const svg = event.target instanceof Element && event.target.closest("figure svg");
  // A canvas has tips of its own.
  if (event.target instanceof HTMLCanvasElement) return undefined;
  if (!(svg instanceof SVGSVGElement)) return showMark();
  const at = new DOMPoint(event.x, event.y).matrixTransform(svg.getScreenCTM()?.inverse());
  let nearest;
  let reach = 14;
  for (const mark of stateOfFigure(svg).marks) {
    if (!mark.small && mark.drawn === event.target) return showMark(mark, event);
    const distance = mark.small ? Math.hypot(mark.x - at.x, mark.y - at.y) : Infinity;
    if (distance < reach) [nearest, reach] = [mark, distance];
  }
  return showMark(nearest, event);
}

/** @param {KeyboardEvent} event */
function followArrows(event) {
  if (event.key === "Escape") showMark();
  const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
  const { target } = event;
  const svg =
    target instanceof Element && target.matches("figure .scroll") && target.querySelector("svg");
  if (!step || !svg || event.altKey || event.metaKey) return;
  event.preventDefault();
  const state = stateOfFigure(svg);
  state.position = Math.max(0, Math.min(state.position + step, state.marks.length - 1));
  const mark = state.marks[state.position];
  mark?.drawn.scrollIntoView({ block: "nearest", inline: "nearest" });
  showMark(mark);
}

export function startTips() {
  document.body.append(tip, spot);
  document.addEventListener("pointermove", followPointer);
  document.addEventListener("pointerdown", followPointer);
  document.addEventListener("keydown", followArrows);
  for (const type of ["focusout", "wheel", "touchmove", "hashchange"]) {
    addEventListener(type, () => showMark());
  }
}
