// The frame of the app, and which view an address opens.

import { showDialog, viewHead } from "./controls.js";
import { button, fill, html } from "./dom.js";
import { finder } from "./finder.js";
import { post } from "./server.js";
import { addsFiles, readFiles } from "./sources.js";
import { addressOf, everyone, personAddress, refreshState, state } from "./store.js";
import { startTips } from "./tips.js";
import { dataView, welcomeView } from "./view_data.js";
import { expertsView } from "./view_experts.js";
import { mapView } from "./view_map.js";
import { namesView } from "./view_names.js";
import { pairsView } from "./view_pairs.js";
import { partnersView, peopleView, personView } from "./view_people.js";
import { recordView } from "./view_record.js";
import { changeData, failure } from "./waiting.js";

/** @type {Map<string, {title: string, draw: View, under?: string}>} */
const views = new Map([
  ["data", { title: "Data", draw: dataView }],
  ["names", { title: "Names", draw: namesView }],
  ["pairs", { title: "Collaborations", draw: pairsView }],
  ["people", { title: "People", draw: peopleView }],
  ["person", { title: "People", draw: personView, under: "people" }],
  ["partners", { title: "Partners", draw: partnersView }],
  ["experts", { title: "Experts", draw: expertsView }],
  ["map", { title: "Map", draw: mapView }],
  ["record", { title: "Track record", draw: recordView }],
]);

const masthead = /** @type {HTMLElement} */ (document.getElementById("masthead"));
const main = /** @type {HTMLElement} */ (document.getElementById("view"));

function quit() {
  showDialog(
    "Quit tiecast?",
    "Quit",
    async () => {
      await post("quit", {});
      sessionStorage.clear();
      removeEventListener("hashchange", followAddress);
      fill(masthead);
      fill(
        main,
        viewHead(
          "tiecast has stopped",
          "Its copies of your files are removed. You can close this tab.",
        ),
      );
    },
    html(
      "p",
      {},
      "This removes the app's copies of your files, with any decisions that you have not downloaded.",
    ),
  );
}

function drawMasthead() {
  const { data } = state;
  const search = html("div", { class: "search" });
  if (data) {
    // The view that needs this list reports any failure.
    everyone(data, "author").then(
      ({ rows }) => {
        const box = finder("Find a person", rows, (name) => location.assign(personAddress(name)));
        box.querySelector("input")?.setAttribute("placeholder", "Find a person");
        fill(search, box);
      },
      () => search.remove(),
    );
  }
  const files =
    data &&
    `${data.files[0].name}${data.files.length > 1 ? ` and ${data.files.length - 1} more` : ""}`;
  fill(
    masthead,
    html(
      "div",
      { class: "top" },
      html("span", { class: "brand" }, html("img", { src: "icon.svg", alt: "" }), "tiecast"),
      html("span", { class: "source hint" }, files),
      search,
      button("Quit", quit, "link"),
    ),
    data &&
      html(
        "nav",
        { "aria-label": "Views" },
        [...views]
          .filter(([, { under }]) => !under)
          .map(([name, { title }]) => html("a", { href: addressOf(name) }, title)),
      ),
  );
}

function drawView() {
  const [asked, query] = location.hash.slice(2).split(/\?(.*)/s);
  const name = views.has(asked) ? asked : "data";
  const view = views.get(name);
  if (!view) return;
  for (const link of masthead.querySelectorAll("nav a")) {
    if (link.getAttribute("href") === addressOf(view.under ?? name))
      link.setAttribute("aria-current", "page");
    else link.removeAttribute("aria-current");
  }
  document.title = state.data ? `${view.title} · tiecast` : "tiecast";
  main.className = state.data ? `view-${name}` : "";
  fill(main, state.data ? view.draw(state.data, new URLSearchParams(query)) : welcomeView());
}

function followAddress() {
  drawView();
  scrollTo(0, 0);
  main.focus({ preventScroll: true });
}

addEventListener("datachange", (event) => {
  const done = /** @type {CustomEvent} */ (event).detail;
  const onData = !state.data || main.className === "" || main.className === "view-data";
  // After a failure, only the view of the data has anything new to show.
  if (!done && !(onData && state.waiting > 0)) return;
  if (!done) document.querySelector("#toasts .failure")?.remove();
  drawMasthead();
  followAddress();
});

// A file that is dropped anywhere is read, since the browser would otherwise leave the app for it.
addEventListener("dragover", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.add("dragging");
});
addEventListener("dragleave", () => document.body.classList.remove("dragging"));
addEventListener("drop", (event) => {
  document.body.classList.remove("dragging");
  const files = [...(event.dataTransfer?.files ?? [])];
  if (files.length === 0) return;
  event.preventDefault();
  history.pushState(null, "", addressOf("data"));
  if (main.className !== "view-data") followAddress();
  readFiles(files, addsFiles());
});

async function start() {
  main.tabIndex = -1;
  startTips();
  await refreshState();
  addEventListener("hashchange", followAddress);
  drawMasthead();
  drawView();
  if (state.loading) await changeData("Reading your data", state.loading);
  else if (state.failure && !state.data && state.waiting === 0)
    main.prepend(failure(state.failure, null));
}

start().catch((error) => fill(main, failure(error, null)));
