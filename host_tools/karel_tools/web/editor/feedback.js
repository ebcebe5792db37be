// What the page tells the teacher: the notice, the problems, and the board's screen.

import { byId, element } from "../shared/dom.js";
import { lossesBetween } from "./edits.js";
import { ask, say, server, setup, texts } from "./server_link.js";
import { store } from "./store.js";

const GOOD_NEWS_MS = 6000;
const CHECK_PAUSE_MS = 150;
const PREVIEW_PAUSE_MS = 350;

let notice = null;
let noticeTimer = 0;

/** A line is the server's text in every language, or a function that gives one of the page's own. */
const wordsOf = (line) => (typeof line === "function" ? line() : texts.pick(line));

export function closeNotice() {
  clearTimeout(noticeTimer);
  const hadFocus = byId("notice").contains(document.activeElement);
  notice = null;
  byId("notice").replaceChildren();
  if (hadFocus) byId("save").focus({ preventScroll: true });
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

/** Asks after each pause in the changes, one question at a time, and drops stale answers. */
function keepAsking(route, pause, details, onAnswer) {
  let [asked, timer, waiting] = ["", 0, false];
  const question = () => store.text + JSON.stringify(details());
  async function send() {
    if (waiting || question() === asked) return;
    [asked, waiting] = [question(), true];
    const answer = await ask(route, { draft: store.draft, ...details() });
    waiting = false;
    if (question() === asked) onAnswer(answer);
    else [asked, timer] = ["", setTimeout(send, pause)];
  }
  store.listen(() => {
    clearTimeout(timer);
    timer = setTimeout(send, pause);
  });
  server.addEventListener("return", () => {
    asked = "";
    send();
  });
}

function noteItem({ text, kind, world, part }) {
  const name = world === null ? "" : say("world", { number: world + 1 });
  const place = [store.draft.worlds.length > 1 && name, part && say(part)].filter(Boolean).join(" · ");
  const onclick = () => {
    store.show(world);
    byId(part ?? "start").querySelector("canvas").focus();
  };
  return element("li", { class: kind }, place && element("button", { type: "button", onclick }, place), wordsOf(text));
}

export function startProblems(panes) {
  let [notes, shownAs] = [[], ""];
  let checked = store.text;
  function show() {
    byId("problems").ariaBusy = String(checked !== store.text);
    const shape = JSON.stringify([notes, texts.language, store.draft.worlds.length]);
    if (shape !== shownAs) byId("problems").replaceChildren(...notes.map(noteItem));
    shownAs = shape;
    for (const pane of panes) {
      const here = notes.filter(({ world, part }) => world === store.number && (part ?? pane.part) === pane.part);
      const marks = here.map(({ corner }) => corner).filter((corner) => corner !== null);
      if (String(marks) !== String(pane.marks)) Object.assign(pane, { marks }).draw();
    }
  }
  store.listen(show);
  keepAsking("check", CHECK_PAUSE_MS, () => ({}), (answer) => {
    notes = answer.notes ?? answer.refused.map((text) => ({ text, kind: "warn", world: null }));
    checked = store.text;
    show();
  });
}

export function startPreview() {
  const [select, image, excuse] = ["board", "preview", "no-preview"].map(byId);
  let refused;
  const explain = () => (excuse.textContent = refused ? wordsOf(refused[0]) : "");
  select.append(...Object.entries(setup.boards).map(([id, size]) => new Option(`${id} (${size})`, id)));
  select.value = setup.board;
  select.addEventListener("change", () => store.notify());
  store.listen(explain);
  keepAsking("preview", PREVIEW_PAUSE_MS, () => ({ number: store.number, board: select.value }), (answer) => {
    refused = answer.refused;
    if (answer.image) image.src = answer.image;
    [image.hidden, excuse.hidden] = [!answer.image, !refused];
    explain();
  });
}
