// Ties form fields to the draft, both ways.

import { element } from "../../web/dom.js";
import { setup, texts } from "./setup.js";
import { store } from "./store.js";

const refreshers = new WeakMap();

function valueOf(field) {
  if (field.type === "checkbox") return field.checked;
  if (field.type === "number") return field.value === "" ? null : field.valueAsNumber;
  return field.value;
}

/** `read()` gives the field's value from the draft, and `write(value)` puts it there. */
export function bind(field, read, write, eventName = "input") {
  let shown;
  const show = () => {
    shown = read();
    if (valueOf(field) === shown && field.validity.valid) return;
    field[field.type === "checkbox" ? "checked" : "value"] = shown ?? "";
  };
  const isTyped = field.type !== "checkbox" && field.tagName !== "SELECT";
  if (field.type === "number") field.max ||= setup.maxCount;
  field.addEventListener(eventName, () => {
    if (field.reportValidity()) store.change(() => write(valueOf(field)), isTyped ? field : null);
  });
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
