// Moving about the map. While it moves, the last picture is only shifted and scaled, so a frame
// costs the same for any number of people. It is painted afresh once the user pauses.

import { html } from "./dom.js";
import { onCanvas, paintMap } from "./map_paint.js";
import { showTip } from "./tips.js";

/**
 * @param {Network} network
 * @param {(spot: number) => void} choose
 */
export function mapCanvas(network, choose) {
  const canvas = html("canvas", {
    tabindex: 0,
    role: "application",
    "aria-label": "The map. Arrow keys move it, plus and minus zoom, and 0 shows it all.",
  });
  const picture = html("canvas");
  const [pen, painter] = [canvas, picture].map(
    (each) => /** @type {CanvasRenderingContext2D} */ (each.getContext("2d")),
  );
  const camera = { x: 0, y: 0, scale: 1, width: 0, height: 0 };
  const emphasis = { selected: -1, community: -1, predictions: true };
  let painted = { ...camera };
  let [whole, frame, pause] = [1, 0, 0];

  function present() {
    frame = 0;
    const grown = camera.scale / painted.scale;
    const [x, y] = onCanvas(camera, painted);
    const { width, height } = camera;
    pen.clearRect(0, 0, width, height);
    pen.drawImage(
      picture,
      x - (grown * width) / 2,
      y - (grown * height) / 2,
      grown * width,
      grown * height,
    );
    canvas.dataset.zoom = (camera.scale / whole).toFixed(2);
  }
  function repaint() {
    if (camera.width === 0) return;
    painted = { ...camera };
    paintMap(painter, network, camera, emphasis);
    present();
  }
  function moved() {
    frame = frame || requestAnimationFrame(present);
    clearTimeout(pause);
    pause = setTimeout(repaint, 140);
  }
  /**
   * The point (x, y) of the canvas stays in place.
   * @param {number} factor
   */
  function zoom(factor, x = camera.width / 2, y = camera.height / 2) {
    const scale = Math.max(whole / 2, Math.min(camera.scale * factor, Math.max(150, 4 * whole)));
    camera.x += (x - camera.width / 2) * (1 / camera.scale - 1 / scale);
    camera.y -= (y - camera.height / 2) * (1 / camera.scale - 1 / scale);
    camera.scale = scale;
    moved();
  }
  /**
   * @param {number} dx
   * @param {number} dy
   */
  function pan(dx, dy) {
    camera.x -= dx / camera.scale;
    camera.y += dy / camera.scale;
    moved();
  }
  /**
   * Brings these spots into sight, or all.
   * @param {number[]} [some]
   */
  function frameSpots(some) {
    const spots = some?.map((i) => network.spots[i]) ?? network.spots;
    const [[left, right], [bottom, top]] = /** @type {const} */ (["x", "y"]).map((axis) => {
      const sorted = Float32Array.from(spots, (spot) => spot[axis]).sort();
      // A few far members should not keep a community small.
      const outliers = some ? Math.floor(sorted.length / 25) : 0;
      return [sorted[outliers], sorted[sorted.length - 1 - outliers]];
    });
    const margin = some ? 90 : 30;
    const scale = Math.min(
      (camera.width - margin) / (right - left || 1),
      (camera.height - margin) / (top - bottom || 1),
    );
    if (!some) whole = scale;
    Object.assign(camera, {
      x: (left + right) / 2,
      y: (top + bottom) / 2,
      scale: Math.min(scale, Math.max(40, 2 * whole)),
    });
    repaint();
  }
  /** @param {MouseEvent} event */
  function spotUnder({ offsetX, offsetY }) {
    const x = camera.x + (offsetX - camera.width / 2) / camera.scale;
    const y = camera.y - (offsetY - camera.height / 2) / camera.scale;
    let [nearest, reach] = [-1, (12 / camera.scale) ** 2];
    network.spots.forEach((spot, i) => {
      const distance = (spot.x - x) ** 2 + (spot.y - y) ** 2;
      if (distance < reach) [nearest, reach] = [i, distance];
    });
    return nearest;
  }

  new ResizeObserver(() => {
    const first = camera.width === 0;
    if (canvas.clientWidth === 0) return;
    Object.assign(camera, { width: canvas.clientWidth, height: canvas.clientHeight });
    for (const each of [pen, painter]) {
      Object.assign(each.canvas, {
        width: camera.width * devicePixelRatio,
        height: camera.height * devicePixelRatio,
      });
      each.scale(devicePixelRatio, devicePixelRatio);
    }
    if (first) frameSpots();
    else repaint();
  }).observe(canvas);

  /** @type {Map<number, {x: number, y: number}>} */
  const fingers = new Map();
  let travelled = 0;
  canvas.addEventListener("pointerdown", ({ pointerId, offsetX, offsetY }) => {
    canvas.setPointerCapture(pointerId);
    if (fingers.size === 0) travelled = 0;
    fingers.set(pointerId, { x: offsetX, y: offsetY });
  });
  canvas.addEventListener("pointermove", (event) => {
    const before = fingers.get(event.pointerId);
    const spot = before ? undefined : network.spots[spotUnder(event)];
    showTip(spot?.name ?? "", event);
    canvas.classList.toggle("over", Boolean(spot));
    if (!before) return;
    const now = { x: event.offsetX, y: event.offsetY };
    const other = [...fingers.values()].find((finger) => finger !== before);
    fingers.set(event.pointerId, now);
    travelled += Math.hypot(now.x - before.x, now.y - before.y);
    if (!other) return pan(now.x - before.x, now.y - before.y);
    const apart = (/** @type {typeof now} */ finger) =>
      Math.hypot(finger.x - other.x, finger.y - other.y) || 1;
    return zoom(apart(now) / apart(before), other.x, other.y);
  });
  canvas.addEventListener("pointerup", (event) => {
    if (fingers.delete(event.pointerId) && travelled < 5) choose(spotUnder(event));
  });
  canvas.addEventListener("pointercancel", ({ pointerId }) => fingers.delete(pointerId));
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      zoom(
        Math.exp(-event.deltaY / (event.deltaMode === 0 ? 400 : 12)),
        event.offsetX,
        event.offsetY,
      );
    },
    { passive: false },
  );
  canvas.addEventListener("keydown", (event) => {
    const act = {
      ArrowLeft: () => pan(60, 0),
      ArrowRight: () => pan(-60, 0),
      ArrowUp: () => pan(0, 60),
      ArrowDown: () => pan(0, -60),
      "+": () => zoom(1.5),
      "=": () => zoom(1.5),
      "-": () => zoom(1 / 1.5),
      0: () => frameSpots(),
      Escape: () => choose(-1),
    }[event.key];
    if (!act || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    act();
  });
  return { canvas, emphasis, zoom, frameSpots, repaint };
}
