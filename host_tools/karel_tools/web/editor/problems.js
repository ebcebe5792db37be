// @ts-check
// What Python is asked after each edit: the problems, a trial of the programs, the board's screen.

import { element } from "../shared/dom.js";
import { markLine } from "./code_box.js";
import { byId, door, say, setup, texts, wordsOf } from "./context.js";
import { labelOf, store, wrongFields } from "./store.js";
import { record } from "./world_form.js";

/** @import { Line } from "./context.js" */
/** @import { Pane } from "./pane.js" */

/**
 * See notes.py. `part` is "start", "goal", "answer" or "starter".
 * @typedef {object} Note
 * @property {Line} text
 * @property {string} kind
 * @property {number | null} [world]
 * @property {string | null} [part]
 * @property {number | null} [corner]
 * @property {number | null} [line]
 * @property {boolean} [recordable]
 */

const CHECK_PAUSE_MS = 150;
const SCREEN_PAUSE_MS = 350;
const TRIAL_PAUSE_MS = 600;
// No change to these can change what a program does.
const WORDS = ["title", "task", "hints", "lesson", "points", "coach"];

/** Asks after each pause in the changes, one question at a time, and drops stale answers. */
class Question {
  /** @type {any} */
  answer = null;
  #answered = "";
  #timer = 0;
  #isWaiting = false;

  /**
   * @param {string} job
   * @param {number} pause in milliseconds
   * @param {() => object | null} request null while there is nothing to ask
   * @param {() => void} onAnswer
   */
  constructor(job, pause, request, onAnswer) {
    this.job = job;
    this.pause = pause;
    this.request = request;
    this.onAnswer = onAnswer;
    store.listen(() => this.#later());
    door.addEventListener("return", () => {
      this.#answered = "";
      this.#later();
    });
  }

  get isCurrent() {
    return this.#answered === JSON.stringify(this.request());
  }

  #later() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#send(), this.pause);
  }

  async #send() {
    if (this.#isWaiting || this.isCurrent) return;
    const request = this.request();
    const asked = JSON.stringify(request);
    this.#isWaiting = true;
    const answer = request && (await door.ask(this.job, JSON.parse(asked)));
    this.#isWaiting = false;
    if (asked !== JSON.stringify(this.request())) return this.#later();
    [this.answer, this.#answered] = [answer, asked];
    this.onAnswer();
  }
}

/** Python takes what is left out from the draft's `original`. @param {string[]} keys */
const draftWithout = (keys) =>
  Object.fromEntries(Object.entries(store.draft).filter(([key]) => !keys.includes(key)));

function trialRequest() {
  const { answer, starter } = store.draft;
  const isWanted = (answer + starter).trim() && byId("answer").offsetParent;
  return isWanted ? { draft: draftWithout(WORDS) } : null;
}

/** @param {Question} question @returns {Note[]} */
function notesOf({ answer }) {
  const refusals = answer?.refused?.map((/** @type {Line} */ text) => ({ text, kind: "warn" }));
  return refusals ?? answer?.notes ?? [];
}

/** @param {Note} note */
function noteItem({ text, kind, world, part, recordable }) {
  const isOneOfMany = world != null && store.draft.worlds.length > 1;
  const place = [isOneOfMany && say("world", { number: world + 1 }), part && say(part)];
  const onclick = () => {
    if (world != null) store.show(world);
    const target = byId(part ?? "start");
    (target.querySelector("canvas") ?? target).focus();
  };
  const name = place.filter(Boolean).join(" · ");
  const recording = say("record", { count: store.draft.worlds.length });
  return element(
    "li",
    { class: kind },
    name && element("button", { type: "button", onclick }, name),
    wordsOf(text),
    recordable && element("button", { type: "button", onclick: () => record(false) }, recording),
  );
}

/** @param {HTMLInputElement} field */
function faultOf({ type, step }) {
  if (type !== "number") return "wrong_keys";
  return step === "any" ? "wrong_number" : "wrong_whole_number";
}

/** @type {Note[]} */
let shownNotes = [];

export const hasProblems = () => shownNotes.some(({ kind }) => kind === "bad");

/** @param {Pane[]} panes */
export function startProblems(panes) {
  const checkRequest = () => ({ draft: draftWithout(["answer"]) });
  const questions = [
    new Question("check", CHECK_PAUSE_MS, checkRequest, show),
    new Question("trial", TRIAL_PAUSE_MS, trialRequest, show),
  ];
  let shownAs = "";

  function show() {
    const isBusy = !questions.every((question) => question.isCurrent);
    const mistyped = wrongFields().map((field) => ({
      text: () => say(faultOf(field), labelOf(field)),
      kind: "bad",
    }));
    const found = [...mistyped, ...questions.flatMap(notesOf)];
    // Good news must not outlive the draft that earned it.
    const notes = found.filter(({ kind }) => !isBusy || kind !== "good");
    if (notes.every(({ kind }) => kind === "good")) {
      const [key, kind] = isBusy ? ["checking", "muted"] : ["no_problems", "good"];
      notes.unshift({ text: () => say(key), kind });
    }
    shownNotes = notes;
    byId("problems").ariaBusy = String(isBusy);
    const words = notes.map(({ text }) => wordsOf(text));
    const shape = JSON.stringify([notes, words, texts.language, store.draft.worlds.length]);
    if (shape !== shownAs) byId("problems").replaceChildren(...notes.map(noteItem));
    shownAs = shape;
    markPlaces(panes);
  }
  store.listen(show);
}

/** @param {Pane[]} panes */
function markPlaces(panes) {
  for (const id of ["answer", "starter"]) {
    markLine(id, shownNotes.find(({ part }) => part === id)?.line);
  }
  for (const pane of panes) {
    const marks = shownNotes
      .filter(({ world, part }) => world === store.number && part === pane.part)
      .flatMap(({ corner }) => corner ?? []);
    if (String(marks) !== String(pane.marks)) Object.assign(pane, { marks }).draw();
  }
}

/** Only `karel edit` has a virtual board. */
export function startBoardScreen() {
  const [select, image, excuse] = ["board", "preview", "no-preview"].map(byId);
  const request = () => ({
    draft: draftWithout(["answer", "starter", "lesson"]),
    number: store.number,
    board: select.value,
  });
  const question = new Question("board_screen", SCREEN_PAUSE_MS, request, show);
  function show() {
    const { image: source, refused } = question.answer ?? {};
    if (source && image.src !== source) image.src = source;
    [image.hidden, excuse.hidden] = [!source, !refused];
    excuse.textContent = refused ? wordsOf(refused[0]) : "";
  }
  const boards = Object.entries(setup.boards);
  select.append(...boards.map(([id, size]) => new Option(`${id} (${size})`, id)));
  select.value = setup.board;
  select.addEventListener("change", () => store.notify());
  store.listen(show);
  byId("on-board").hidden = false;
}
