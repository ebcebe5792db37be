// @ts-check
// The boxes for the model answer and the starter: line numbers, colours and Python's indentation.
// Each is a clear textarea over a painted copy of its text. CodeMirror would need npm.

import { element } from "../shared/dom.js";
import { byId, setup } from "./context.js";
import { store } from "./store.js";

const INDENT = "    ";
const KEYWORDS = new Set(
  `and as break class continue def elif else except False for from global if import in is lambda
  None not or pass return True try while with`.split(/\s+/),
);
const PIECES = /#.*|"[^"]*"?|'[^']*'?|\w+|./gu;

/** @param {string} piece */
function lookOf(piece) {
  if (piece.startsWith("#")) return "comment";
  if (/^["'\d]/.test(piece)) return "value";
  if (/^[\u00a0\u3000]/.test(piece)) return "odd-space";
  if (KEYWORDS.has(piece)) return "keyword";
  return setup.vocabulary.includes(piece) ? "command" : null;
}

/** A line in colours. @param {string} line */
export function paintedLine(line) {
  const pieces = (line.match(PIECES) ?? []).map((piece) => {
    const look = lookOf(piece);
    return look ? element("span", { class: look }, piece) : piece;
  });
  const row = element("div", {}, ...pieces);
  row.normalize();
  return row;
}

/**
 * What a key does to a program: the text from `from` to `to` becomes `insert`. With `selects`, the
 * new text is left selected. Null leaves the key to the browser.
 * @param {string} key "Enter", "Backspace", "Tab" or "Shift+Tab"
 * @param {string} text
 * @param {number} start of the selection
 * @param {number} end
 */
export function editFor(key, text, start, end) {
  const lineStart = text.slice(0, start).lastIndexOf("\n") + 1;
  const before = text.slice(lineStart, start);
  if (key === "Enter") {
    const opensBlock = /^[^#]*:\s*(#.*)?$/.test(before);
    const insert = `\n${/^[ \t]*/.exec(before)?.[0]}${opensBlock ? INDENT : ""}`;
    return { from: start, to: end, insert };
  }
  if (key === "Backspace") {
    if (start !== end || !/^ +$/.test(before)) return null;
    return { from: start - (before.length % INDENT.length || INDENT.length), to: end, insert: "" };
  }
  if (key === "Tab" && start === end) {
    return { from: start, to: end, insert: INDENT.slice(before.length % INDENT.length) };
  }
  const lineEnd = `${text}\n`.indexOf("\n", Math.max(start, end - 1));
  const lines = text.slice(lineStart, lineEnd);
  const insert = key === "Tab" ? lines.replace(/^(?=.)/gm, INDENT) : lines.replace(/^ {1,4}/gm, "");
  return { from: lineStart, to: lineEnd, insert, selects: start !== end };
}

/** @param {HTMLTextAreaElement} box */
function followKeys(box) {
  // Tab moves on, as in any field, until the box is clicked or typed in, and again after Escape.
  let takesTab = false;
  box.addEventListener("blur", () => (takesTab = false));
  box.addEventListener("click", () => (takesTab = true));
  box.addEventListener("keydown", (event) => {
    if (event.isComposing || event.ctrlKey || event.metaKey || event.altKey) return;
    if (!["Tab", "Shift"].includes(event.key)) takesTab = event.key !== "Escape";
    if (!takesTab || !["Tab", "Enter", "Backspace"].includes(event.key)) return;
    const key = event.key === "Tab" && event.shiftKey ? "Shift+Tab" : event.key;
    const edit = editFor(key, box.value, box.selectionStart, box.selectionEnd);
    if (!edit) return;
    event.preventDefault();
    box.setRangeText(edit.insert, edit.from, edit.to, edit.selects ? "select" : "end");
    box.dispatchEvent(new InputEvent("input", { data: edit.insert }));
  });
}

export function startCodeBoxes() {
  for (const id of ["answer", "starter"]) {
    const box = byId(id);
    let painted = "\n";
    followKeys(box);
    store.listen(() => {
      if (painted === box.value && box.previousElementSibling.children.length) return;
      painted = box.value;
      box.previousElementSibling.replaceChildren(...painted.split("\n").map(paintedLine));
    });
  }
}

/** @param {string} id @param {number | null | undefined} line counted from 1 */
export function markLine(id, line) {
  for (const [at, row] of [...byId(id).previousElementSibling.children].entries()) {
    row.classList.toggle("faulty", at + 1 === line);
  }
}
