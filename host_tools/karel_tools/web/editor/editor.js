// @ts-check
// The puzzle editor, for a page to mount. That page opens and saves: see main.js and desk/editing.js.

import { element } from "../shared/dom.js";
import { startCodeBoxes } from "./code_box.js";
import { byId, root, say, setContext, setup, texts } from "./context.js";
import { closeNotice, showNotice, startNotices } from "./feedback.js";
import { startFileOpening } from "./file_opening.js";
import { Pane } from "./pane.js";
import { startBoardScreen, startProblems } from "./problems.js";
import { startPupilView } from "./pupil_view.js";
import { startPuzzleForm } from "./puzzle_form.js";
import { refreshFields, store, useThemes, wrongFields } from "./store.js";
import { chooseTool, startToolbox } from "./tools.js";
import { startWorldForm } from "./world_form.js";

/**
 * Puts the editor in `parent`, unseen until a puzzle is opened. The page's own controls go in its
 * header. Ctrl+S presses the one that claims that key.
 * @param {Element} parent
 * @param {Parameters<typeof setContext>[0]} context
 * @param {Element[]} controls
 */
export function mountEditor(parent, context, controls) {
  setContext(context);
  root.innerHTML = setup.markup;
  root.prepend(element("style", {}, setup.styles));
  root.host.replaceChildren(...controls);
  root.host.id = "puzzle-editor";
  root.host.toggleAttribute("hidden", true);
  parent.append(root.host);
}

/**
 * Starts afresh, with nothing to undo. `opened` is the answer of the job "new" or "read", with the
 * `themes` to draw in. A pupil sees none of the teacher's keys.
 * @param {{draft: any, notices: Record<string, string>[], themes: object}} opened
 * @param {{name: string, place?: string, forPupil?: boolean}} about
 */
export async function openPuzzle({ draft, notices, themes }, { name, place = "", forPupil }) {
  await useThemes(themes);
  const isFirst = !store.draft;
  store.open({ answer: "", ...draft });
  root.host.toggleAttribute("hidden", false);
  root.host.classList.toggle("for-pupil", Boolean(forPupil));
  Object.assign(byId("file-name"), { textContent: name, title: place });
  byId("translate").checked = false;
  if (isFirst) start();
  closeNotice();
  translateEditor();
  if (notices.length) showNotice("warn", notices);
}

/** Once no dialog covers it. A screen reader then says which puzzle has opened. */
export function focusEditor() {
  byId("file-name")?.focus({ preventScroll: true });
}

export function closeEditor() {
  root.host.toggleAttribute("hidden", true);
}

/** After the page's language has changed. */
export function translateEditor() {
  texts.translate(/** @type {any} */ (root));
  if (isShown()) store.notify();
}

/** @param {"saved" | "unsaved" | "new_file" | "in_tab"} state */
export function showSaveState(state) {
  const pill = byId("save-state");
  pill.className = `pill ${state === "saved" ? "good" : "warn"}`;
  pill.dataset.text = `editor.${state}`;
  if (pill.textContent !== say(state)) pill.textContent = say(state);
}

/** True if every field's text is in the draft. Otherwise it shows the first that is not. */
export function requireValidFields() {
  const [field] = wrongFields();
  if (!field) return true;
  showNotice("bad", [() => say("mend_field")]);
  field.focus();
  field.reportValidity();
  return false;
}

const isShown = () => !root.host.hasAttribute("hidden");

function start() {
  startNotices();
  startHistory();
  startToolbox();
  startWorldForm();
  startPuzzleForm();
  store.listen(refreshFields);
  startCodeBoxes();
  startProblems([new Pane("start"), new Pane("goal")]);
  if (setup.boards) startBoardScreen();
  startPupilView();
  startFileOpening();
  addEventListener("keydown", followShortcuts);
  addEventListener("beforeunload", (event) => store.unsaved && isShown() && event.preventDefault());
}

function startHistory() {
  byId("undo").addEventListener("click", () => store.undo());
  byId("redo").addEventListener("click", () => store.redo());
  store.listen(() => {
    byId("undo").ariaDisabled = String(!store.past.length);
    byId("redo").ariaDisabled = String(!store.future.length);
  });
}

/** @param {KeyboardEvent} event */
function followShortcuts(event) {
  const target = /** @type {Element} */ (event.composedPath()[0]);
  if (event.altKey || event.isComposing || !event.key || !isShown()) return;
  if (target.closest("dialog")) return;
  if (event.ctrlKey || event.metaKey) {
    /** @type {Record<string, HTMLElement | null>} */
    const buttons = {
      s: root.host.querySelector("[aria-keyshortcuts='Control+S']"),
      y: byId("redo"),
      z: byId(event.shiftKey ? "redo" : "undo"),
    };
    const key = event.key.toLowerCase();
    if (!(key in buttons)) return;
    event.preventDefault();
    buttons[key]?.click();
  } else if (!target.matches("textarea, select, [type=text], [type=number]")) {
    chooseTool(Number(event.key));
  }
}
