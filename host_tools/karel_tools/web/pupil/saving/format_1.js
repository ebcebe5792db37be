// @ts-check
// Reads the store of release 0.1.0, which had one pupil and knew a puzzle by its name alone.

import { COURSE, NOT_BEGUN, tidied } from "./portfolio.js";

/** @import { Course } from "./merging.js" */
/** @import { Portfolio, Unit, Work } from "./portfolio.js" */
/** @import { Records } from "./records.js" */

export const PREFIX = "karel:";

/** @param {string} key */
export const isVersion = (key) => key.startsWith(`${PREFIX}earlier/`);

/**
 * Null if it holds nothing. `times` are those of its records of work.
 * @param {Records} records
 * @param {Course} course
 */
export function readFormat1(records, course) {
  const all = records.keys(PREFIX).flatMap((key) => {
    const [, kind, versionOf, name] = /^karel:(\w+)(?:\/(.*):[^:]*|:(.*))$/s.exec(key) ?? [];
    const record = records.read(key);
    return record?.format === 1 ? [{ kind, name: versionOf ?? name, record }] : [];
  });
  if (!all.length) return null;
  const ofKind = (/** @type {string} */ wanted) => all.filter(({ kind }) => kind === wanted);
  const { student = "", ...settings } = Object.fromEntries(
    ofKind("setting").map(({ name, record }) => [name, record.value]),
  );

  /** @type {Unit[]} */
  const units = ofKind("puzzle")
    .filter(({ record }) => typeof record.chapter?.data === "string")
    .map(({ name: stem, record: { chapter, time } }) => {
      const isOurs = stem in course && course[stem].formerFingerprint === chapter.fingerprint;
      const puzzle = { stem, data: isOurs ? "" : chapter.data, sheet: chapter.sheet ?? null };
      return { key: `+${stem}`, id: "", title: "", time, puzzles: [puzzle] };
    });

  /** @type {Map<string, Work>} */
  const work = new Map();
  for (const { kind, name: stem, record } of all) {
    const { text, time, why, star, fingerprint, count } = record;
    if (typeof (kind === "hints" ? `${count}` : text) !== "string") continue;
    const opened = units.find(({ key, puzzles }) => key === `+${stem}` && puzzles[0].data);
    const unit = opened?.key ?? (Object.hasOwn(course, stem) ? COURSE : "");
    const own = work.get(stem) ?? { unit, stem, ...NOT_BEGUN, versions: [] };
    if (kind === "program") Object.assign(own, { text, time });
    if (kind === "solved") own.solved = { text, fingerprint, star: Boolean(star), time };
    if (kind === "earlier") own.versions = tidied([...own.versions, { text, why, time }]);
    if (kind === "hints") own.hints = count;
    work.set(stem, own);
  }

  /** @type {Portfolio} */
  const portfolio = { name: `${student}`, units, work: [...work.values()] };
  const times = all.filter(({ kind }) => kind !== "setting").map(({ record }) => +record.time || 1);
  return { portfolio, settings, times };
}
