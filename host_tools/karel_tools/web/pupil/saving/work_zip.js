// @ts-check
// The zip of a pupil's work. homework/saved_work.py reads it, for the app and for the grader.

import { strToU8, zipSync } from "fflate";
import { COURSE } from "./portfolio.js";

/** @import { Portfolio, Work } from "./portfolio.js" */

const NOTE = "karel-work.json";
const FORMAT = 2;

/** @param {string} text  Gives a name that any system takes, and no tool passes over. */
export const asFileName = (text) =>
  [...text.normalize("NFC").replace(/[\\/:*?"<>|\p{C}]|^\.+|[. ]+$/gu, "_")].slice(0, 60).join("");

/**
 * The course's programs are at the top, and each unit's in a numbered folder.
 * @param {Portfolio} portfolio
 * @param {Record<string, {fileName: string}>} course
 */
export function workZip({ name, units, work }, course) {
  /** @type {Record<string, Uint8Array>} */
  const files = {};
  const taken = new Set();

  /** @param {Work} work */
  function addProgram({ unit, stem, text }) {
    if (text === null) return "";
    const at = units.findIndex(({ key }) => key === unit);
    const puzzle = units[at]?.puzzles.find((each) => each.stem === stem);
    const known = unit === COURSE ? course[stem] : puzzle?.chapter;
    const folder = units[at]?.title ? `${at + 1} ${asFileName(units[at].title)}/` : "";
    const start = folder + asFileName(known?.fileName.replace(/\.py$/, "") ?? stem);
    let path = `${start}.py`;
    for (let number = 2; taken.has(path.toLowerCase()); number++) path = `${start}_${number}.py`;
    taken.add(path.toLowerCase());
    files[path] = strToU8(text);
    return path;
  }

  const note = {
    format: FORMAT,
    student: name,
    units: units.map(({ key, id, title, time, puzzles }) => ({
      key,
      id,
      title,
      time,
      puzzles: puzzles.map(({ stem, data, sheet }) => ({ stem, data, sheet })),
    })),
    work: work.map((each) => {
      const { unit, stem, time, solved, versions, runs, hints, coached } = each;
      const file = addProgram(each);
      return { unit, stem, file, time, solved, versions, runs, hints: hints + coached, coached };
    }),
  };
  return zipSync({ ...files, [NOTE]: strToU8(JSON.stringify(note, null, 1)) });
}
