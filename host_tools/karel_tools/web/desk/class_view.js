// @ts-check
// A marked class: the grid, the causes, answers that are alike, and one answer at a time.

import { Debugger } from "../debugger/debugger.js";
import { byId, element } from "../shared/dom.js";
import { texts } from "../shared/site.js";
import { loadTheme } from "../shared/theme.js";
import { button, closing, list, openDialog, paragraph } from "../shared/widgets.js";
import { say, whyNot } from "./context.js";
import { carryOut } from "./sealing.js";

/** @import { Adjustment } from "./context.js" */
/** @typedef {(given: Adjustment) => Promise<void>} Adjust */
/** @typedef {{puzzles: any[], students: any[], causes: any[], alike: any[]}} Graded  See desk/overview.py. */

/**
 * @param {string} text
 * @param {number[]} picked
 */
function listing(text, picked = []) {
  const lines = text
    .trimEnd()
    .split("\n")
    .map((line, at) => element(picked.includes(at + 1) ? "mark" : "span", {}, `${line}\n`));
  return element(
    "pre",
    { class: "listing numbered", tabindex: 0, role: "group", "aria-label": say("debug.program") },
    ...lines,
  );
}

/**
 * @param {Graded} graded
 * @param {Adjust} adjust
 */
export function classView(graded, adjust) {
  const { puzzles, students, causes, alike } = graded;
  /** @param {number[]} place */
  const link = ([row, column]) =>
    button(students[row].name, () => showAnswer(graded, row, column, adjust), "quiet");
  /** @type {(about: any, id: string, label: string, onclick: () => void) => HTMLElement} */
  const cell = ({ status = "", isBlank, score, hasStar, given }, id, label, onclick) => {
    const signs = `${hasStar ? " ★" : ""}${given.points !== null || given.comment ? " ✎" : ""}`;
    const text = isBlank && given.points === null ? "–" : score;
    return element(
      "td",
      {},
      element(
        "button",
        { id, class: `mark ${status}`, "aria-label": `${label}: ${text}${signs}`, onclick },
        text + signs,
      ),
    );
  };
  const rows = students.map((student, row) =>
    element(
      "tr",
      {},
      element("th", { scope: "row" }, student.name),
      ...puzzles.map(({ title }, column) => {
        const grade = student.grades[column];
        return cell(
          grade,
          `cell-${row}-${column}`,
          `${student.name}, ${title}, ${grade.word}`,
          () => showAnswer(graded, row, column, adjust),
        );
      }),
      puzzles.length > 1 &&
        cell(student, `cell-${row}`, `${student.name}, ${say("desk.total")}`, () =>
          showTotal(student, row, adjust),
        ),
    ),
  );
  const heads = [
    say("desk.pupil"),
    ...puzzles.map(({ title }) => title),
    ...(puzzles.length > 1 ? [say("desk.total")] : []),
  ];
  const head = element(
    "thead",
    {},
    element("tr", {}, ...heads.map((text) => element("th", { scope: "col" }, text))),
  );
  /** @type {(code: string, items: HTMLElement[]) => HTMLElement | false} */
  const part = (code, items) =>
    items.length > 0 &&
    element(
      "section",
      {},
      element("h3", {}, say(code)),
      element("ul", { class: "findings" }, ...items),
    );
  const findings = [
    part(
      "desk.causes",
      causes.map(({ why, answers }) => element("li", {}, paragraph(why), ...answers.map(link))),
    ),
    part(
      "desk.alike",
      alike.map((each) =>
        element(
          "li",
          {},
          paragraph(each.why),
          button(say("desk.compare"), () => compare(graded, each)),
          ...each.answers.map(link),
        ),
      ),
    ),
  ];
  const grid = element(
    "div",
    { class: "grid" },
    element("table", {}, head, element("tbody", {}, ...rows)),
    paragraph(say("desk.key"), "muted note"),
  );
  return [element("div", { class: "class" }, grid, element("div", {}, ...findings))];
}

/**
 * @param {Graded} graded
 * @param {{why: string, answers: number[][], lines: number[][]}} alike
 */
function compare({ students }, { why, answers, lines }) {
  const sides = answers.map(([row, column], at) =>
    element(
      "div",
      {},
      element("h3", {}, students[row].name),
      listing(students[row].grades[column].code[0][1], lines[at]),
    ),
  );
  openDialog(say("desk.alike"), "widest").fill([
    paragraph(why),
    element("div", { class: "sides" }, ...sides),
  ]);
}

/**
 * The teacher's own mark and comment, and the buttons that keep them.
 * @param {any} dialog
 * @param {Adjustment} given
 * @param {string} focused
 * @param {Adjust} adjust
 */
function adjusting(dialog, given, focused, adjust, graded = "") {
  const points = element("input", {
    type: "number",
    min: 0,
    step: "any",
    value: given.points,
    placeholder: graded,
  });
  const comment = element("textarea", { rows: 2 }, given.comment);
  const fault = element("p", { class: "halt bad", role: "alert", hidden: true });
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    try {
      await adjust({
        ...given,
        points: points.value === "" ? null : points.valueAsNumber,
        comment: comment.value.trim(),
      });
      dialog.close();
      byId(focused)?.focus();
    } catch (error) {
      Object.assign(fault, { hidden: false, textContent: whyNot(error) });
    }
  };
  /** @type {(code: string, input: HTMLElement) => HTMLElement} */
  const field = (code, input) => element("label", { class: "field" }, say(code), input);
  const form = element(
    "form",
    { class: "adjusting", onsubmit },
    field("desk.your_mark", points),
    field("desk.comment", comment),
    fault,
  );
  return [
    form,
    closing(say("app.cancel")),
    button(say("desk.keep_mark"), () => form.requestSubmit(), "primary"),
  ];
}

/** @type {(student: any, row: number, adjust: Adjust) => void} */
function showTotal({ name, notes, given, score }, row, adjust) {
  const dialog = openDialog(`${name} · ${say("desk.total")} ${score}`, "wide");
  dialog.fill(
    [paragraph(say("desk.total_help")), list(notes, "problems")],
    adjusting(dialog, { student: name, puzzle: "", ...given }, `cell-${row}`, adjust),
  );
}

/** @type {(graded: Graded, row: number, column: number, adjust: Adjust) => void} */
function showAnswer({ students, puzzles }, row, column, adjust) {
  const [student, { stem, title }] = [students[row], puzzles[column]];
  const { word, status, score, runs, hints, reasons, code, given, earned, hasRun, isBlank } =
    student.grades[column];
  const dialog = openDialog(`${student.name} · ${title}`, "widest");
  const effort =
    runs !== null && `${say("desk.runs", { count: runs })} ${say("desk.hints", { count: hints })}`;
  const files = code.flatMap((/** @type {string[]} */ [name, text]) => [
    element("code", {}, name),
    listing(text),
  ]);
  const view = element("div", { class: "answer" }, ...files);
  const step = button(say("desk.step_through"), async () => {
    step.replaceWith(paragraph(say("desk.working"), "busy"));
    try {
      const { run, theme } = await carryOut({ task: "steps", number: row, puzzle: stem });
      await stepThrough(view, run, theme);
    } catch (error) {
      view.prepend(paragraph(whyNot(error), "halt bad"));
    }
    dialog.querySelector(".busy")?.remove();
  });
  const heading = element(
    "div",
    { class: "tools" },
    element("b", { class: `mark ${status}` }, isBlank ? word : `${word} ${score}`),
    effort,
    hasRun && step,
  );
  const foot = adjusting(
    dialog,
    { student: student.name, puzzle: stem, ...given },
    `cell-${row}-${column}`,
    adjust,
    isBlank ? "" : `${earned}`,
  );
  dialog.fill([heading, list([...reasons, ...student.notes]), view], foot);
}

/** @type {(view: HTMLElement, run: any, theme: any) => Promise<void>} */
async function stepThrough(view, run, theme) {
  const stepper = new Debugger(texts, { namesLines: true });
  const {
    worlds,
    stage,
    controls,
    listing: program,
    stack,
    announcement,
  } = /** @type {any} */ (stepper.parts);
  view.replaceChildren(program, element("div", {}, worlds, stage, controls), stack, announcement);
  view.className = "answer stepping";
  stepper.listenForKeys(view);
  await stepper.load(run, await loadTheme(theme), { atEnd: true });
  controls.querySelector("[data-name=previous]").focus();
}
