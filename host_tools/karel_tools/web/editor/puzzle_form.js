// What belongs to the whole puzzle: its words, its rules, its programs, its challenge and its points.

import { element } from "../shared/dom.js";
import { byId, door, root, say, setup, texts } from "./context.js";
import { showNotice } from "./feedback.js";
import { bind, bindKey, offer, store, themes } from "./store.js";

const draft = () => store.draft;

// The title, the task, the lesson and each hint are one string, or a string for each language.
const isTranslated = (text) => typeof text !== "string";
const isUnfiled = (text) => !isTranslated(text) && text !== "";
const textPlaces = () => [
  ...["title", "task", "lesson"].map((key) => [draft(), key]),
  ...draft().hints.map((_, index) => [draft().hints, index]),
];
const allTexts = () => textPlaces().map(([owner, key]) => owner[key]);
const languageName = (lang) => texts.catalogue[lang]?.["page.language_name"] ?? lang;

/** The languages to offer a field for. A lone "" stands for one text in no named language. */
function languages() {
  if (!byId("translate").checked) return [""];
  return [...new Set([...Object.keys(texts.catalogue), ...allTexts().filter(isTranslated).flatMap(Object.keys)])];
}

// The fields are built again only when this changes, so that typing keeps the focus.
let builtFor = "";
function wordingShape() {
  const asks = byId("translate").checked;
  return JSON.stringify([texts.language, languages(), allTexts().map((text) => asks && isUnfiled(text))]);
}

function textField(tag, name, lang, owner, key) {
  const read = () => (lang ? owner()[key][lang] : owner()[key]) ?? "";
  const write = (value) => {
    owner()[key] = lang ? { ...owner()[key], [lang]: value } : value;
  };
  const attributes = { type: tag === "input" && "text", lang: lang || null };
  const field = element(tag, { ...attributes, "aria-label": lang ? `${name} (${lang})` : name });
  return element("label", {}, Boolean(lang) && element("code", {}, lang), bind(field, read, write));
}

function textFields(tag, name, owner, key) {
  const fields = (isUnfiled(owner()[key]) ? [""] : languages()).map((lang) => textField(tag, name, lang, owner, key));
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
    textFields("textarea", say("hint", { number }), () => draft().hints, index),
    element("button", { type: "button", "aria-label": say("remove_hint", { number }), onclick }, "×"),
  );
}

// The page's language says nothing of the language that the teacher wrote in, so it asks.
function languageButton(lang) {
  const onclick = () => {
    store.change(() => {
      for (const [owner, key] of textPlaces()) if (isUnfiled(owner[key])) owner[key] = { [lang]: owner[key] };
    });
    byId("wording").querySelector("input").focus();
  };
  return element("button", { type: "button", lang, onclick }, languageName(lang));
}

function refreshWording() {
  const translate = byId("translate");
  translate.disabled = allTexts().some(isTranslated);
  translate.checked ||= translate.disabled;
  byId("which-language").hidden = !(translate.checked && allTexts().some(isUnfiled));
  if (wordingShape() === builtFor) return;
  builtFor = wordingShape();
  const fields = () => [...byId("words").querySelectorAll("fieldset")];
  const focused = fields().findIndex((set) => set.contains(root.activeElement));
  byId("wording").replaceChildren(
    textFields("input", say("title"), draft, "title"),
    textFields("textarea", say("task"), draft, "task"),
    ...draft().hints.map(hintFields),
  );
  byId("lesson").replaceChildren(textFields("textarea", say("lesson"), draft, "lesson"));
  fields()[focused]?.querySelector("input, textarea").focus();
}

function startWording() {
  byId("languages").append(...Object.keys(texts.catalogue).map(languageButton));
  byId("translate").addEventListener("change", () => store.notify());
  byId("add-hint").addEventListener("click", () => {
    store.change(({ hints }) => hints.push(""));
    byId("wording").lastChild.querySelector("textarea").focus();
  });
  store.listen(refreshWording);
}

const rules = () => store.draft.rules;

function forbidBox(name) {
  const write = (forbidden) => {
    const others = rules().forbid.filter((other) => other !== name);
    rules().forbid = forbidden ? [...others, name] : others;
  };
  const box = bind(element("input", { type: "checkbox" }), () => rules().forbid.includes(name), write);
  return element("label", { class: "tick" }, box, element("code", {}, name));
}

function refreshRules() {
  byId("forbidden").textContent = rules().forbid.join(", ");
  const select = byId("theme");
  const own = [...new Set([...themes.keys(), draft().theme])].filter((name) => !setup.themes.includes(name));
  const offered = [...select.options].slice(setup.themes.length);
  if (String(own) === String(offered.map(({ value }) => value))) return;
  for (const option of offered) option.remove();
  select.append(...own.map((name) => new Option(name, name)));
  select.value = draft().theme;
}

function startRules() {
  bindKey(byId("max-actions"), rules, "max_actions");
  bindKey(byId("avoid-sharks"), rules, "avoid_sharks");
  bindKey(byId("trail"), rules, "trail");
  bindKey(byId("stop-on-flag"), rules, "stop_on_flag");
  bindKey(byId("labels"), draft, "labels");
  byId("forbid").append(...setup.vocabulary.map(forbidBox));
  offer(byId("theme"), setup.themes.map((name) => [name, `editor.theme_${name}`]));
  bindKey(byId("theme"), draft, "theme");
  store.listen(refreshRules);
}

const challenge = () => draft().challenge;

function skillChoice(skill) {
  const lists = ["use", "avoid"];
  const write = (chosen) => {
    for (const list of lists) {
      challenge()[list] = [...challenge()[list].filter((other) => other !== skill), ...(list === chosen ? [skill] : [])];
    }
  };
  const choices = [["", "editor.skill_free"], ["use", "editor.skill_use"], ["avoid", "editor.skill_avoid"]];
  const select = offer(element("select", { id: `skill-${skill}` }), choices);
  bind(select, () => lists.find((list) => challenge()[list].includes(skill)) ?? "", write);
  return element("label", { class: "spread" }, element("span", { "data-text": `editor.skill_${skill}` }), select);
}

async function beginAnswer() {
  const { text, refused } = await door.ask("starter", { draft: draft() });
  if (refused) return showNotice("bad", refused);
  if (!draft().answer.trim()) store.change(() => (draft().answer = text));
  const [box, pass] = [byId("answer"), draft().answer.search(/(?<=^ +)pass$/m)];
  box.focus();
  if (pass >= 0) box.setSelectionRange(pass, pass + "pass".length);
}

function startHomework() {
  bindKey(byId("answer"), draft, "answer");
  byId("begin-answer").addEventListener("click", beginAnswer);
  store.listen(() => (byId("begin-answer").hidden = Boolean(draft().answer.trim())));
  bindKey(byId("coach"), draft, "coach");
  bindKey(byId("starter"), draft, "starter");
  bindKey(byId("points"), draft, "points");
  bindKey(byId("max-lines"), challenge, "max_lines");
  bindKey(byId("challenge-points"), challenge, "points");
  byId("skills").append(...setup.skills.map(skillChoice));
  store.listen(() => (byId("points").placeholder = draft().worlds.length));
}

export function startPuzzleForm() {
  startWording();
  startRules();
  startHomework();
}
