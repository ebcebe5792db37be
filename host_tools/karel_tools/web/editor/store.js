// The draft with its history, and the form fields that are tied to it. drafts.py describes the draft.

import { element } from "../shared/dom.js";
import { loadTheme } from "../shared/theme.js";
import { root, setup, texts } from "./context.js";

const MOST_STEPS = 2000;
const MOST_CHARACTERS_KEPT = 40_000_000;

// The fields whose text the draft could not take.
const wrong = new Set();

class Store {
  number = 0;
  past = [];
  future = [];
  listeners = [];

  /** @type {any} */
  draft = null;
  /** @type {any} The page's own note of where the draft came from. Undo brings it back too. */
  basis = {};

  open(draft) {
    Object.assign(this, { draft, basis: {}, number: 0, past: [], future: [], group: null });
    this.text = this.savedText = JSON.stringify(draft);
    wrong.clear();
  }

  /** As a step of the history, so that Undo goes back. */
  replace(draft, basis = this.basis) {
    wrong.clear();
    this.change(() => Object.assign(this, { draft, basis, number: 0 }));
  }

  get world() {
    return this.draft.worlds[this.number];
  }

  get unsaved() {
    return this.text !== this.savedText || wrong.size > 0;
  }

  /**
   * Changes in a row with the same `group`, as in one drag or one word, undo as one step.
   * `worldBefore` is the world shown as that step found it.
   */
  change(edit, group = null) {
    const before = this.snapshot();
    if (!group || group !== this.group) this.worldBefore = structuredClone(this.world);
    edit(this.draft);
    this.text = JSON.stringify(this.draft);
    if (this.text !== before.text) {
      const most = Math.min(MOST_STEPS, Math.ceil(MOST_CHARACTERS_KEPT / this.text.length));
      if (!group || group !== this.group) this.past = [...this.past.slice(-most), before];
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
    return { text: this.text, number: this.number, basis: this.basis };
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

export async function useThemes(byName) {
  const loaded = await Promise.all(Object.values(byName).map(loadTheme));
  themes.clear();
  Object.keys(byName).forEach((name, at) => themes.set(name, loaded[at]));
}

const refreshers = new WeakMap();

function valueIn(field) {
  if (field.type === "checkbox") return field.checked;
  if (field.type === "number") return field.value === "" ? null : field.valueAsNumber;
  return field.value;
}

/** `read()` gives the field's value from the draft, and `write(value)` puts it there. */
export function bind(field, read, write, change = (edit, group) => store.change(edit, group)) {
  let [shown, word, lastKind] = [undefined, {}, ""];
  const show = () => {
    shown = read();
    wrong.delete(field);
    if (valueIn(field) === shown && field.validity.valid) return;
    field[field.type === "checkbox" ? "checked" : "value"] = shown ?? "";
  };
  const isTyped = field.type !== "checkbox" && field.tagName !== "SELECT";
  if (field.type === "number") field.max ||= setup.maxCount;
  field.addEventListener("compositionstart", () => (word = {}));
  field.addEventListener("input", ({ inputType, data }) => {
    // Undo takes typing back word by word.
    if (inputType !== lastKind || /\s/.test(data ?? "") || /Paste|Drop|Line|Cut/.test(inputType)) word = {};
    lastKind = inputType;
    if (!field.validity.valid) {
      wrong.add(field);
      return store.notify();
    }
    wrong.delete(field);
    change(() => {
      write(valueIn(field));
      shown = read();
    }, isTyped ? word : null);
  });
  field.addEventListener("keydown", (event) => event.key === "Enter" && field.reportValidity());
  // What is half typed, or wrong, stays until the draft itself changes.
  refreshers.set(field, () => (read() !== shown || !(wrong.has(field) || (isTyped && root.activeElement === field))) && show());
  return field;
}

export const wrongFields = () => [...wrong];

/** What a message about a field needs to say. */
export function labelOf(field) {
  const name = field.ariaLabel ?? field.labels[0].querySelector("span").textContent;
  return { name, least: field.min, most: field.max, keys: field.placeholder };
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
  for (const field of root.querySelectorAll("input, select, textarea")) refreshers.get(field)?.();
}
