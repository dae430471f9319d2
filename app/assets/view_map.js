// The map of the network, from `layout`, with its communities beside it.

import { checkbox, tabs, viewHead } from "./controls.js";
import { button, fill, html, nameLink, unfolding } from "./dom.js";
import { downloadMenu } from "./downloads.js";
import { finder } from "./finder.js";
import { mapCanvas } from "./map_canvas.js";
import { ask } from "./server.js";
import { addressOf, personAddress } from "./store.js";
import { awaited } from "./waiting.js";
import { capitalized, clipped, counted, itemsOf, nounsOf, percent, rowsOf } from "./words.js";

/** @param {Answer} answer */
function networkOf({ tables, summary }) {
  const spots = rowsOf(tables.places).map(({ author, x, y, community, coauthors }) => ({
    name: author,
    x,
    y,
    community: community - 1,
    color: summary.colors[community - 1],
    links: coauthors,
  }));
  const communities = rowsOf(tables.communities).map(({ name }, i) => ({
    name,
    label: clipped(itemsOf(name).slice(0, 2).join(" · "), 50),
    color: summary.colors[i],
    x: 0,
    y: 0,
    members: /** @type {number[]} */ ([]),
  }));
  spots.forEach(({ community }, i) => communities[community].members.push(i));
  for (const each of communities) {
    for (const axis of /** @type {const} */ (["x", "y"])) {
      each[axis] = Float32Array.from(each.members, (i) => spots[i][axis]).sort()[
        each.members.length >> 1
      ];
    }
  }
  const position = new Map(spots.map(({ name }, i) => [name, i]));
  const predictions = rowsOf(tables.predictions).filter(
    ({ source, target }) => position.has(source) && position.has(target),
  );
  const predicted = predictions.map(({ source, target }) => [
    position.get(source) ?? 0,
    position.get(target) ?? 0,
  ]);
  return {
    spots,
    communities,
    position,
    predictions,
    predicted,
    links: /** @type {number[][]} */ (summary.links),
  };
}

/**
 * @param {ReturnType<typeof networkOf>} network
 * @param {string} unit
 */
function explorer(network, unit) {
  const { spots, communities, position, predictions } = network;
  const nouns = nounsOf(unit);
  const map = mapCanvas(network, (spot) => emphasise(spot, -1));
  const card = html("div", { class: "card", role: "status", hidden: true });
  const list = html("ul", { class: "communities" });

  /**
   * @param {number} selected
   * @param {number} community
   */
  function emphasise(selected, community) {
    Object.assign(map.emphasis, { selected, community });
    map.repaint();
    [...list.querySelectorAll("button")].forEach((each, i) =>
      each.setAttribute("aria-pressed", String(i === community)),
    );
    card.hidden = selected < 0;
    if (selected < 0) return;
    const { name, links } = spots[selected];
    fill(
      card,
      nameLink(name, personAddress(name, unit)),
      html(
        "span",
        { class: "place" },
        `${counted(links, nouns.partner)} · ${communities[spots[selected].community].label}`,
      ),
      predictions
        .filter(({ source, target }) => name === source || name === target)
        .slice(0, 3)
        .map(({ source, target, chance }) =>
          html(
            "span",
            { class: "place" },
            `May work with ${name === source ? target : source}${chance ? ` (${percent(chance)})` : ""}`,
          ),
        ),
    );
  }
  const more = unfolding(
    list,
    communities,
    ({ name, color, members }, i) => {
      const dot = html("i");
      dot.style.background = color;
      const toggle = () => {
        const again = map.emphasis.community === i;
        emphasise(-1, again ? -1 : i);
        map.frameSpots(again ? undefined : members);
      };
      return html(
        "li",
        {},
        html(
          "button",
          { type: "button", "aria-pressed": "false", onclick: toggle },
          dot,
          html("span", {}, itemsOf(name).join(" · ")),
          html("small", {}, members.length.toLocaleString("en")),
        ),
      );
    },
    40,
  );
  const search = finder(
    "Find on the map",
    spots.map(({ name, links }) => ({ name, weight: links })),
    (name) => {
      const spot = position.get(name) ?? 0;
      emphasise(spot, -1);
      map.frameSpots([spot, ...network.links.filter((pair) => pair.includes(spot)).flat()]);
    },
  );
  const shown = checkbox(`Show ${counted(predictions.length, "predicted link")}`, {
    checked: true,
    onchange() {
      map.emphasis.predictions = shown.input.checked;
      map.repaint();
    },
  });
  const tool = (
    /** @type {string} */ sign,
    /** @type {string} */ label,
    /** @type {() => void} */ onclick,
  ) => html("button", { type: "button", class: "button", "aria-label": label, onclick }, sign);
  return html(
    "div",
    { class: "map" },
    html(
      "div",
      { class: "stage" },
      map.canvas,
      card,
      html(
        "div",
        { class: "zoom" },
        tool("+", "Zoom in", () => map.zoom(1.8)),
        tool("−", "Zoom out", () => map.zoom(1 / 1.8)),
        button("All", () => {
          emphasise(-1, -1);
          map.frameSpots();
        }),
      ),
    ),
    html(
      "aside",
      {},
      search,
      shown.node,
      html(
        "div",
        { class: "legend" },
        html("span", {}, "Communities"),
        html("span", {}, capitalized(nouns.many)),
      ),
      html("div", { class: "list" }, list, more),
    ),
  );
}

/** @type {View} */
export function mapView(data, params) {
  const unit = params.get("unit") ?? "author";
  // Without a limit on appearances, all lines would meet in a few hubs.
  const question = {
    command: "layout",
    unit,
    arguments: { top: data.people > 5000 ? "200" : "50", "at-most": "2" },
  };
  const units = ["author", "institution", "country"].filter(
    (each) => each === "author" || (!data.saved && data.fields.includes(nounsOf(each).many)),
  );
  return [
    viewHead(
      "The map",
      "Colours are communities, named by their topics. Dashed lines are predicted links.",
      downloadMenu(question, "map", { page: true, figures: { map: "Figure" } }),
    ),
    units.length > 1 &&
      tabs(
        "Who is on the map",
        units.map((each) => [
          capitalized(nounsOf(each).many),
          addressOf("map", { unit: each }),
          each === unit,
        ]),
      ),
    awaited("Drawing the map", async (watch) => {
      const network = networkOf(await ask(question, watch));
      if (network.spots.length === 0)
        return html("p", { class: "empty" }, "Nobody here has a link to draw.");
      const absent = unit === "author" ? data.people - network.spots.length : 0;
      return [
        explorer(network, unit),
        html(
          "p",
          { class: "hint" },
          "Drag to move, and scroll or pinch to zoom. Those who have worked together stand close, but long distances mean little, and colours repeat.",
          absent > 0 &&
            ` Not shown: ${counted(absent, "person", "people")} with no link, or the fewest.`,
        ),
      ];
    }),
  ];
}
