// The puzzle's rules and its theme.

import { byId, element } from "../../web/dom.js";
import { bind, bindKey, offer } from "./fields.js";
import { setup } from "./setup.js";
import { store } from "./store.js";
import { themes } from "./themes.js";

const rules = () => store.draft.rules;

function forbidBox(name) {
  const write = (forbidden) => {
    const others = rules().forbid.filter((other) => other !== name);
    rules().forbid = forbidden ? [...others, name] : others;
  };
  const box = bind(element("input", { type: "checkbox" }), () => rules().forbid.includes(name), write);
  return element("label", { class: "tick" }, box, element("code", {}, name));
}

function refresh() {
  byId("forbidden").textContent = rules().forbid.join(", ");
  const select = byId("theme");
  for (const name of [...themes.keys()].slice(select.length)) select.append(new Option(name, name));
}

export function startRulesForm() {
  bindKey(byId("max-actions"), rules, "max_actions");
  bindKey(byId("avoid-sharks"), rules, "avoid_sharks");
  bindKey(byId("trail"), rules, "trail");
  byId("forbid").append(...setup.vocabulary.map(forbidBox));
  offer(byId("theme"), setup.themes.map((name) => [name, `editor.theme_${name}`]));
  bindKey(byId("theme"), () => store.draft, "theme");
  store.listen(refresh);
}
