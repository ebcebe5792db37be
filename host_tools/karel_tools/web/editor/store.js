// The draft with its history, and the form fields that are tied to it. drafts.py describes the draft.

import { element } from "../shared/dom.js";
import { loadTheme } from "../shared/theme.js";
import { setup, texts } from "./server_link.js";

const MOST_STEPS = 300;

class Store {
  number = 0;
  past = [];
  future = [];
  listeners = [];

  open(draft) {
    this.draft = draft;
    this.text = this.savedText = JSON.stringify(draft);
  }

  get world() {
    return this.draft.worlds[this.number];
  }

  get unsaved() {
    return this.text !== this.savedText;
  }

  /**
   * Changes in a row with the same `group`, as in one drag or one field, undo as one step.
   * `worldBefore` is the world shown as that step found it.
   */
  change(edit, group = null) {
    const before = this.snapshot();
    if (!group || group !== this.group) this.worldBefore = structuredClone(this.world);
    edit(this.draft);
    this.text = JSON.stringify(this.draft);
    if (this.text !== before.text) {
      if (!group || group !== this.group) this.past = [...this.past.slice(-MOST_STEPS), before];
      this.group = group;
      this.future = [];
    }
    this.notify();
  }

  undo() {
    this.travel(this.past, this.future);
  }

  redo() {
    this.travel(this.future, this.past);
  }

  travel(from, to) {
    if (!from.length) return;
    to.push(this.snapshot());
    Object.assign(this, from.pop(), { group: null });
    this.draft = JSON.parse(this.text);
    this.notify();
  }

  snapshot() {
    return { text: this.text, number: this.number };
  }

  show(number) {
    this.number = Math.min(number, this.draft.worlds.length - 1);
    this.group = null;
    this.notify();
  }

  listen(listener) {
    this.listeners.push(listener);
  }

  notify() {
    for (const listener of this.listeners) listener();
  }
}

export const store = new Store();

/** The built-in themes, and any sheet that the file names. */
export const themes = new Map();
export const currentTheme = () => themes.get(store.draft.theme) ?? themes.get(setup.themes[0]);

export async function addThemes(byName) {
  for (const [name, json] of Object.entries(byName)) themes.set(name, await loadTheme(json));
}

const refreshers = new WeakMap();

function valueIn(field) {
  if (field.type === "checkbox") return field.checked;
  if (field.type === "number") return field.value === "" ? null : field.valueAsNumber;
  return field.value;
}

/** `read()` gives the field's value from the draft, and `write(value)` puts it there. */
export function bind(field, read, write, change = (edit, group) => store.change(edit, group)) {
  let shown;
  const show = () => {
    shown = read();
    if (valueIn(field) === shown && field.validity.valid) return;
    field[field.type === "checkbox" ? "checked" : "value"] = shown ?? "";
  };
  const isTyped = field.type !== "checkbox" && field.tagName !== "SELECT";
  if (field.type === "number") field.max ||= setup.maxCount;
  field.addEventListener("input", () => {
    if (field.validity.valid) change(() => write(valueIn(field)), isTyped ? field : null);
  });
  field.addEventListener("keydown", (event) => event.key === "Enter" && field.reportValidity());
  field.addEventListener("blur", show);
  // What is half typed stays until the draft itself changes.
  refreshers.set(field, () => (read() !== shown || document.activeElement !== field) && show());
  return field;
}

/** Binds a field to one key of the object that `owner()` gives. */
export function bindKey(field, owner, key) {
  return bind(field, () => owner()[key], (value) => (owner()[key] = value));
}

/** `choices` pairs each option's value with the code of its text. */
export function offer(select, choices) {
  select.append(...choices.map(([value, code]) => element("option", { value, "data-text": code })));
  texts.translate(select);
  return select;
}

export function refreshFields() {
  for (const field of document.querySelectorAll("input, select, textarea")) refreshers.get(field)?.();
}
