// Starts the page, opens and saves the file, and keeps unsaved work safe.

import { byId, element } from "../shared/dom.js";
import { closeNotice, showNotice, startNotices, startPreview, startProblems } from "./feedback.js";
import { Pane } from "./pane.js";
import { startPuzzleForm } from "./puzzle_form.js";
import { ask, say, server, setup, texts } from "./server_link.js";
import { addThemes, refreshFields, store } from "./store.js";
import { chooseTool, startToolbox } from "./tools.js";
import { startWorldForm } from "./world_form.js";

const KEEP_PAUSE_MS = 100;
const STORAGE_KEY = `karel-editor-1 ${setup.place}`;

// Names the file's content as this page last read or wrote it; null before there is a file.
let version = null;
// Work from an earlier run, if the file has changed since. Saving it must not hide that.
let outdated = null;
const versionBehind = (draft) => (draft.original === outdated?.draft.original ? outdated.version : version);

// Saving and keeping take turns, or a double click would find the file changed by its first half.
let turns = Promise.resolve();
const inTurn = (job) => (turns = turns.then(job));

async function readFile() {
  const answer = await ask("open");
  if (answer.refused) {
    if (!answer.stopped) showNotice("bad", answer.refused);
    return null;
  }
  await addThemes(answer.themes);
  [version, outdated] = [answer.version, null];
  return answer;
}

/** As a step of the history, so that Undo goes back. */
const replaceDraft = (draft) => store.change(() => Object.assign(store, { draft, number: 0 }));

async function reload() {
  closeNotice();
  const opened = await readFile();
  if (!opened) return;
  store.savedText = JSON.stringify(opened.draft);
  replaceDraft(opened.draft);
  showNotice("good", [() => say("reloaded")]);
}

function download(text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  element("a", { href, download: setup.copyName }).click();
}

async function save() {
  const { text, draft } = store;
  const answer = await ask("save", { draft, version: versionBehind(draft) });
  if (answer.stopped) return;
  if (answer.refused) {
    const actions = {
      ...(answer.text && { download: () => download(answer.text) }),
      ...(answer.changed && { reload }),
    };
    showNotice("bad", answer.refused, actions);
    return;
  }
  [version, outdated] = [answer.version, null];
  store.savedText = text;
  store.notify();
  showNotice("good", answer.notices);
}

/** The browser's own store holds the work while the server cannot. It may be full, or switched off. */
function inBrowser(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

function keepUnsavedWork() {
  const state = () => (store.unsaved ? `${version} ${store.text}` : "");
  let [kept, timer] = [state(), 0];
  async function keep() {
    if (state() === kept) return;
    const [now, { draft }] = [state(), store];
    const work = now ? { draft, version: versionBehind(draft), time: Date.now() } : null;
    const text = JSON.stringify(work);
    if ((await ask("keep", { work })).kept) {
      kept = now;
      inBrowser((storage) => storage.removeItem(STORAGE_KEY));
    } else inBrowser((storage) => storage.setItem(STORAGE_KEY, text));
  }
  store.listen(() => {
    clearTimeout(timer);
    timer = setTimeout(() => inTurn(keep), KEEP_PAUSE_MS);
  });
  server.addEventListener("return", () => inTurn(keep));
}

function recover(fromServer) {
  const found = [fromServer, inBrowser((storage) => JSON.parse(storage.getItem(STORAGE_KEY)))];
  const [work] = found.filter(Boolean).sort((one, other) => other.time - one.time);
  if (!work || JSON.stringify(work.draft) === store.text) return;
  if (work.version !== version) outdated = structuredClone(work);
  replaceDraft(work.draft);
  const lines = [() => say("recovered"), ...(outdated ? [() => say("recovered_outdated")] : [])];
  showNotice("warn", lines, { discard: reload });
}

function refreshHeader() {
  const state = store.unsaved ? "unsaved" : version ? "saved" : "new_file";
  const pill = byId("save-state");
  pill.className = `pill ${state === "saved" ? "good" : "warn"}`;
  if (pill.textContent !== say(state)) pill.textContent = say(state);
  document.title = `${store.unsaved ? "• " : ""}${say("page_title", { file: setup.fileName })}`;
  byId("undo").ariaDisabled = String(!store.past.length);
  byId("redo").ariaDisabled = String(!store.future.length);
}

function startHeader() {
  Object.assign(byId("file-name"), { textContent: setup.fileName, title: setup.place });
  byId("undo").addEventListener("click", () => store.undo());
  byId("redo").addEventListener("click", () => store.redo());
  byId("save").addEventListener("click", () => inTurn(save));
  addEventListener("beforeunload", (event) => store.unsaved && event.preventDefault());
  store.listen(refreshHeader);
}

function followShortcuts(event) {
  if (event.altKey || event.isComposing || !event.key) return;
  if (event.ctrlKey || event.metaKey) {
    const button = { s: "save", y: "redo", z: event.shiftKey ? "redo" : "undo" }[event.key.toLowerCase()];
    if (!button) return;
    event.preventDefault();
    byId(button).click();
  } else if (!event.target.matches("textarea, select, [type=text], [type=number]")) {
    chooseTool(Number(event.key));
  }
}

function start({ draft, notices, unsaved }) {
  store.open(draft);
  startNotices();
  startHeader();
  startToolbox();
  startWorldForm();
  startPuzzleForm();
  store.listen(refreshFields);
  startProblems([new Pane("start"), new Pane("goal")]);
  startPreview();
  keepUnsavedWork();
  addEventListener("keydown", followShortcuts);
  texts.offerLanguages(byId("language"), () => store.notify());
  for (const part of document.querySelectorAll("header, main")) part.hidden = false;
  store.notify();
  if (notices.length) showNotice("warn", notices);
  recover(unsaved);
}

texts.translate();
const opened = await readFile();
if (opened) start(opened);
else server.addEventListener("return", () => location.reload());
