// The title, the task and the hints. Each is one string, or a string for each language.

import { byId, element } from "../../web/dom.js";
import { bind } from "./fields.js";
import { say, setup, texts } from "./setup.js";
import { store } from "./store.js";

let builtFor = "";

const isTranslated = (text) => typeof text !== "string";
const allTexts = () => [store.draft.title, store.draft.task, ...store.draft.hints];

/** The languages to offer a field for. A lone "" stands for one text in no named language. */
function languages() {
  const maps = allTexts().filter(isTranslated);
  if (!maps.length && !byId("translate").checked) return [""];
  return [...new Set([...Object.keys(setup.catalogue), ...maps.flatMap(Object.keys)])];
}

// A plain string shows under the page's language, and stays plain until another is filled in.
function textField(tag, name, lang, owner, key) {
  const byLanguage = (text) => (isTranslated(text) ? text : { [lang && texts.language]: text });
  const write = (value) => {
    const text = owner()[key];
    const staysPlain = !isTranslated(text) && lang in byLanguage(text);
    owner()[key] = staysPlain ? value : { ...byLanguage(text), [lang]: value };
  };
  const attributes = { type: tag === "input" && "text", lang: lang || null };
  const field = element(tag, { ...attributes, "aria-label": lang ? `${name} (${lang})` : name });
  bind(field, () => byLanguage(owner()[key])[lang] ?? "", write);
  return element("label", {}, lang && element("code", {}, lang), field);
}

function textFields(tag, name, owner, key) {
  const fields = languages().map((lang) => textField(tag, name, lang, owner, key));
  return element("fieldset", {}, element("legend", {}, name), ...fields);
}

function hintFields(_, index) {
  const number = index + 1;
  const onclick = () => {
    store.change(({ hints }) => hints.splice(index, 1));
    byId("add-hint").focus();
  };
  return element(
    "div",
    { class: "hint" },
    textFields("textarea", say("hint", { number }), () => store.draft.hints, index),
    element("button", { type: "button", "aria-label": say("remove_hint", { number }), onclick }, "×"),
  );
}

// Built again only when its shape changes, so that typing keeps the focus.
function refresh() {
  const translate = byId("translate");
  translate.disabled = allTexts().some(isTranslated);
  translate.checked ||= translate.disabled;
  const shape = JSON.stringify([texts.language, languages(), store.draft.hints.length]);
  if (shape === builtFor) return;
  builtFor = shape;
  byId("wording").replaceChildren(
    textFields("input", say("title"), () => store.draft, "title"),
    textFields("textarea", say("task"), () => store.draft, "task"),
    ...store.draft.hints.map(hintFields),
  );
}

export function startWordingForm() {
  byId("translate").addEventListener("change", () => store.notify());
  byId("add-hint").addEventListener("click", () => {
    store.change(({ hints }) => hints.push(""));
    byId("wording").lastChild.querySelector("textarea").focus();
  });
  store.listen(refresh);
}
