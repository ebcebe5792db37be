// What the page tells the teacher: the one notice at its foot.

import { element } from "../shared/dom.js";
import { byId, root, say, texts, wordsOf } from "./context.js";
import { lossesBetween } from "./edits.js";
import { store } from "./store.js";

const GOOD_NEWS_MS = 6000;

let notice = null;
let noticeTimer = 0;

export function closeNotice() {
  clearTimeout(noticeTimer);
  const hadFocus = byId("notice").contains(root.activeElement);
  notice = null;
  byId("notice").replaceChildren();
  if (hadFocus) byId("undo").focus({ preventScroll: true });
}

/**
 * The one message at the foot of the page. `kind` is "good", "warn" or "bad", and `actions` maps
 * text keys to functions. It goes at the draft's next change.
 */
export function showNotice(kind, lines, actions = {}) {
  closeNotice();
  notice = { kind, lines, actions, text: store.text };
  drawNotice();
  if (kind === "good" && !Object.keys(actions).length) noticeTimer = setTimeout(closeNotice, GOOD_NEWS_MS);
  else if (kind === "bad" && Object.keys(actions).length) byId("notice").querySelector("button").focus();
}

function drawNotice() {
  const { kind, lines, actions } = notice;
  const button = ([key, onclick]) => element("button", { type: "button", onclick }, say(key));
  const buttons = element("div", { class: "row end" }, ...Object.entries({ ...actions, close: closeNotice }).map(button));
  const words = element("div", {}, ...lines.map((line) => element("p", {}, wordsOf(line))));
  byId("notice").replaceChildren(element("div", { class: kind }, words, buttons));
  notice.language = texts.language;
}

export const undoButton = { undo: () => store.undo() };

/** Changes the world shown, and names each kind of thing that this takes away but was not `asked`. */
export function changeWorld(edit, group = null, asked = []) {
  const before = store.text;
  store.change(edit, group);
  if (store.text === before) return;
  const lost = Object.entries(lossesBetween(store.worldBefore, store.world)).filter(([kind]) => !asked.includes(kind));
  const things = lost.filter(([kind]) => !kind.endsWith("karel"));
  const list = () => listOf(things.map(([kind, count]) => say(`lost_${kind}`, { count })));
  const lines = lost.filter((each) => !things.includes(each)).map(([kind]) => () => say(`lost_${kind}`));
  if (things.length) lines.unshift(() => say("lost", { things: list() }));
  if (lines.length) showNotice("warn", lines, undoButton);
}

export const listOf = (words) => new Intl.ListFormat(texts.language).format(words);

export function startNotices() {
  addEventListener("keydown", (event) => event.key === "Escape" && closeNotice());
  store.listen(() => {
    if (notice && notice.text !== store.text) closeNotice();
    else if (notice && notice.language !== texts.language) drawNotice();
  });
}
