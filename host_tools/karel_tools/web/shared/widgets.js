// The app's small parts: icons, dialogs, notices, tabs and downloads.

import { byId, element } from "./dom.js";
import { say } from "./site.js";

const NOTICE_SECONDS = 8;

/** One of the drawings in page.html. */
export function icon(name) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  const use = svg.appendChild(document.createElementNS(svg.namespaceURI, "use"));
  use.setAttribute("href", `#icon-${name}`);
  svg.setAttribute("class", `icon icon-${name}`);
  svg.setAttribute("aria-hidden", "true");
  return svg;
}

export const paragraph = (text, look = "") => element("p", { class: look }, text);
export const list = (lines, look = "") => lines.length > 0 && element("ul", { class: look }, ...lines.map((line) => element("li", {}, line)));
export const button = (text, onclick, look = "") => element("button", { type: "button", class: look, onclick }, text);

/** Text with Karel's calls set as code, and each corner on one line. */
export function prose(text) {
  const marked = (piece) => (piece.startsWith("(") ? element("span", { class: "corner" }, piece) : element("code", {}, piece));
  return text.split(/([A-Za-z_]\w*\(\)|\(\d+, \d+\))/).map((piece, at) => (at % 2 ? marked(piece) : piece));
}

/** A dialog that is gone once it closes. `fill(content, buttons)` replaces what it shows. */
export function openDialog(title, look = "") {
  const [body, foot] = [element("div", { class: "dialog-body" }), element("div", { class: "dialog-foot" })];
  const close = element("button", { class: "quiet", "aria-label": say("app.close"), onclick: () => dialog.close() }, icon("close"));
  const head = element("div", { class: "dialog-head" }, element("h2", {}, title), close);
  const dialog = element("dialog", { class: look, "aria-label": title, onclose: () => dialog.remove() }, head, body, foot);
  dialog.fill = (content, buttons = []) => {
    body.replaceChildren(...content.filter(Boolean));
    foot.replaceChildren(...buttons.filter(Boolean));
    body.tabIndex = body.scrollHeight > body.clientHeight ? 0 : -1;
    (dialog.querySelector("[autofocus]") ?? foot.querySelector(".primary") ?? close).focus();
    return dialog;
  };
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** A button that closes its dialog and then acts. */
export function closing(text, action = () => {}, look = "") {
  return button(text, (event) => {
    event.target.closest("dialog").close();
    action();
  }, look);
}

/** A labelled choice among `[value, text]` pairs. */
export function menu(label, options, value, onchange) {
  const select = element("select", { onchange: () => onchange(select.value) }, ...options.map(([key, text]) => new Option(text, key, false, key === value)));
  return element("label", { class: "setting" }, element("span", {}, label), select);
}

export function nameForm(label, value, take) {
  const input = element("input", { autocomplete: "off", maxlength: 60, value });
  const onsubmit = (event) => {
    event.preventDefault();
    take(input.value.trim().replace(/\s+/g, " "));
  };
  return element("form", { onsubmit }, element("label", { class: "field" }, label, input));
}

/** The `parts` that show a link to this page with that hash, and a button to `copy` it. */
export function linkField(hash) {
  const link = location.href.split("#")[0] + hash;
  const field = element("input", { readonly: true, value: link, onfocus: () => field.select() });
  const copy = button(say("app.copy"), async () => {
    field.select();
    await navigator.clipboard?.writeText(link).then(() => (copy.textContent = say("app.copied")), () => {});
  }, "primary");
  const isLocal = location.protocol === "file:" || ["localhost", "127.0.0.1"].includes(location.hostname);
  return { link, copy, parts: [element("label", { class: "field" }, say("app.link"), field), isLocal && paragraph(say("app.link_local"), "halt warn")] };
}

/** @type {(text: string, action?: HTMLElement) => void} */
export function notify(text, action) {
  const notice = element("p", { class: "notice" }, text, action);
  byId("notices").replaceChildren(notice);
  setTimeout(() => notice.remove(), NOTICE_SECONDS * 1000);
}

export function announce(text) {
  byId("announcer").replaceChildren(paragraph(text));
}

/** The sentence for a job that Python did not answer. */
export function haltText(error) {
  if (!error?.reason) throw error;
  if (error.message) console.warn(error.message);
  const where = error.line ? `${say("app.was_at", { line: error.line })} ` : "";
  return where + say(`app.halt_${error.reason}`);
}

export function download(name, bytes, type = "application/zip") {
  const href = URL.createObjectURL(new Blob([bytes], { type }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A row of buttons is one stop for Tab, and the arrow keys move along it. */
/** @type {(row: HTMLElement, onMove?: (next: HTMLElement) => void) => void} */
export function rove(row, onMove = () => {}) {
  row.addEventListener("keydown", (event) => {
    const buttons = [...row.querySelectorAll("button")].filter((each) => each.offsetParent);
    const at = buttons.indexOf(event.target);
    const to = { ArrowRight: at + 1, ArrowLeft: at - 1, Home: 0, End: -1 }[event.key];
    if (to === undefined || at < 0) return;
    event.preventDefault();
    const next = buttons.at(to % buttons.length);
    [event.target.tabIndex, next.tabIndex] = [-1, 0];
    next.focus();
    onMove(next);
  });
}

/** Wires a tablist whose tabs name their panels in aria-controls. Gives `select(panel's id)`. */
export function tabs(list) {
  const all = [...list.querySelectorAll("[role=tab]")];
  const select = (id) => {
    for (const tab of all) {
      const isChosen = tab.getAttribute("aria-controls") === id;
      tab.setAttribute("aria-selected", isChosen);
      tab.tabIndex = isChosen ? 0 : -1;
      byId(tab.getAttribute("aria-controls")).classList.toggle("chosen", isChosen);
    }
  };
  for (const tab of all) tab.addEventListener("click", () => select(tab.getAttribute("aria-controls")));
  rove(list, (tab) => tab.click());
  return select;
}
