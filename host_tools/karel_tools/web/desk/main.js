// @ts-check
// The teacher's desk at #/teach: the units, and for each Write, Hand out and Mark.

import { focusEditor } from "../editor/editor.js";
import { openInEditor } from "../editor/file_opening.js";
import { fileAsBase64 } from "../shared/base64.js";
import { byId, element } from "../shared/dom.js";
import { resource } from "../shared/resources.js";
import { site, texts } from "../shared/site.js";
import { button, closing, notify, openDialog, paragraph, rove } from "../shared/widgets.js";
import { data, say, setContext, withWaiting } from "./context.js";
import { drawPuzzle, leaveEditor, translateEditing } from "./editing.js";
import { handingOut } from "./handing_out.js";
import { keeping } from "./keeping.js";
import { Marking, stopMarking, takeHandedIn } from "./marking.js";
import { askJudge, dismissJudge } from "./sealing.js";
import { writing } from "./writing.js";

/** @import { Entry, Python, Unit, Work } from "./context.js" */
/** @typedef {ReturnType<typeof start>} Desk */

/** @type {Record<string, (unit: Unit) => unknown[]>} */
const STEPS = {
  write: (unit) => writing(unit, draw),
  hand_out: handingOut,
  mark: (unit) => new Marking(unit, draw).draw(),
};

const ONE_FILE = "karel.html";
const oneFile = element("a", { href: ONE_FILE, download: ONE_FILE, class: "note", hidden: true });

/** @type {Unit | undefined} */
let unit;
let step = "write";
let screen = "";
/** @type {Promise<boolean> | undefined} */
let claim;

/** Two tabs would write over each other's units. */
async function claimDesk() {
  const isOurs = await new Promise((answer) => {
    const held = navigator.locks?.request("karel-desk", { ifAvailable: true }, (lock) => {
      answer(Boolean(lock));
      return lock && new Promise(() => {});
    });
    (held ?? Promise.reject()).catch(() => answer(true));
  });
  if (isOurs) await keeping.load();
  else claim = undefined;
  return isOurs;
}

/** @param {{id: string, title: string, entries: Entry[]}} written */
function add(written) {
  unit = {
    ...written,
    handed: { drops: [], roster: null, options: { choices: {} }, adjustments: [] },
  };
  keeping.units.unshift(unit);
  step = "write";
  keeping.save();
  draw("unit-title");
}

function newUnit() {
  const id = [...crypto.getRandomValues(new Uint8Array(8))]
    .map((byte) => byte.toString(16).padStart(2, "0"))
    .join("");
  add({ id, title: say("desk.untitled", { number: keeping.units.length + 1 }), entries: [] });
  byId("unit-title").select();
}

/** @param {File} file */
const openUnit = (file) =>
  withWaiting(say("desk.open_unit"), async () => {
    const content = await fileAsBase64(file);
    const opened = await askJudge("open_unit", { name: file.name, content });
    add(opened.unit);
    if (opened.notes.length) notify(opened.notes.join("\n"));
  });

/** @type {(title: string, words: string, act: () => void) => void} */
function confirmThen(title, words, act) {
  openDialog(title).fill(
    [paragraph(words)],
    [closing(title, act, "danger"), closing(say("app.keep_all"), undefined, "primary")],
  );
}

async function clearDesk() {
  stopMarking();
  dismissJudge();
  document.querySelector("#paper")?.remove();
  await keeping.clear();
  // Only a new page has surely forgotten: the editor and the workers remember much.
  location.reload();
}

function drawKeeping() {
  const { state, units } = keeping;
  /** @type {(code: string, isWanted: boolean, look?: string) => HTMLElement} */
  const choice = (code, isWanted, look) =>
    button(say(code), () => keeping.choose(isWanted).then(() => byId("new-unit").focus()), look);
  const box = byId("desk-keeping");
  if (!box || box.dataset.state === `${state}${units.length > 0}`) return;
  box.dataset.state = `${state}${units.length > 0}`;
  box.hidden = !units.length && state !== "later";
  box.className = ["unasked", "failed", "later"].includes(state) ? "halt warn" : "";
  const parts = [
    paragraph(say(`desk.keeping_${state}`)),
    ["unasked", "tab"].includes(state) && choice("desk.keep_here", true),
    state === "unasked" && choice("desk.keep_not", false),
    button(
      say("desk.clear"),
      () => confirmThen(say("desk.clear"), say("desk.clear_help"), clearDesk),
      "danger",
    ),
  ];
  box.replaceChildren(...parts.filter(Boolean));
}

/** A unit's zip is opened once for each class. @param {Unit} shown */
function nameOf(shown) {
  const older = keeping.units.slice(keeping.units.indexOf(shown) + 1);
  const count = older.filter(({ title }) => title === shown.title).length;
  return count ? `${shown.title} (${count + 1})` : shown.title;
}

function side() {
  oneFile.textContent = say("desk.one_file");
  const picker = element("input", {
    type: "file",
    id: "unit-file",
    accept: ".zip",
    hidden: true,
    onchange: () => openUnit(picker.files[0]),
  });
  /** @type {(each: Unit, at: number) => HTMLElement} */
  const item = (each, at) => {
    const onclick = () => {
      unit = each;
      draw(`unit-${at}`);
    };
    return element(
      "li",
      {},
      element(
        "button",
        { id: `unit-${at}`, "aria-pressed": `${each === unit}`, onclick },
        nameOf(each),
      ),
    );
  };
  return element(
    "div",
    { id: "desk-side" },
    element("h1", { id: "desk-title", tabindex: -1 }, say("desk.title")),
    Object.assign(button(say("desk.new_unit"), newUnit, "primary"), { id: "new-unit" }),
    button(say("desk.open_unit"), () => picker.click()),
    picker,
    element("ul", { "aria-label": say("desk.units") }, ...keeping.units.map(item)),
    element("div", { id: "desk-keeping" }),
    oneFile,
  );
}

/** @param {Unit} shown */
function sheet(shown) {
  const rename = () => {
    shown.title = title.value.trim() || shown.title;
    byId(`unit-${keeping.units.indexOf(shown)}`).textContent = nameOf(shown);
    keeping.save();
  };
  const title = element("input", {
    id: "unit-title",
    value: shown.title,
    maxlength: 80,
    "aria-label": say("desk.unit_title"),
    oninput: rename,
    readonly: step !== "write",
  });
  /** @type {(name: string, at: number) => HTMLElement} */
  const tab = (name, at) => {
    const onclick = () => {
      step = name;
      draw(`step-${name}`);
    };
    const attributes = {
      id: `step-${name}`,
      role: "tab",
      "aria-selected": `${name === step}`,
      "aria-controls": "desk-step",
      tabindex: name === step ? 0 : -1,
      onclick,
    };
    return element(
      "button",
      attributes,
      element("b", { class: "badge", "aria-hidden": "true" }, at + 1),
      say(`desk.step_${name}`),
    );
  };
  const tabs = element("div", { role: "tablist" }, ...Object.keys(STEPS).map(tab));
  rove(tabs, (/** @type {HTMLElement} */ next) => next.click());
  const remove = () =>
    confirmThen(say("desk.delete_unit"), say("desk.delete_help", { title: shown.title }), () => {
      keeping.units.splice(keeping.units.indexOf(shown), 1);
      unit = undefined;
      keeping.save();
      draw("new-unit");
    });
  return element(
    "div",
    { id: "desk-sheet", class: "panel" },
    element("h2", { class: "screen-reader-only" }, say(`desk.step_${step}`)),
    element(
      "div",
      { class: "tools" },
      title,
      tabs,
      button(say("desk.delete_unit"), remove, "quiet end"),
    ),
    element(
      "div",
      { id: "desk-step", role: "tabpanel", class: "chosen", "aria-labelledby": `step-${step}` },
      ...STEPS[step](shown),
    ),
  );
}

function welcome() {
  const steps = Object.keys(STEPS).map((name, at) =>
    element(
      "section",
      { class: "way" },
      element("h2", {}, element("b", { class: "badge" }, at + 1), " ", say(`desk.step_${name}`)),
      paragraph(say(`desk.about_${name}`)),
    ),
  );
  const begin = button(say("desk.begin"), newUnit, "go");
  return element(
    "div",
    { id: "desk-sheet", class: "panel welcome" },
    element("div", { class: "ways" }, ...steps),
    paragraph(say("desk.private")),
    begin,
  );
}

function draw(focused = "") {
  if (screen !== "teach") return;
  stopMarking();
  unit ??= keeping.units[0];
  byId("desk").replaceChildren(side(), unit ? sheet(unit) : welcome());
  drawKeeping();
  byId(focused)?.focus();
}

/** The service worker keeps each of the desk's files that it sees fetched. */
function keepForOffline() {
  for (const name of Object.keys(site.resources))
    if (name.startsWith("desk")) resource(name).catch(() => {});
}

/** @type {(python: Python, about: any) => {show: typeof show, translate: () => void, take: (files: File[]) => void}} */
function start(python, about) {
  setContext(python, about);
  document.head.append(element("style", {}, data.styles));
  keeping.addEventListener("change", drawKeeping);
  addEventListener("beforeunload", (event) => keeping.wouldLoseWork && event.preventDefault());
  if (site.serviceWorker) {
    // Not every site has one beside it.
    fetch(ONE_FILE, { method: "HEAD" }).then(
      ({ ok }) => (oneFile.hidden = !ok),
      () => {},
    );
    // On a first visit, the service worker comes after the desk.
    navigator.serviceWorker?.addEventListener("controllerchange", keepForOffline);
    if (navigator.serviceWorker?.controller) keepForOffline();
  }
  return {
    show,
    translate() {
      texts.language = document.documentElement.lang;
      if (document.body.classList.contains("editing")) translateEditing();
      else draw();
    },
    async take(files) {
      if (document.body.classList.contains("editing")) return openInEditor(files);
      if (screen !== "teach" || !claim) return;
      if (!unit || step !== "mark") return openUnit(files[0]);
      await takeHandedIn(unit, files);
      draw("work-button");
    },
  };
}

/**
 * @param {string} name  "teach", "draw", or empty to leave.
 * @param {Work} work
 */
async function show(name, work) {
  texts.language = document.documentElement.lang;
  screen = name;
  stopMarking();
  byId("desk").replaceChildren();
  await leaveEditor();
  if (name === "draw") {
    await withWaiting(say("app.draw"), () => drawPuzzle(work));
    if (screen === name) focusEditor();
    else leaveEditor();
  } else if (name) {
    claim ??= claimDesk();
    if (await claim) draw("desk-title");
    else byId("desk").append(paragraph(say("desk.other_tab"), "halt warn"));
  }
}

dispatchEvent(new CustomEvent("desk", { detail: start }));
