// Opening and saving the file, and the header that says how things stand.

import { byId, element } from "../../web/dom.js";
import { closeNotice, showNotice } from "./notice.js";
import { ask, say, setup, translations } from "./setup.js";
import { store } from "./store.js";
import { addThemes } from "./themes.js";

// Names the file's content as this page last read or wrote it; null before there is a file.
let version = null;
let saving = Promise.resolve();

/** Reads the file, and gives its draft, or null after saying why it cannot. */
export async function readFile() {
  const answer = await ask("open");
  if (answer.refused) {
    showNotice("bad", answer.refused);
    return null;
  }
  await addThemes(answer.themes);
  version = answer.version;
  if (answer.notices.length) showNotice("warn", answer.notices);
  return answer.draft;
}

// As a step of the history, so that Undo brings this page's work back.
async function reload() {
  closeNotice();
  const draft = await readFile();
  if (!draft) return;
  store.savedText = JSON.stringify(draft);
  store.change(() => Object.assign(store, { draft, number: 0 }));
  if (!byId("notice").firstChild) showNotice("good", [translations("reloaded")]);
}

function download(text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  element("a", { href, download: setup.copyName }).click();
}

async function save() {
  const { text, draft } = store;
  const answer = await ask("save", { draft, version });
  if (answer.refused) {
    const actions = {
      ...(answer.text && { download: () => download(answer.text) }),
      ...(answer.changed && { reload }),
    };
    showNotice("bad", answer.refused, actions);
    return;
  }
  version = answer.version;
  store.savedText = text;
  store.notify();
  showNotice("good", answer.notices);
}

function refresh() {
  const state = store.unsaved ? "unsaved" : version ? "saved" : "new_file";
  const pill = byId("save-state");
  pill.className = `pill ${state === "saved" ? "good" : "warn"}`;
  if (pill.textContent !== say(state)) pill.textContent = say(state);
  document.title = `${store.unsaved ? "• " : ""}${say("page_title", { file: setup.fileName })}`;
  byId("undo").ariaDisabled = String(!store.past.length);
  byId("redo").ariaDisabled = String(!store.future.length);
}

export function startHeader() {
  byId("file-name").textContent = setup.fileName;
  byId("undo").addEventListener("click", () => store.undo());
  byId("redo").addEventListener("click", () => store.redo());
  // In turn, or a double click would find the file changed by its own first half.
  byId("save").addEventListener("click", () => (saving = saving.then(save)));
  addEventListener("beforeunload", (event) => store.unsaved && event.preventDefault());
  store.listen(refresh);
}
