// @ts-check
// The page of `karel edit`: it mounts the editor, and opens and saves its file.

import { byId, element, pageData } from "../shared/dom.js";
import { Texts } from "../shared/texts.js";
import { say, wordsOf } from "./context.js";
import {
  mountEditor,
  openPuzzle,
  requireValidFields,
  showSaveState,
  translateEditor,
} from "./editor.js";
import { closeNotice, showNotice } from "./feedback.js";
import { hasProblems } from "./problems.js";
import { ServerLink } from "./server_link.js";
import { store, useThemes } from "./store.js";
import { UnsavedWork } from "./unsaved_work.js";

const setup = pageData();
const texts = new Texts(setup.catalogue);
const server = new ServerLink(setup.place);
const unsavedWork = new UnsavedWork(server, setup.place, currentWork);

// `store.basis.version` names the file's content that the draft comes from; null before there is a
// file. Undo brings a basis back with its draft, so an older draft cannot pass for a newer file's.

// The model answer as this page last read or wrote it.
let answerOnDisk = "";
const changedAnswer = () => (store.draft.answer === answerOnDisk ? undefined : store.draft.answer);

function currentWork() {
  if (store.text === store.savedText) return null;
  return { draft: { ...store.draft, answer: changedAnswer() }, version: store.basis.version };
}

async function reload() {
  closeNotice();
  const opened = await server.ask("open");
  if (opened.refused) return showNotice("bad", opened.refused);
  await useThemes(opened.themes);
  answerOnDisk = opened.draft.answer;
  store.savedText = JSON.stringify(opened.draft);
  store.replace(opened.draft, { version: opened.version });
  showNotice("good", [() => say("reloaded")]);
}

/** The answer may be written in another program, too. */
async function catchUpWithAnswer() {
  const { text } = await server.ask("answer_on_disk");
  if (text === undefined || text === answerOnDisk || changedAnswer() !== undefined) return;
  store.savedText = JSON.stringify({ ...JSON.parse(store.savedText ?? ""), answer: text });
  answerOnDisk = text;
  store.change(() => (store.draft.answer = text));
}

/** @param {string} text */
function download(text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  element("a", { href, download: setup.copyName }).click();
}

async function save(anyway = false) {
  if (!requireValidFields()) return;
  const { text, draft, basis } = store;
  const written = draft.answer;
  const request = { draft, version: basis.version, answer: changedAnswer(), anyway };
  const answer = await server.ask("save", request);
  if (server.stopped) return;
  if (answer.refused) {
    const saveAnyway = () => unsavedWork.inTurn(() => save(true));
    const actions = {
      ...(answer.text && { download: () => download(answer.text) }),
      ...(answer.changed && { reload, save_anyway: saveAnyway }),
    };
    return showNotice("bad", answer.refused, actions);
  }
  [basis.version, store.savedText, answerOnDisk] = [answer.version, text, written];
  await unsavedWork.keep();
  store.notify();
  const isFaulty = answer.faulty || hasProblems();
  const lines = [...answer.notices, ...(isFaulty ? [() => say("still_faulty")] : [])];
  showNotice(isFaulty ? "warn" : "good", lines);
}

/** @param {any} opened */
async function recover({ unsaved, version }) {
  const drafted = (/** @type {any} */ work) => ({ ...store.draft, ...work.draft });
  const work = await unsavedWork.takeOver(unsaved, (it) => JSON.stringify(drafted(it)) !== store.text);
  if (!work) return;
  const isOutdated = work.version !== version;
  store.replace(drafted(work), isOutdated ? { version: work.version } : store.basis);
  const lines = [() => say("recovered"), ...(isOutdated ? [() => say("recovered_outdated")] : [])];
  showNotice("warn", lines, { discard: reload });
}

function refreshHeader() {
  showSaveState(store.unsaved ? "unsaved" : store.basis.version ? "saved" : "new_file");
  document.title = `${store.unsaved ? "• " : ""}${say("page_title", { file: setup.fileName })}`;
}

/** @param {any} opened */
async function start(opened) {
  await openPuzzle(opened, { name: setup.fileName, place: setup.place });
  [store.basis.version, answerOnDisk] = [opened.version, opened.draft.answer];
  store.savedText = store.text;
  store.listen(refreshHeader);
  refreshHeader();
  addEventListener("focus", () => unsavedWork.inTurn(catchUpWithAnswer));
  await recover(opened);
  unsavedWork.follow(store);
}

const language = element("select", { id: "language" });
const saveButton = element("button", {
  id: "save",
  class: "primary",
  "aria-keyshortcuts": "Control+S",
  "data-text": "editor.save",
  onclick: () => unsavedWork.inTurn(save),
});
const stopped = /** @type {HTMLElement} */ (byId("stopped"));
for (const change of ["stop", "return"]) {
  server.addEventListener(change, () => (stopped.hidden = !server.stopped));
}
mountEditor(document.body, { setup, texts, door: server }, [language, saveButton]);
texts.offerLanguages(language, translateEditor);

const opened = await server.ask("open");
if (!opened.refused) await start(opened);
else if (server.stopped) server.addEventListener("return", () => location.reload());
else {
  const lines = opened.refused.map((/** @type {any} */ line) => element("p", {}, wordsOf(line)));
  document.body.append(element("main", { class: "panel bad", role: "alert" }, ...lines));
}
