// @ts-check
// Mark: takes in the class's files, has them marked, and offers what comes of that.

import { drawPictures } from "../../grading/reports/pictures.js";
import { fileAsBase64 } from "../shared/base64.js";
import { element } from "../shared/dom.js";
import { button, icon, list, menu, notify, openDialog, paragraph } from "../shared/widgets.js";
import { classView } from "./class_view.js";
import { save, say, whyNot, withWaiting } from "./context.js";
import { keeping } from "./keeping.js";
import { printPage } from "./printing.js";
import { askJudge, carryOutAll } from "./sealing.js";
import { written } from "./writing.js";

/** @import { Adjustment, Handed, Unit } from "./context.js" */

const MOST_MEGABYTES = 200;

/** The judge holds one class at a time, so each marking waits for the one that it calls off. */
let current = { stopper: new AbortController(), ended: Promise.resolve() };
export const stopMarking = () => current.stopper.abort();

/**
 * @param {Adjustment[]} old
 * @param {Adjustment[]} added
 */
function withAdjustments(old, added) {
  /** @param {Adjustment} each */
  const isReplaced = (each) =>
    added.some(({ student, puzzle }) => student === each.student && puzzle === each.puzzle);
  return [...old.filter((each) => !isReplaced(each)), ...added];
}

/**
 * A table is the teacher's own adjustments, or else the roster.
 * @type {(handed: Handed, name: string, bytes: string) => Promise<void>}
 */
async function takeTable(handed, name, bytes) {
  const { adjustments } = await askJudge("adjustments_in", { name, content: bytes });
  if (adjustments) {
    handed.adjustments = withAdjustments(handed.adjustments, adjustments);
    notify(say("desk.took_adjustments", { file: name }));
  } else {
    handed.roster = { name, bytes };
    handed.options.column = undefined;
  }
}

/**
 * A table is known by its ending, so everything can be dropped at once.
 * @param {Unit} unit
 * @param {File[]} files
 */
export async function takeHandedIn({ handed }, files) {
  if (files.reduce((sum, { size }) => sum + size, 0) > MOST_MEGABYTES * 2 ** 20) {
    return notify(say("desk.too_large", { most: MOST_MEGABYTES }));
  }
  /** @type {Record<string, string>} */
  const drop = {};
  const faults = [];
  for (const file of files) {
    const path = file.webkitRelativePath || file.name;
    const bytes = await fileAsBase64(file).catch(() => null);
    if (bytes === null) faults.push(say("desk.unreadable", { file: path }));
    else if (/^[^/]*\.(csv|tsv|xlsx)$/i.test(path))
      await takeTable(handed, path, bytes).catch((error) => faults.push(whyNot(error)));
    else drop[path] = bytes;
  }
  if (Object.keys(drop).length) handed.drops.push(drop);
  await keeping.save();
  if (faults.length) openDialog(say("desk.choose_work")).fill([list(faults)]);
}

export class Marking {
  #results = element("div", { id: "results" });
  #count = 0;
  #unit;
  #redraw;

  /**
   * @param {Unit} unit
   * @param {(focused?: string) => void} redraw
   */
  constructor(unit, redraw) {
    this.#unit = unit;
    this.#redraw = redraw;
  }

  draw() {
    const { handed } = this.#unit;
    /** @type {(name: string, remove: () => unknown) => HTMLElement} */
    const chip = (name, remove) => {
      const attributes = {
        class: "quiet",
        "aria-label": say("desk.remove", { title: name }),
        onclick: () => this.#change(remove, "work-button"),
      };
      return element(
        "span",
        { class: "file" },
        element("span", {}, name),
        element("button", attributes, icon("close")),
      );
    };
    const drops = handed.drops.map((drop, at) => {
      const [name, ...more] = new Set(Object.keys(drop).map((path) => path.split("/")[0]));
      return chip(more.length ? say("desk.files", { count: more.length + 1 }) : name, () =>
        handed.drops.splice(at, 1),
      );
    });
    const roster =
      handed.roster && chip(handed.roster.name, () => Object.assign(handed, { roster: null }));
    const { ended } = current;
    stopMarking();
    const stopper = new AbortController();
    current = {
      stopper,
      ended: handed.drops.length ? ended.then(() => this.#mark(stopper.signal)) : ended,
    };
    const inputs = [
      element(
        "div",
        { class: "tools" },
        this.#picker("work", { multiple: true }),
        this.#picker("folder", { webkitdirectory: true }),
        ...drops,
      ),
      element(
        "div",
        { class: "tools" },
        this.#picker("roster", { accept: ".csv,.tsv,.xlsx" }),
        roster,
      ),
    ];
    if (!handed.drops.length) this.#results.append(paragraph(say("desk.mark_help"), "empty"));
    return [element("div", { class: "inputs" }, ...inputs), this.#results];
  }

  /** @type {(name: string, attributes: object) => HTMLElement} */
  #picker(name, attributes) {
    const onchange = async () => {
      await takeHandedIn(this.#unit, [...input.files]);
      this.#redraw(`${name}-button`);
    };
    const input = element("input", {
      type: "file",
      id: `${name}-files`,
      hidden: true,
      onchange,
      ...attributes,
    });
    const opener = Object.assign(
      button(say(`desk.choose_${name}`), () => input.click()),
      { id: `${name}-button` },
    );
    return element("span", {}, opener, input);
  }

  /** @type {(edit: () => unknown, focused?: string) => void} */
  #change(edit, focused) {
    edit();
    keeping.save();
    this.#redraw(focused);
  }

  /** @param {AbortSignal} signal */
  async #mark(signal) {
    if (signal.aborted) return;
    const { drops, roster, options } = this.#unit.handed;
    const bar = element("progress", { "aria-label": say("desk.working") });
    const status = element("p", { class: "busy", role: "status" }, say("desk.working"));
    this.#results.replaceChildren(status, bar);
    try {
      const request = {
        unit: written(this.#unit),
        drops,
        roster,
        options: { ...options, column: roster ? options.column : null },
      };
      const { count, unsettled } = await askJudge("begin", request);
      if (unsettled) return this.#results.replaceChildren(this.#question(unsettled));
      this.#count = count;
      /** @param {number} done */
      const advance = (done) => {
        Object.assign(bar, { max: count, value: done });
        status.textContent = say("desk.progress", { done, count });
      };
      advance(0);
      await carryOutAll("mark", count, advance, signal);
      if (!signal.aborted) await this.#show();
    } catch (error) {
      if (signal.aborted) return;
      const again = button(say("desk.again"), () =>
        this.#change(() => Object.assign(options, { column: undefined, folder: undefined })),
      );
      this.#results.replaceChildren(paragraph(whyNot(error), "halt bad"), again);
    }
  }

  /**
   * @param {{kind: string, key: string, why: string, options: string[], student: string}} doubt
   * @param {string[]} roster
   */
  #question({ kind, key, why, options, student }, roster = []) {
    const { options: chosen, adjustments } = this.#unit.handed;
    const isOfClass = kind === "column" || kind === "folder";
    const words = isOfClass ? say(`desk.which_${kind}`) : `${student}: ${why}`;
    /** @param {string} value */
    const settle = (value) =>
      this.#change(() => {
        Object.assign(isOfClass ? chosen : chosen.choices, { [key]: value });
        // The teacher's marks go with the work.
        if (kind === "owner")
          for (const each of adjustments) if (each.student === student) each.student = value;
      }, "work-button");
    if (kind === "ungraded") {
      const accept = button(say("desk.as_graded"), () => settle(options[0]));
      return element("div", { class: "doubt" }, paragraph(words), accept);
    }
    const values = [...new Set([...options, ...(kind === "owner" ? roster : [])])];
    const prompt = ["", say(kind === "owner" ? "desk.whose" : "desk.choose")];
    const field = menu(words, [prompt, ...values.map((each) => [each, each])], "", () => {});
    const select = field.querySelector("select");
    const use = button(say("desk.settle"), () =>
      select.value ? settle(select.value) : select.focus(),
    );
    return element("div", { class: "doubt" }, field, use);
  }

  /** @param {Adjustment} given */
  async #adjust(given) {
    const { handed } = this.#unit;
    Object.assign(handed, await askJudge("adjust", { adjustments: handed.adjustments, given }));
    await keeping.save();
    await this.#show();
  }

  async #show() {
    const { handed, title } = this.#unit;
    const graded = await askJudge("finish", { adjustments: handed.adjustments });
    const roster = graded.students
      .filter((/** @type {any} */ each) => each.isOnRoster)
      .map((/** @type {any} */ each) => each.name);
    const asked = new Set(graded.doubts.map((/** @type {any} */ { student }) => student));
    const withheld = graded.withheld
      .filter((/** @type {any} */ each) => !asked.has(each.student))
      .map((/** @type {any} */ { student, why }) => `${student}: ${why}`);
    /** @type {(code: string, file: string, content: string, look?: string) => HTMLElement} */
    const table = (code, file, content, look) =>
      button(say(code), () => save(`${title} ${file}.csv`, content, "text/csv"), look);
    const parts = [
      element("p", { class: "summary", role: "status" }, graded.summary),
      element(
        "div",
        { class: "tools" },
        table("desk.download_gradebook", "gradebook", graded.gradebook, "primary"),
        button(say("desk.download_feedback"), () => this.#feedback(false)),
        button(say("desk.print_feedback"), () => this.#feedback(true)),
        table("desk.download_adjustments", "adjustments", graded.adjustments),
      ),
      this.#settings(graded.columns),
      ...graded.doubts.map((/** @type {any} */ doubt) => this.#question(doubt, roster)),
      withheld.length > 0 &&
        element(
          "div",
          { class: "halt warn" },
          element("b", {}, say("desk.withheld")),
          list(withheld),
        ),
      list(graded.warnings, "problems"),
      ...classView(graded, (given) => this.#adjust(given)),
    ];
    this.#results.replaceChildren(...parts.filter(Boolean));
  }

  /** @param {string[]} columns */
  #settings(columns) {
    const { roster, options } = this.#unit.handed;
    /** @type {(values: object) => void} */
    const set = (values) => this.#change(() => Object.assign(options, values), "work-button");
    const names = [["", say("desk.by_name")], ...columns.map((each) => [each, each])];
    const column = menu(
      say("desk.column"),
      names,
      options.column ?? "",
      (/** @type {string} */ value) => set({ column: value || undefined }),
    );
    const box = element("input", {
      type: "checkbox",
      checked: options.replace_marks,
      onchange: () => set({ replace_marks: box.checked }),
    });
    const count = Object.keys(options.choices).length + (options.folder ? 1 : 0);
    return element(
      "div",
      { class: "tools" },
      roster && columns.length > 0 && column,
      roster && element("label", {}, box, " ", say("desk.replace_marks")),
      count > 0 &&
        button(say("desk.forget_choices", { count }), () =>
          set({ choices: {}, folder: undefined }),
        ),
    );
  }

  /** @param {boolean} isPrinted */
  #feedback(isPrinted) {
    const { signal } = current.stopper;
    const job = withWaiting(
      say(isPrinted ? "desk.print_feedback" : "desk.download_feedback"),
      async (waiting) => {
        const count = this.#count;
        await carryOutAll(
          "feedback",
          count,
          (done) => (waiting.textContent = say("desk.progress", { done, count })),
          signal,
        );
        if (isPrinted)
          await printPage((await askJudge("feedback_to_print")).page, (page) =>
            drawPictures(page, true),
          );
        else save(`${this.#unit.title} feedback.zip`, (await askJudge("feedback_zip")).zip);
      },
    );
    current.ended = current.ended.then(() => job);
  }
}
