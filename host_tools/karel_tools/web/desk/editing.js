// @ts-check
// The puzzle editor on this page, for a teacher's unit and for a pupil's own drawing.

import {
  closeEditor,
  mountEditor,
  openPuzzle,
  requireValidFields,
  showSaveState,
  translateEditor,
} from "../editor/editor.js";
import { root } from "../editor/context.js";
import { showNotice, undoButton } from "../editor/feedback.js";
import { store } from "../editor/store.js";
import { toBase64 } from "../shared/base64.js";
import { byId, element } from "../shared/dom.js";
import { toLink } from "../shared/links.js";
import { site, texts } from "../shared/site.js";
import { linkField, openDialog, paragraph } from "../shared/widgets.js";
import { data, python, Refusal, say, whyNot } from "./context.js";
import { keeping } from "./keeping.js";
import { askJudgesBridge } from "./sealing.js";

/** @import { Entry, Work } from "./context.js" */

const SAVE_PAUSE_MS = 300;
// As in editor/jobs.py.
const RUNNING_JOBS = ["trial", "record"];

/**
 * @typedef {object} Edited
 * @property {Entry} entry  Each change is written to it.
 * @property {() => Promise<boolean>} keep  Then this is called. It says whether the change will last.
 */
/** @type {Edited | null} */
let edited = null;
let stem = "";
let isPupils = false;
let timer = 0;

const door = Object.assign(new EventTarget(), {
  /** @type {(job: string, request?: object) => Promise<any>} */
  ask(job, request = {}) {
    const asked = { job, request, stem };
    // A model answer that hangs must not take the saving with it. A pupil's drawing has none.
    const answer =
      isPupils || RUNNING_JOBS.includes(job)
        ? python.ask("edit", asked, ["opening", "desk"])
        : askJudgesBridge("edit", asked);
    return answer.catch((halt) => ({ refused: [() => whyNot(halt)] }));
  },
});

/** @type {(job: string, request?: object) => Promise<any>} */
async function demand(job, request) {
  const answer = await door.ask(job, request);
  if (!answer.refused) return answer;
  const words = (/** @type {any} */ line) =>
    typeof line === "function" ? line() : texts.pick(line);
  throw new Refusal(answer.refused.map(words).join("\n"));
}

/** @type {(code: string, onclick: () => void, look?: string) => HTMLElement} */
const control = (code, onclick, look = "primary") =>
  element("button", { class: look, "data-code": code, onclick }, say(code));

/**
 * @param {Edited} wanted
 * @param {Element[]} controls
 * @param {boolean} forPupil
 */
async function open(wanted, controls, forPupil) {
  const { entry } = wanted;
  [stem, isPupils] = [entry.stem ?? "", forPupil];
  const files = { [`${stem}.json`]: toBase64(new TextEncoder().encode(entry.text)) };
  const opened = await (entry.text ? demand("read", { files }) : demand("new"));
  if (!root.host.isConnected) {
    mountEditor(document.body, { setup: data.editor, texts, door }, []);
    store.listen(saveSoon);
  }
  edited = null;
  root.host.replaceChildren(...controls);
  const draft = { ...opened.draft, answer: entry.answer ?? "" };
  await openPuzzle({ ...opened, draft, themes: site.themes }, { name: stem, forPupil });
  edited = wanted;
  document.body.classList.add("editing");
  await saveNow();
}

function saveSoon() {
  if (!edited || !store.unsaved) return;
  showSaveState("unsaved");
  clearTimeout(timer);
  timer = setTimeout(saveNow, SAVE_PAUSE_MS);
}

async function saveNow() {
  clearTimeout(timer);
  const [saved, { text: drafted }] = [edited, store];
  if (!saved) return true;
  const draft = JSON.parse(drafted ?? "");
  const { text, refused } = await door.ask("text", { draft });
  if (refused) showNotice("bad", refused);
  if (refused) return false;
  Object.assign(saved.entry, { text, answer: draft.answer });
  const isKept = await saved.keep();
  if (saved !== edited) return true;
  store.savedText = drafted;
  showSaveState(store.unsaved ? "unsaved" : isKept ? "saved" : "in_tab");
  return true;
}

/** After the page's language has changed. The app's own texts do not have the desk's. */
export function translateEditing() {
  translateEditor();
  for (const each of root.host.querySelectorAll("button"))
    each.textContent = say(`${each.dataset.code}`);
}

export function leaveEditor() {
  const saved = saveNow();
  edited = null;
  closeEditor();
  document.body.classList.remove("editing");
  return saved;
}

/**
 * @param {Entry} entry
 * @param {() => void} onDone
 */
export async function editPuzzle(entry, onDone) {
  const done = async () => {
    if (!requireValidFields() || !(await saveNow())) return;
    leaveEditor();
    onDone();
  };
  const back = control("desk.done", done);
  Object.assign(back, { id: "done" }).setAttribute("aria-keyshortcuts", "Control+S");
  const keep = () => keeping.save().then(() => keeping.state === "kept");
  await open({ entry, keep }, [back], false);
  root.host.scrollIntoView();
}

/** @param {Work} work */
export async function drawPuzzle(work) {
  const [{ id }, entry] = [work.pupil, { stem: "my_puzzle", text: work.drawing }];
  const keep = async () => {
    const isTouched = store.past.length + store.future.length > 0;
    // The last save may come after another pupil has sat down.
    if (isTouched && work.pupil.id === id) work.keepDrawing(entry.text);
    return !work.trouble;
  };
  const send = async () => {
    if (!requireValidFields()) return;
    const { chapter, refused } = await door.ask("as_pupil", { draft: store.draft });
    if (refused) return showNotice("bad", refused);
    if (!("goal" in JSON.parse(chapter.data)))
      return showNotice("warn", [() => say("editor.no_goal_drawn")]);
    const hash = `#/?unit=${toLink(JSON.stringify({ [`${stem}.json`]: chapter.data }))}`;
    const { parts, copy } = linkField(hash);
    const tryIt = element("a", { class: "button", href: hash }, say("desk.try_it"));
    openDialog(say("desk.send_link")).fill(
      [paragraph(say("desk.send_help")), ...parts],
      [tryIt, copy],
    );
  };
  const startAfresh = async () => {
    const { draft, refused } = await door.ask("new");
    if (refused) return showNotice("bad", refused);
    store.replace({ answer: "", ...draft });
    showNotice("good", [() => say("desk.drawing_cleared")], undoButton);
  };
  const controls = [control("desk.new_drawing", startAfresh, ""), control("desk.send_link", send)];
  await open({ entry, keep }, controls, true);
  byId("desk").replaceChildren();
}
