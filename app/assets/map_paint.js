// Draws one still picture of the map. The more people are in sight, the less of each is drawn.

import { clipped } from "./words.js";

const [mostWithLinks, mostRound, mostNamed] = [4000, 6000, 350];

/**
 * @param {Camera} camera
 * @param {{x: number, y: number}} place
 * @returns {[number, number]}
 */
export function onCanvas({ x, y, scale, width, height }, place) {
  return [width / 2 + scale * (place.x - x), height / 2 - scale * (place.y - y)];
}

/**
 * Writes labels in their order, each only where it touches no earlier one.
 * @param {CanvasRenderingContext2D} pen
 * @param {Camera} camera
 */
function labeller(pen, { width, height }) {
  /** @type {number[][]} */
  const taken = [];
  const family = getComputedStyle(document.body).fontFamily;
  Object.assign(pen, {
    textAlign: "center",
    textBaseline: "middle",
    lineJoin: "round",
    strokeStyle: "#ffffff",
    fillStyle: "#1b1b1a",
  });
  return (
    /** @type {string} */ text,
    /** @type {number[]} */ [x, y],
    /** @type {number} */ size,
    weight = "normal",
  ) => {
    pen.font = `${weight} ${size}px ${family}`;
    const half = pen.measureText(text).width / 2 + 6;
    if (x < 0 || x > width || y < size || y > height - size) return;
    const middle = Math.max(half, Math.min(x, width - half));
    const box = [middle - half, y - 0.8 * size, middle + half, y + 0.8 * size];
    if (
      taken.some(
        ([left, top, right, bottom]) =>
          box[0] < right && left < box[2] && box[1] < bottom && top < box[3],
      )
    )
      return;
    taken.push(box);
    pen.lineWidth = 4.5;
    pen.strokeText(text, middle, y);
    pen.fillText(text, middle, y);
  };
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Network} network
 * @param {Camera} camera
 * @param {Emphasis} emphasis
 */
export function paintMap(
  pen,
  { spots, communities, links, predicted },
  camera,
  { selected, community, predictions },
) {
  const { width, height } = camera;
  const at = spots.map((spot) => onCanvas(camera, spot));
  const inSight = at.map(([x, y]) => x > -10 && y > -10 && x < width + 10 && y < height + 10);
  const seen = spots.map((_, i) => i).filter((i) => inSight[i]);
  const own = links.filter(([u, v]) => u === selected || v === selected);
  const near = new Set([
    selected,
    ...own.flat(),
    ...predicted.filter((pair) => pair.includes(selected)).flat(),
  ]);
  const dimmed = (/** @type {number} */ i) =>
    selected >= 0 ? !near.has(i) : community >= 0 && spots[i].community !== community;
  /**
   * @param {number[][]} pairs
   * @param {string} strokeStyle
   * @param {number} lineWidth
   * @param {number[]} dashes
   */
  const drawLinks = (pairs, strokeStyle, lineWidth, dashes = []) => {
    Object.assign(pen, { strokeStyle, lineWidth }).setLineDash(dashes);
    // A path of very many lines takes far longer than its parts.
    for (let first = 0; first < pairs.length; first += 100) {
      pen.beginPath();
      for (const [u, v] of pairs.slice(first, first + 100)) {
        pen.moveTo(...at[u]);
        pen.lineTo(...at[v]);
      }
      pen.stroke();
    }
    pen.setLineDash([]);
  };

  pen.clearRect(0, 0, width, height);
  if (seen.length <= mostWithLinks) {
    const drawn = links.filter(([u, v]) => inSight[u] && inSight[v]).slice(0, 20000);
    // The more there are, the paler, or they would merge into one grey field.
    drawLinks(drawn, `hsl(42 12% ${Math.min(93, 80 + drawn.length / 700)}%)`, 0.6);
  }
  drawLinks(own, own.length > 40 ? "#0072b260" : "#0072b2", 1);
  const size = Math.max(0.9, Math.min(4, 0.11 * Math.sqrt((width * height) / (seen.length + 1))));
  const radius = (/** @type {number} */ i) =>
    size * Math.min(2.4, 0.7 + Math.sqrt(spots[i].links) / 9);
  for (const i of [...seen].reverse()) {
    const [[x, y], r] = [at[i], radius(i)];
    pen.fillStyle = dimmed(i) ? "#d9d6cf" : spots[i].color;
    if (seen.length > mostRound) {
      pen.fillRect(x - r, y - r, 2 * r, 2 * r);
    } else {
      pen.beginPath();
      pen.arc(x, y, r, 0, 2 * Math.PI);
      pen.fill();
    }
  }
  if (predictions)
    drawLinks(
      predicted.filter(
        ([u, v]) =>
          (inSight[u] || inSight[v]) &&
          !(dimmed(u) && dimmed(v)) &&
          (selected < 0 || u === selected || v === selected),
      ),
      "#1b1b1a",
      1.2,
      [4, 3],
    );
  if (selected >= 0) {
    Object.assign(pen, { strokeStyle: "#1b1b1a", lineWidth: 2 }).beginPath();
    pen.arc(...at[selected], radius(selected) + 3, 0, 2 * Math.PI);
    pen.stroke();
  }

  const label = labeller(pen, camera);
  const name = (/** @type {number} */ i, weight = "normal") =>
    label(clipped(spots[i].name, 40), [at[i][0], at[i][1] + radius(i) + 10], 11.5, weight);
  if (selected >= 0) {
    name(selected, "bold");
    seen
      .filter((i) => near.has(i))
      .slice(0, mostNamed)
      .forEach((i) => name(i));
    return;
  }
  const topics = communities.filter(
    ({ members }) => community < 0 && members.length >= 4 && inSight[members[0]],
  );
  for (const each of topics.slice(0, (width * height) / 14000))
    label(each.label, onCanvas(camera, each), width < 500 ? 11.5 : 13, "bold");
  const lit = seen.filter((i) => !dimmed(i));
  // The best connected come first. From further away, only a few of them are named.
  const room = (width * height) / (lit.length <= mostNamed ? 7000 : 25000);
  if (lit.length <= mostNamed || lit.length < spots.length / 4)
    lit.slice(0, room).forEach((i) => name(i));
}
