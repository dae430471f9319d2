// The app's form controls.

import { button, fill, html } from "./dom.js";
import { finder } from "./finder.js";

let fieldCount = 0;

/**
 * @param {string} label
 * @param {HTMLElement} control
 * @param {Child} [more]
 */
export function field(label, control, more) {
  control.id = `field-${++fieldCount}`;
  return html("div", { class: "field" }, html("label", { for: control.id }, label), control, more);
}

/**
 * @param {[string, string][]} choices Each value with its words.
 * @param {string | null} value
 */
export function select(choices, value) {
  return html(
    "select",
    {},
    choices.map(([each, words]) =>
      html("option", { value: each, selected: each === value }, words),
    ),
  );
}

/**
 * @param {string} label
 * @param {Attributes} attributes
 */
export function checkbox(label, attributes) {
  const input = html("input", { type: "checkbox", ...attributes });
  return { input, node: html("label", { class: "check" }, input, label) };
}

/**
 * Links to the variants of a view.
 * @param {string} label
 * @param {[string, string, boolean][]} links Words, address, and whether it is open.
 */
export function tabs(label, links) {
  return html(
    "nav",
    { class: "tabs", "aria-label": label },
    links.map(([words, href, open]) => html("a", { href, "aria-current": open && "true" }, words)),
  );
}

/**
 * @param {string} title
 * @param {string} [lead]
 * @param {Child} [tools]
 */
export function viewHead(title, lead, tools) {
  return html(
    "header",
    { class: "view-head" },
    html("div", { class: "heading" }, html("h1", { tabindex: -1 }, title), tools),
    lead ? html("p", { class: "lead" }, lead) : null,
  );
}

/**
 * @param {string} title
 * @param {Child[]} content
 */
export function section(title, ...content) {
  return html("section", {}, html("div", { class: "heading" }, html("h2", {}, title)), content);
}

/**
 * @param {string} title
 * @param {Child[]} content
 */
export function fold(title, ...content) {
  return html("details", { class: "fold" }, html("summary", {}, title), content);
}

/** @param {string[]} notes */
export function noteList(notes) {
  return (
    notes.length > 0 &&
    html(
      "ul",
      { class: "remarks" },
      notes.map((note) => html("li", {}, note)),
    )
  );
}

/**
 * @param {() => unknown} submit
 * @param {string} look
 * @param {Child[]} content
 */
export function form(submit, look, ...content) {
  return html(
    "form",
    {
      class: look,
      onsubmit(/** @type {Event} */ event) {
        event.preventDefault();
        submit();
      },
    },
    content,
  );
}

/** @param {string} label */
export function submitButton(label) {
  return html("button", { type: "submit", class: "button primary" }, label);
}

/**
 * @param {string} title
 * @param {string} action
 * @param {() => unknown} act
 * @param {Child[]} content
 */
export function showDialog(title, action, act, ...content) {
  const dialog = html("dialog", { "aria-label": title });
  dialog.addEventListener("close", () => dialog.remove());
  const finish = () => {
    act();
    dialog.close();
  };
  dialog.append(
    form(
      finish,
      "",
      html("h2", {}, title),
      content,
      html(
        "div",
        { class: "actions" },
        submitButton(action),
        button("Close", () => dialog.close()),
      ),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
}

/**
 * @param {string} label
 * @param {(files: File[]) => unknown} take
 * @param {Attributes} [attributes]
 */
export function fileButton(label, take, attributes = {}) {
  const input = html("input", { type: "file", hidden: true, multiple: attributes.multiple });
  input.addEventListener("change", () => {
    if (input.files?.length) take([...input.files]);
    input.value = "";
  });
  return [button(label, () => input.click(), String(attributes.class ?? "button")), input];
}

/**
 * Several people, chosen one by one. It changes `names`.
 * @param {string} label
 * @param {Findable[]} people
 * @param {string[]} names
 * @param {() => void} changed
 */
export function peoplePicker(label, people, names, changed) {
  const chosen = html("ul", { class: "tags" });
  const box = finder(label, people, (name) => {
    if (!names.includes(name)) names.push(name);
    update();
  });
  function update() {
    fill(
      chosen,
      names.map((name, i) =>
        html(
          "li",
          {},
          name,
          html(
            "button",
            {
              type: "button",
              "aria-label": `Remove ${name}`,
              onclick() {
                names.splice(i, 1);
                update();
                box.querySelector("input")?.focus();
              },
            },
            "×",
          ),
        ),
      ),
    );
    changed();
  }
  update();
  return html("div", {}, box, chosen);
}
