// The one message at the foot of the page.

import { byId, element } from "../../web/dom.js";
import { say, texts } from "./setup.js";

const GOOD_NEWS_MS = 6000;
let timer = 0;

export function closeNotice() {
  clearTimeout(timer);
  const hadFocus = byId("notice").contains(document.activeElement);
  byId("notice").replaceChildren();
  if (hadFocus) byId("save").focus();
}

/** `kind` is "good", which goes away, "warn" or "bad". `actions` maps text keys to functions. */
export function showNotice(kind, lines, actions = {}) {
  closeNotice();
  const button = ([key, onclick]) => element("button", { type: "button", onclick }, say(key));
  const buttons = Object.entries({ ...actions, close: closeNotice }).map(button);
  const paragraphs = lines.map((line) => element("p", {}, texts.pick(line)));
  const choices = kind !== "good" && element("div", { class: "row end" }, ...buttons);
  byId("notice").append(element("div", { class: kind }, ...paragraphs, choices));
  if (kind === "good") timer = setTimeout(closeNotice, GOOD_NEWS_MS);
  else if (buttons.length > 1) buttons[0].focus();
}

addEventListener("keydown", (event) => event.key === "Escape" && closeNotice());
