// @ts-check
// Write: a unit's title, and its chapters and puzzles in order.

import { focusEditor } from "../editor/editor.js";
import { element } from "../shared/dom.js";
import { pick } from "../shared/site.js";
import {
  button,
  closing,
  icon,
  nameForm,
  notify,
  openDialog,
  paragraph,
} from "../shared/widgets.js";
import { data, save, say, withWaiting } from "./context.js";
import { editPuzzle } from "./editing.js";
import { keeping } from "./keeping.js";
import { askJudge } from "./sealing.js";

/** @import { Entry, Unit } from "./context.js" */

/** @param {Unit} unit  As desk/units.py takes it. */
export const written = ({ id, title, entries }) => ({
  id,
  title,
  entries: entries.filter((each) => each.chapter || each.text),
});

/** @param {Entry} entry */
function titleOf({ chapter, stem, text }) {
  if (chapter)
    return pick(
      data.chapters.find((/** @type {any} */ { number }) => number === chapter)?.title ?? {},
    );
  const { title } = JSON.parse(text || "{}");
  return (
    (title && typeof title === "object" ? pick(title) || Object.values(title)[0] : title) || stem
  );
}

/**
 * @param {Unit} unit
 * @param {(focused?: string) => void} redraw
 */
export function writing(unit, redraw) {
  const { entries } = unit;
  /** @type {(edit: () => unknown, focused?: string) => void} */
  const change = (edit, focused) => {
    edit();
    keeping.save();
    redraw(focused);
  };
  /** @param {Entry} entry */
  const edit = (entry) =>
    withWaiting(say("desk.edit"), () =>
      editPuzzle(entry, () => redraw(`edit-${entries.indexOf(entry)}`)),
    ).then(focusEditor);

  /** @type {(entry: Entry, at: number) => HTMLElement} */
  function row(entry, at) {
    const title = titleOf(entry);
    /** @type {(id: string, code: string, look: string, onclick: () => void, isOff?: boolean) => HTMLElement} */
    const tool = (id, code, look, onclick, isOff) => {
      const name = say(code, { title });
      const attributes = {
        id: `${id}-${at}`,
        class: `quiet ${id}`,
        "aria-label": name,
        title: name,
        "aria-disabled": isOff && "true",
      };
      return element("button", { ...attributes, onclick: () => isOff || onclick() }, icon(look));
    };
    /** @type {(step: number, id: string) => () => void} */
    const move = (step, id) => () =>
      change(() => entries.splice(at + step, 0, ...entries.splice(at, 1)), `${id}-${at + step}`);
    const remove = () => {
      change(() => entries.splice(at, 1), "add-chapters");
      const undo = button(
        say("app.key_undo"),
        () => entries.includes(entry) || change(() => entries.splice(at, 0, entry)),
      );
      notify(say("desk.removed", { title }), undo);
    };
    const about = entry.chapter
      ? say("desk.of_course")
      : say(entry.answer?.trim() ? "desk.has_answer" : "desk.no_answer", {
          file: `${entry.stem}.json`,
        });
    return element(
      "li",
      {},
      element(
        "b",
        { class: entry.chapter ? "badge" : "badge own", "aria-hidden": !entry.chapter && "true" },
        entry.chapter ?? "✎",
      ),
      element("span", {}, element("b", {}, title), element("small", {}, about)),
      !entry.chapter &&
        Object.assign(
          button(say("desk.edit"), () => edit(entry)),
          { id: `edit-${at}` },
        ),
      tool("up", "desk.move_up", "left", move(-1, "up"), at === 0),
      tool("down", "desk.move_down", "right", move(1, "down"), at === entries.length - 1),
      tool("remove", "desk.remove", "close", remove),
    );
  }

  function addChapters() {
    const boxes = data.chapters.map((/** @type {any} */ { number }) =>
      element("input", {
        type: "checkbox",
        value: number,
        disabled: entries.some(({ chapter }) => chapter === number),
      }),
    );
    const parts = Map.groupBy(data.chapters.keys(), (at) => pick(data.chapters[at].part));
    /** @param {number} at */
    const choice = (at) =>
      element(
        "label",
        {},
        boxes[at],
        ` ${data.chapters[at].number} ${pick(data.chapters[at].title)}`,
      );
    const groups = [...parts].map(([part, all]) =>
      element("fieldset", {}, element("legend", {}, part), ...all.map(choice)),
    );
    const add = () => {
      const chosen = boxes.filter((/** @type {HTMLInputElement} */ box) => box.checked);
      change(
        () =>
          entries.push(
            ...chosen.map((/** @type {HTMLInputElement} */ { value }) => ({ chapter: value })),
          ),
        "add-chapters",
      );
    };
    openDialog(say("desk.add_chapters"), "wide").fill(
      [element("div", { class: "chapter-choices" }, ...groups)],
      [closing(say("desk.add"), add, "primary")],
    );
  }

  function addPuzzle() {
    /** @param {string} name */
    const isTaken = (name) =>
      entries.some(({ stem }) => stem?.toLowerCase() === name.toLowerCase());
    let number = 1;
    while (isTaken(`puzzle${number}`)) number++;
    const dialog = openDialog(say("desk.add_puzzle"));
    const help = paragraph(say("desk.name_help"), "muted");
    const form = nameForm(
      say("desk.file_name"),
      `puzzle${number}`,
      (/** @type {string} */ typed) => {
        const stem = typed.replace(/[^\p{L}\p{N}]+/gu, "_").replace(/^_|_$/g, "");
        if (!stem || isTaken(stem) || /^karel_(ch\d|unit)/i.test(stem)) {
          Object.assign(help, {
            textContent: say("desk.name_taken"),
            className: "halt bad",
            role: "alert",
          });
          return;
        }
        dialog.close();
        const entry = { stem, text: "", answer: "" };
        change(() => entries.push(entry));
        edit(entry);
      },
    );
    dialog.fill([form, help], [button(say("desk.draw_it"), () => form.requestSubmit(), "primary")]);
    form.querySelector("input").select();
  }

  const saveZip = () =>
    withWaiting(say("desk.save_unit"), async () => {
      save(
        say("desk.unit_file", { title: unit.title }),
        (await askJudge("unit_zip", { unit: written(unit) })).zip,
      );
    });
  return [
    entries.length
      ? element("ol", { class: "entries" }, ...entries.map(row))
      : paragraph(say("desk.write_help"), "empty"),
    element(
      "div",
      { class: "tools" },
      Object.assign(button(say("desk.add_chapters"), addChapters, "primary"), {
        id: "add-chapters",
      }),
      button(say("desk.add_puzzle"), addPuzzle, "primary"),
      entries.length > 0 && button(say("desk.save_unit"), saveZip, "end"),
    ),
    entries.length > 0 && paragraph(say("desk.save_help"), "muted note"),
  ];
}
