// Help with writing: completion, what the command keys type, and a pupil's earlier functions.

import { indentLess, indentMore, insertNewlineAndIndent, redo, undo } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { syntaxTree } from "@codemirror/language";
import { pick, site } from "../shared/site.js";

const INDENT = "    ";
const KEYWORDS = "and break continue def elif else False for from if import in len not or pass print range return True while".split(" ");

// What each key of Python's own types. The part between « and » is left selected, to be typed over.
export const BLOCKS = {
  for: "for i in range(«3»):",
  while: "while «front_is_clear()»:",
  if: "if «beepers_present()»:",
  else: "else:",
  def: "def «my_function»():",
};

export const EDITS = { outdent: indentLess, indent: indentMore, new_line: newLineBelow, delete_line: deleteLine, undo, redo };

const callOf = (name) => `${name}(${site.names[name]?.example ? `"«${site.names[name].example}»"` : ""})`;

/** Types `text` over a range, and selects its marked part or else goes to its end. */
function type(view, from, to, text, cursor = text.length) {
  const [start, end] = [text.indexOf("«"), text.indexOf("»") - 1];
  const selection = start < 0 ? { anchor: from + cursor } : { anchor: from + start, head: from + end };
  view.dispatch({ changes: { from, to, insert: text.replace(/[«»]/g, "") }, selection, scrollIntoView: true, userEvent: "input.complete" });
}

/** Only names that begin as typed, and none once a whole word is there, so Enter is a new line. */
export function completions(names) {
  return (context) => {
    const word = context.matchBefore(/[\p{L}_][\p{L}\d_]*/u) ?? (context.explicit ? { from: context.pos, text: "" } : null);
    const { state } = context;
    const before = word && state.sliceDoc(state.doc.lineAt(word.from).from, word.from);
    if (!word || /String|Comment/.test(syntaxTree(state).resolveInner(context.pos, -1).name)) return null;
    if (/(\.|\b(def|for|import|from|class) +)$/.test(before)) return null;
    const text = state.doc.toString();
    const own = [...functionsIn(text).keys()];
    const others = `${text.slice(0, word.from)} ${text.slice(context.pos)}`.replace(/#.*/g, "").match(/[\p{L}_][\p{L}\d_]*/gu) ?? [];
    const callable = [...new Set([...own, ...names])];
    if (!callable.includes(word.text) && [...KEYWORDS, ...others].includes(word.text)) return null;
    const option = (name, index) => ({
      label: name,
      displayLabel: `${name}()`,
      detail: site.names[name] && !own.includes(name) ? pick(site.names[name].help) : "",
      boost: -index,
      apply: (view, _, from, to) => {
        const isBare = /\brun\( *$/.test(before) || view.state.sliceDoc(to, to + 1) === "(";
        type(view, from, to, isBare ? name : callOf(name));
      },
    });
    const options = callable.filter((name) => name.startsWith(word.text.toLowerCase()) || name.startsWith(word.text)).map(option);
    return { from: word.from, options, filter: false };
  };
}

const indentOf = (line) => /^[ \t]*/.exec(line.text)[0];
const opensBlock = (line) => /^[^#]*:\s*(#.*)?$/.test(line.text);

function newLineBelow(view) {
  view.dispatch({ selection: { anchor: view.state.doc.lineAt(view.state.selection.main.head).to } });
  return newLine(view);
}

/** It keeps the line's own indentation, whatever that is made of. */
export function newLine(view) {
  const { doc, selection } = view.state;
  const { from, to } = selection.main;
  const line = doc.lineAt(from);
  const before = { text: doc.sliceString(line.from, from) };
  if (/[[({,]\s*$/.test(before.text)) return insertNewlineAndIndent(view);
  const indent = indentOf(before) + (opensBlock(before) ? (before.text.startsWith("\t") ? "\t" : INDENT) : "");
  const spaces = before.text.trim() ? indentOf({ text: doc.sliceString(to, doc.lineAt(to).to) }).length : 0;
  const insert = `\n${indent}`;
  view.dispatch({ changes: { from, to: to + spaces, insert }, selection: { anchor: from + insert.length }, scrollIntoView: true, userEvent: "input" });
  return true;
}

/** A name that was completed has its brackets, and those typed from habit go over them. */
export function skipSecondBrackets(view, from, to, text) {
  const around = (start, end) => view.state.sliceDoc(Math.max(0, from + start), from + end);
  const step = text === "(" && /\w\(\)$/.test(around(-3, 0)) ? -1 : text === ")" && around(-1, 1) === "()" ? 1 : 0;
  if (!step || from !== to) return false;
  view.dispatch({ selection: { anchor: from + step } });
  return true;
}

/** The next key then writes in its place. A block's only line becomes `pass`. */
function deleteLine(view) {
  const { doc, selection } = view.state;
  const line = doc.lineAt(selection.main.head);
  const [above, below] = [doc.sliceString(0, line.from), doc.sliceString(line.to)].map((text) => text.split("\n").filter((each) => /^\s*[^\s#]/.test(each)));
  const isAlone = opensBlock({ text: above.at(-1) ?? "" }) && indentOf({ text: below[0] ?? "" }).length < indentOf(line).length;
  if (isAlone && /^\s+[^\s#]/.test(line.text)) type(view, line.from, line.to, `${indentOf(line)}«pass»`);
  else if (line.number > 1) type(view, line.from - 1, line.to, "");
  else type(view, 0, Math.min(line.to + 1, doc.length), "");
}

/** The line to write at. With the cursor outside every function, that is the end of main(). */
function lineToWriteAt({ doc, selection }) {
  const [line, functions] = [doc.lineAt(selection.main.head), functionsIn(doc.toString())];
  const isInside = indentOf(line) || [...functions.values()].some(({ from, to }) => from <= line.to && line.from <= to + 1);
  return isInside || !functions.has("main") ? line : doc.lineAt(functions.get("main").to);
}

/** A statement goes on a line of its own: in place of `pass` or a blank, else below the cursor. */
function typeStatement(view, text) {
  const { doc } = view.state;
  let line = lineToWriteAt(view.state);
  if (opensBlock(line) && line.number < doc.lines && doc.line(line.number + 1).text.trim() === "pass") line = doc.line(line.number + 1);
  const isFree = ["", "pass"].includes(line.text.trim());
  let indent = indentOf(line) + (opensBlock(line) ? INDENT : "");
  if (!line.text && line.number > 1) {
    const above = doc.line(line.number - 1);
    indent = indentOf(above) + (opensBlock(above) ? INDENT : "");
  }
  const isElse = text === BLOCKS.else;
  if (isElse) indent = indentOfIf(doc, line) ?? indent;
  const block = text.endsWith(":") ? `\n${indent}${INDENT}${isElse ? "«pass»" : "pass"}` : "";
  if (isFree && !(isElse && line.text.trim())) type(view, line.from, line.to, indent + text + block);
  else type(view, line.to, line.to, `\n${indent}${text}${block}`);
}

function indentOfIf(doc, { number }) {
  while (number > 0 && !/^\s*(el)?if\b/.test(doc.line(number).text)) number--;
  return number ? indentOf(doc.line(number)) : null;
}

/** A function goes above the first one, where the rest of the program can call it. */
function typeFunction(view, text) {
  const { doc } = view.state;
  const [first] = functionsIn(doc.toString()).values();
  const start = /^run\(/m.exec(doc.toString())?.index ?? doc.length;
  let line = doc.lineAt(first?.from ?? start);
  while (first && line.number > 1 && doc.line(line.number - 1).text.startsWith("#")) line = doc.line(line.number - 1);
  type(view, line.from, line.from, `${text}\n\n\n`, text.length);
}

/** A question goes where one is due, or takes the place of the line's own, or else begins an `if`. */
function typeSensor(view, text) {
  const { doc, selection } = view.state;
  const { from, to } = selection.main;
  const line = doc.lineAt(from);
  const before = doc.sliceString(line.from, from);
  const asked = [...line.text.matchAll(/(\w+)\([^()]*\)/g)].filter(([, name]) => site.names[name]?.kind === "sensor");
  const nearest = asked.findLast(({ index }) => index <= before.length) ?? asked[0];
  if (/(\b(if|elif|while|not|and|or|return)|[=,]|print\()\s*$/.test(before)) {
    const inTheWay = from === to && nearest?.index === before.length ? nearest[0].length : 0;
    type(view, from, to + inTheWay, (/\w$/.test(before) ? " " : "") + text);
  } else if (nearest) type(view, line.from + nearest.index, line.from + nearest.index + nearest[0].length, text);
  else typeStatement(view, `if ${text.includes("«") ? text : `«${text}»`}:`);
}

/** What the key for a block, a command or a sensor does. */
export function pressKey(view, name) {
  if (name === "def") typeFunction(view, `${BLOCKS.def}\n${INDENT}pass`);
  else if (Object.hasOwn(BLOCKS, name)) typeStatement(view, BLOCKS[name]);
  else if (site.names[name]?.kind === "sensor") typeSensor(view, callOf(name));
  else typeStatement(view, callOf(name));
}

/** By name, each top-level function: `{text, from, to, isWhole}`. The program need not parse. */
export function functionsIn(program) {
  const functions = new Map();
  for (const node of pythonLanguage.parser.parse(program).topNode.getChildren("FunctionDefinition")) {
    const name = node.getChild("VariableName");
    const text = program.slice(node.from, node.to).trimEnd();
    let isWhole = !/:\s*(#.*\s*)*pass$/.test(text);
    node.cursor().iterate(({ type }) => void (isWhole &&= !type.isError));
    if (name) functions.set(program.slice(name.from, name.to), { text, from: node.from, to: node.from + text.length, isWhole });
  }
  return functions;
}

/** Copies in a function from another program, with those of its helpers that are not here. */
export function bringFunction(view, name, functions) {
  const here = functionsIn(view.state.doc.toString());
  const needed = new Set([name]);
  for (const each of needed) {
    for (const [, called] of functions.get(each).text.matchAll(/([\p{L}\d_]+)\(/gu)) {
      if (functions.has(called) && !here.has(called)) needed.add(called);
    }
  }
  const { selection, doc } = view.state;
  const after = doc.length - selection.main.head;
  const span = selection.main.head - selection.main.anchor;
  typeFunction(view, [...needed].reverse().map((each) => functions.get(each).text).join("\n\n\n"));
  // The cursor goes back to where the pupil was writing.
  const head = view.state.doc.length - after;
  if (head > view.state.selection.main.head) view.dispatch({ selection: { anchor: head - span, head } });
  else view.dispatch({ selection: { anchor: 0 } });
}
