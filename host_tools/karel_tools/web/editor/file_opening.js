// @ts-check
// "Open a file": a puzzle of any format takes the place of the draft, as a step that Undo takes back.

import { fileAsBase64 } from "../shared/base64.js";
import { byId, door, say, setup } from "./context.js";
import { showNotice, undoButton } from "./feedback.js";
import { store } from "./store.js";

const MEGABYTE = 2 ** 20;

/** @param {File} file @returns {Promise<[string, string]>} its name, and its bytes in base64 */
const read = async (file) => [file.name, await fileAsBase64(file)];

/** @param {File[]} files */
export async function openInEditor(files) {
  const large = files.find(({ size }) => size > setup.maxBytes);
  if (large) {
    const values = { file: large.name, most: setup.maxBytes / MEGABYTE };
    return showNotice("bad", [() => say("file_too_large", values)]);
  }
  const contents = await Promise.all(files.map(read)).catch(() => null);
  if (!contents) return showNotice("bad", [() => say("file_unreadable")]);
  const answer = await door.ask("read", { files: Object.fromEntries(contents) });
  if (answer.refused) return showNotice("bad", answer.refused);
  store.replace({ ...answer.draft, answer: store.draft.answer });
  const lines = [() => say("opened", { file: files[0].name }), ...answer.notices];
  showNotice(answer.notices.length ? "warn" : "good", lines, undoButton);
}

export function startFileOpening() {
  const picker = byId("puzzle-file");
  byId("open-file").addEventListener("click", () => picker.click());
  picker.addEventListener("change", async () => {
    if (picker.files.length) await openInEditor([...picker.files]);
    picker.value = "";
  });
}
