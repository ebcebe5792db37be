// CodeMirror, set up for a first program: shaded blocks, a lit line, breakpoints and errors.

import { acceptCompletion, autocompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { Annotation, Compartment, EditorState, RangeSet, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, GutterMarker, highlightSpecialChars, keymap, lineNumberMarkers, lineNumbers, MatchDecorator, ViewPlugin, WidgetType } from "@codemirror/view";
import { classHighlighter, highlightCode } from "@lezer/highlight";
import { element } from "../shared/dom.js";
import { say, site } from "../shared/site.js";
import { completions, newLine, skipSecondBrackets } from "./writing.js";

const MILLISECONDS_TO_LEAVE = 10_000;
const PHRASES = { Completions: "app.commands", "Selection deleted": "app.cm_deleted", "Control character": "app.odd_space", Diagnostics: "app.outcome", close: "app.close" };

const notTyped = Annotation.define();
const light = StateEffect.define();
const stopAt = StateEffect.define();
const explain = StateEffect.define();

/** Decorations that an effect replaces, and that otherwise follow the text. */
const replacedBy = (effect, provide) =>
  StateField.define({
    create: () => RangeSet.empty,
    update: (ranges, change) => change.effects.find((each) => each.is(effect))?.value ?? ranges.map(change.changes),
    provide,
  });

const litLines = replacedBy(light, (field) => EditorView.decorations.from(field));
const explanations = replacedBy(explain, (field) => EditorView.decorations.from(field));
const breakpoints = replacedBy(stopAt, (field) => lineNumberMarkers.from(field));
const BREAKPOINT = Object.assign(new (class extends GutterMarker {})(), { elementClass: "breakpoint" });

class Explanation extends WidgetType {
  constructor(text) {
    super();
    this.text = text;
  }

  toDOM() {
    return element("div", { class: "explanation" }, element("span", {}, this.text));
  }
}

function marking(regexp, decorate) {
  const matcher = new MatchDecorator({ regexp, decorate });
  const plugin = (view) => ({
    marks: matcher.createDeco(view),
    update(change) {
      this.marks = matcher.updateDeco(change, this.marks);
    },
  });
  return ViewPlugin.define(plugin, { decorations: ({ marks }) => marks });
}

// A line that wraps goes on further in, so that it is never taken for the end of its block.
const shadedBlocks = marking(/^ +/g, (add, from, to) => {
  add(from, from, Decoration.line({ attributes: { style: `--hang: ${to - from + 2}ch` } }));
  for (let at = from; at + 4 <= to; at += 4) add(at, at + 4, Decoration.mark({ class: `indent depth-${((at - from) / 4) % 4}` }));
});

const karelsNames = marking(/\b\w+(?=\()/g, (add, from, to, [name]) => {
  if (Object.hasOwn(site.names, name)) add(from, to, Decoration.mark({ class: `name-${site.names[name].kind}` }));
});

/** A program in colours, to read. */
export function colored(text) {
  const code = element("code");
  const put = (piece, look) => {
    const isKarels = look === "tok-variableName" && Object.hasOwn(site.names, piece);
    code.append(look ? element("span", { class: isKarels ? `name-${site.names[piece].kind}` : look }, piece) : piece);
  };
  highlightCode(text, pythonLanguage.parser.parse(text), classHighlighter, put, () => code.append("\n"));
  return code;
}

export class CodeEditor {
  /** `on` has `typed(text)`, `changed()` and `breakpoints(lines)`. */
  constructor(parent, on) {
    this.on = on;
    this.wording = new Compartment();
    this.view = new EditorView({ parent });
  }

  /** Starts afresh, with nothing to undo. `names` are those of Karel's that it completes. */
  open(text, names) {
    const toggleHere = (view) => this.toggleBreakpoint(view.state.doc.lineAt(view.state.selection.main.head).number);
    const keys = [
      { key: "Mod-Enter", run: () => true }, // The page runs the program, wherever the focus is.
      { key: "F9", run: toggleHere },
      { key: "Enter", run: newLine },
      // Also with a selection, which Escape would otherwise only drop.
      { key: "Escape", run: (view) => view.setTabFocusMode(MILLISECONDS_TO_LEAVE) },
      { key: "Tab", run: acceptCompletion },
      indentWithTab,
    ];
    const extensions = [
      lineNumbers({ domEventHandlers: { click: (view, line) => this.toggleBreakpoint(view.state.doc.lineAt(line.from).number) } }),
      history(),
      pythonLanguage,
      indentUnit.of("    "),
      indentOnInput(),
      // A Japanese keyboard's wide space, and a web page's unbreakable one, look like Python's.
      highlightSpecialChars({ addSpecialChars: /[\u00a0\u3000]/, render: () => element("span", { class: "odd-space", title: say("app.odd_space") }, "□") }),
      bracketMatching(),
      EditorView.inputHandler.of(skipSecondBrackets),
      closeBrackets(),
      autocompletion({ override: [completions(names)], icons: false }),
      karelsNames,
      syntaxHighlighting(classHighlighter),
      shadedBlocks,
      litLines,
      explanations,
      breakpoints,
      EditorView.lineWrapping,
      keymap.of([...keys, ...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap]),
      this.wording.of(this.words()),
      EditorView.updateListener.of((update) => this.hear(update)),
    ];
    // The cursor waits on the word `pass`, where the program is to be written.
    const pass = /^ +pass$/m.exec(text);
    const selection = pass ? { anchor: pass.index + pass[0].length - 4, head: pass.index + pass[0].length } : undefined;
    this.view.setState(EditorState.create({ doc: text, selection, extensions }));
    // The browser would put the cursor back where it was in the program before.
    if (!this.view.hasFocus && this.view.dom.contains(getSelection().anchorNode)) getSelection().removeAllRanges();
    this.view.scrollDOM.scrollTop = 0;
    if (pass) this.view.requestMeasure({ read: () => {}, write: () => queueMicrotask(() => this.reveal(this.view.state.selection.main.head)) });
  }

  // Only the editor scrolls: on a phone, scrollIntoView would pull the task or the world off the screen.
  reveal(position) {
    const { top, bottom } = this.view.lineBlockAt(position);
    const box = this.view.scrollDOM;
    if (top < box.scrollTop || bottom + 12 > box.scrollTop + box.clientHeight) box.scrollTop = top - box.clientHeight / 2;
  }

  words() {
    return [
      EditorView.contentAttributes.of({ "aria-label": say("app.program"), "aria-describedby": "editor-help", tabindex: "0" }),
      EditorState.phrases.of(Object.fromEntries(Object.entries(PHRASES).map(([phrase, code]) => [phrase, say(code)]))),
    ];
  }

  translate() {
    this.view.dispatch({ effects: this.wording.reconfigure(this.words()) });
  }

  hear({ docChanged, transactions }) {
    if (!docChanged) return;
    if (!transactions.some((each) => each.annotation(notTyped))) this.on.typed(this.text);
    this.on.changed();
  }

  get text() {
    return this.view.state.doc.toString();
  }

  get cursorLine() {
    const { state, hasFocus } = this.view;
    return hasFocus ? state.doc.lineAt(state.selection.main.head).number : 0;
  }

  /** Shows a text that is saved already. Undo brings the old one back. */
  show(text) {
    const { doc, selection } = this.view.state;
    const insert = this.view.state.toText(text);
    const anchor = Math.min(selection.main.head, insert.length);
    this.view.dispatch({ changes: { from: 0, to: doc.length, insert }, selection: { anchor }, annotations: notTyped.of(true) });
  }

  line(number) {
    const { doc } = this.view.state;
    return doc.line(Math.min(Math.max(number, 1), doc.lines));
  }

  /** `place` is `{line, failed}`, or null for no line. */
  light(place) {
    const from = place?.line ? this.line(place.line).from : -1;
    const lit = from < 0 ? [] : [Decoration.line({ class: place.failed ? "lit failed" : "lit" }).range(from)];
    this.view.dispatch({ effects: light.of(Decoration.set(lit)) });
    if (from >= 0) this.reveal(from);
  }

  /** Underlines each `{line, text}`. With `isExplained`, the text also stands below its line. */
  markErrors(errors, isExplained = false) {
    const marks = errors.map(({ line, text }) => {
      const { from, to, text: code } = this.line(line);
      return { from: from + Math.max(0, code.search(/\S/)), to, severity: "error", message: text };
    });
    const below = marks.map(({ to, message }) => Decoration.widget({ widget: new Explanation(message), block: true, side: 1 }).range(to));
    this.view.dispatch(setDiagnostics(this.view.state, marks), { effects: explain.of(Decoration.set(isExplained ? below : [], true)) });
  }

  get breakpoints() {
    const { state } = this.view;
    const lines = new Set();
    state.field(breakpoints).between(0, state.doc.length, (from) => void lines.add(state.doc.lineAt(from).number));
    return [...lines];
  }

  set breakpoints(lines) {
    this.view.dispatch({ effects: stopAt.of(RangeSet.of(lines.map((line) => BREAKPOINT.range(this.line(line).from)), true)) });
  }

  toggleBreakpoint(line) {
    const old = this.breakpoints;
    this.breakpoints = old.includes(line) ? old.filter((each) => each !== line) : [...old, line];
    this.on.breakpoints(this.breakpoints);
    return true;
  }
}
