// The filters of `predict`. Each is a setting in the address, under the name of its option.

import { field, select } from "./controls.js";
import { button, fill, html } from "./dom.js";
import { homes, keepInAddress } from "./store.js";
import { counted } from "./words.js";

/** Each option, with its label, the kind of place, and the field of papers that it needs. */
const placeFilters = [
  ["home", "Home institution", "institution", "institutions"],
  ["home-department", "Department", "department", "departments"],
  ["home-country", "Country", "country", "countries"],
];

/**
 * @param {URLSearchParams} params
 * @param {string[]} names
 */
export function filterArguments(params, names) {
  return Object.fromEntries([...params].filter(([name, value]) => value && names.includes(name)));
}

/**
 * @param {string} kind
 * @param {URLSearchParams} params
 */
function placeInput(kind, params) {
  const choices = html("datalist", { id: `every-${kind}` });
  const input = html("input", {
    type: "search",
    list: choices.id,
    placeholder: "Any",
    autocomplete: "off",
  });
  // A longer list would slow the browser. Any other name can still be typed.
  const most = 3000;
  const offer = async () => {
    const home = kind === "department" && params.get("home");
    const all = (await homes())(kind);
    const own = all.filter(({ name }) => home && name.endsWith(home));
    fill(
      choices,
      (own.length > 0 ? own : all)
        .slice(0, most)
        .map(({ name, people }) =>
          html("option", { value: name }, counted(people, "person", "people")),
        ),
    );
  };
  input.addEventListener("focus", offer);
  input.addEventListener("pointerenter", offer, { once: true });
  return { input, choices };
}

/**
 * @param {Data} data
 * @returns {[string, string, [string, string][]][]}
 */
function choiceFilters({ years, papers, fields }) {
  /**
   * @param {string} none
   * @param {number[]} numbers
   * @param {(n: number) => string} words
   * @returns {[string, string][]}
   */
  const numbered = (none, numbers, words) => [
    ["", none],
    ...numbers.map((n) => /** @type {[string, string]} */ ([String(n), words(n)])),
  ];
  /** @type {[string, string][]} */
  const apart = placeFilters
    .filter((place) => fields.includes(place[3]))
    .map(([, , kind, many]) => [kind, `Across ${many}`]);
  const recent = years
    .map(([year]) => year)
    .reverse()
    .slice(0, 15);
  return [
    [
      "links",
      "Show",
      [
        ["", "New collaborations"],
        ["repeat", "Those that may go on"],
      ],
    ],
    ["active-since", "Still active", numbered("Anyone", recent, (year) => `A paper since ${year}`)],
    [
      "min-papers",
      "Experience",
      numbered("Anyone", papers > 0 ? [2, 3, 5, 10, 20] : [], (n) => `${n} papers or more`),
    ],
    ["exclude-same", "Distance", [["", "Any pair"], ...apart]],
    [
      "at-most",
      "Each name appears",
      numbered("Any number of times", [1, 2, 3, 5], (n) => `At most ${counted(n, "time")}`),
    ],
  ];
}

/**
 * Only those of `names` that the data can serve.
 * @param {Data} data
 * @param {URLSearchParams} params
 * @param {string[]} names
 * @param {() => void} changed
 */
export function filterBar(data, params, names, changed) {
  /** @type {(HTMLInputElement | HTMLSelectElement)[]} */
  const controls = [];
  const clear = button(
    "Clear the filters",
    () => {
      for (const control of controls) control.value = "";
      controls[0].focus();
      apply();
    },
    "link",
  );
  const title = html("summary");
  function describe() {
    const set = controls.filter(({ value }) => value).length;
    clear.hidden = set === 0;
    title.textContent = set === 0 ? "Filters" : `Filters (${set} in use)`;
  }
  function apply() {
    for (const { name, value } of controls) params.set(name, value.trim());
    keepInAddress(params);
    describe();
    changed();
  }
  /**
   * @param {string} name
   * @param {string} label
   * @param {HTMLInputElement | HTMLSelectElement} control
   * @param {Child} [more]
   */
  function add(name, label, control, more) {
    Object.assign(control, { name, value: params.get(name) ?? "" });
    control.addEventListener("change", apply);
    controls.push(control);
    return field(label, control, more);
  }
  const fields = [
    placeFilters
      .filter(([name, , , needed]) => names.includes(name) && data.fields.includes(needed))
      .map(([name, label, kind]) => {
        const { input, choices } = placeInput(kind, params);
        return add(name, label, input, choices);
      }),
    choiceFilters(data)
      .filter(([name, , choices]) => names.includes(name) && choices.length > 1)
      .map(([name, label, choices]) => add(name, label, select(choices, null))),
  ];
  describe();
  // On a phone, and where the filters are few, the list matters more.
  const open = controls.length > 4 && matchMedia("(min-width: 40rem)").matches;
  return (
    controls.length > 0 &&
    html("details", { class: "filters", open }, title, html("div", {}, fields, clear))
  );
}
