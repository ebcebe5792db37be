// @ts-check
// What every part of the desk shares.

import { fromBase64 } from "../shared/base64.js";
import { say, texts } from "../shared/site.js";
import { download, haltText, openDialog, paragraph } from "../shared/widgets.js";

/** @typedef {typeof import("../pupil/python.js").python} Python */
/** @typedef {import("../pupil/saving/saved_work.js").SavedWork} Work */
/**
 * @typedef {object} Entry  A `chapter`, or a puzzle of the teacher's own. See desk/units.py.
 * @property {string} [chapter]
 * @property {string} [stem]
 * @property {string} [text]
 * @property {string} [answer]
 * @property {{name: string, bytes: string} | null} [sheet]
 */
/** @typedef {{student: string, puzzle: string, points: number | null, comment: string}} Adjustment */
/**
 * @typedef {object} Handed  What a class handed in, and what the teacher has decided about it.
 * @property {Record<string, string>[]} drops  Files in base64, by path.
 * @property {{name: string, bytes: string} | null} roster
 * @property {{column?: string, folder?: string, replace_marks?: boolean, choices: Record<string, string>}} options
 * @property {Adjustment[]} adjustments
 */
/** @typedef {{id: string, title: string, entries: Entry[], handed: Handed}} Unit */

/** @type {Python} The pupils' own, which has the files that every worker is made from. */
export let python;
/** @type {any} From Site._desk_data(). */
export let data;

/** @type {(given: Python, about: any) => void} */
export function setContext(given, about) {
  [python, data] = [given, about];
  for (const [language, lines] of Object.entries(data.catalogue)) {
    Object.assign(texts.catalogue[language], lines);
  }
}

export { say };

/** What Python would not do, in its own words. */
export class Refusal extends Error {}

/** @param {unknown} error */
export const whyNot = (error) => {
  if (error instanceof DOMException) return say("app.unreadable");
  return error instanceof Refusal ? error.message : haltText(error);
};

/**
 * Whatever goes wrong becomes a sentence in a dialog.
 * @param {string} title
 * @param {(waiting: HTMLElement) => Promise<unknown>} job
 */
export async function withWaiting(title, job) {
  const waiting = paragraph(say("desk.working"), "busy");
  const dialog = openDialog(title).fill([waiting]);
  try {
    await job(waiting);
    dialog.close();
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return dialog.close();
    (dialog.open ? dialog : openDialog(title)).fill([paragraph(whyNot(error), "halt bad")]);
  }
}

/** @type {(name: string, base64: string, type?: string) => void} */
export const save = (name, base64, type) =>
  download(name.replace(/[\\/:*?"<>|\p{C}]/gu, "_"), fromBase64(base64), type);
