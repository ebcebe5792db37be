// The problems and the board's screen, both asked of the server as the draft changes.

import { byId, element } from "../../web/dom.js";
import { ask, say, setup, texts } from "./setup.js";
import { store } from "./store.js";

const CHECK_PAUSE_MS = 150;
const PREVIEW_PAUSE_MS = 350;

/** Asks after each pause in the changes, one question at a time, and drops stale answers. */
function keepAsking(action, pause, details, onAnswer) {
  let [asked, timer, waiting] = ["", 0, false];
  const question = () => store.text + JSON.stringify(details());
  async function send() {
    if (waiting || question() === asked) return;
    [asked, waiting] = [question(), true];
    const answer = await ask(action, { draft: store.draft, ...details() });
    waiting = false;
    if (question() === asked) onAnswer(answer);
    else [asked, timer] = ["", setTimeout(send, pause)];
  }
  store.listen(() => {
    clearTimeout(timer);
    timer = setTimeout(send, pause);
  });
}

function noteItem({ text, kind, world, part }) {
  const name = world === null ? "" : say("world", { number: world + 1 });
  const place = [store.draft.worlds.length > 1 && name, part && say(part)].filter(Boolean).join(" · ");
  const onclick = () => {
    store.show(world);
    byId(part ?? "start").querySelector("canvas").focus();
  };
  return element("li", { class: kind }, place && element("button", { type: "button", onclick }, place), texts.pick(text));
}

export function startProblems(panes) {
  let [notes, shownAs] = [[], ""];
  function show() {
    const shape = JSON.stringify([notes, texts.language]);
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
    notes = answer.notes ?? answer.refused.map((text) => ({ text, kind: "bad", world: null }));
    show();
  });
}

export function startPreview() {
  const [select, image, excuse] = ["board", "preview", "no-preview"].map(byId);
  let refused;
  const explain = () => (excuse.textContent = refused ? texts.pick(refused[0]) : "");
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
