// @ts-check
// What is on a pupil's map: their units, the latest first, and then the course's parts.

import { python } from "./python.js";
import { COURSE, placeOf } from "./saving/portfolio.js";
import { pick, say, site } from "../shared/site.js";
import { work } from "./work.js";

/** @import { Chapter, Place, Puzzle, Unit } from "./saving/portfolio.js" */
/** @typedef {{title: string, chapters: Chapter[]}} Row */

/** @type {Chapter[]} `listedIn` is the key of the unit that shows a chapter. */
const course = site.chapters.map((/** @type {Chapter} */ each) => ({
  ...each,
  unit: COURSE,
  listedIn: COURSE,
}));

/** @param {Puzzle} puzzle */
const madeOf = ({ stem, data, chapter, runtime }) =>
  (!data && course.find((each) => each.stem === stem)) ||
  (runtime === site.runtime ? chapter : undefined);

const shownUnits = () =>
  work
    .units()
    .filter(({ isPutAway }) => !isPutAway)
    .sort((a, b) => b.time - a.time);

/**
 * @param {Unit} unit
 * @returns {Chapter[]}
 */
const chaptersOf = (unit) =>
  unit.puzzles.flatMap((puzzle) => {
    const made = madeOf(puzzle);
    return made ? { ...made, ...placeOf(unit, puzzle), listedIn: unit.key, opened: unit.time } : [];
  });

/** Puzzles that came alone share a row. */
export function rows() {
  /** @type {Map<string, Row>} */
  const found = new Map();
  /** @type {(key: string, title: string, more: Chapter[]) => void} */
  const add = (key, title, more) => {
    if (more.length)
      found.set(key, { title, chapters: [...(found.get(key)?.chapters ?? []), ...more] });
  };
  for (const unit of shownUnits()) {
    add(unit.title && unit.key, unit.title || say("app.puzzles"), chaptersOf(unit));
  }
  for (const chapter of course) add(`/${chapter.part.en}`, pick(chapter.part), [chapter]);
  return [...found.values()];
}

export const chapters = () => rows().flatMap((row) => row.chapters);

/** @param {Chapter} chapter */
export const titleOf = (chapter) => pick(chapter.title) || chapter.stem;

/** @param {Chapter} chapter */
export const addressOf = ({ listedIn, stem }) =>
  `#/${listedIn === COURSE ? "" : `${encodeURIComponent(listedIn)}/`}${encodeURIComponent(stem)}`;

/**
 * A link of 0.1.0 names no unit, and a puzzle that came alone has another key for each pupil.
 * @param {string} stem
 * @param {string} [key]
 */
export function chapterNamed(stem, key) {
  const named = chapters().filter((each) => each.stem === stem);
  const isVague = !key || /^(file|\+)/.test(key);
  return (
    named.find((each) => each.listedIn === (key ?? COURSE)) ??
    named.find((each) => isVague || each.unit === COURSE)
  );
}

/**
 * The one before or after, in its unit or in the course.
 * @param {Chapter} chapter
 * @param {number} step
 */
export function neighbour({ stem, listedIn }, step) {
  const all = chapters().filter((each) => each.listedIn === listedIn);
  return all[all.findIndex((each) => each.stem === stem) + step];
}

/**
 * What bridge.py needs to have the puzzle.
 * @param {Chapter | Puzzle} puzzle
 */
export const puzzleOf = ({ stem, data, sheet }) => ({ stem, data, sheet });

/** Stored by another build. They are off the map until renew() has read them again. */
export const stalePuzzles = () =>
  shownUnits().flatMap(({ puzzles }) => puzzles.filter((each) => !madeOf(each)));

/** Gives a sentence for each that this build cannot read. Its record stays. */
export async function renew() {
  const refusals = [];
  for (const stale of stalePuzzles()) {
    const chapter = await python.ask("chapter", { puzzle: puzzleOf(stale) }, ["opening"]);
    /** @param {Puzzle} each */
    const renewed = (each) =>
      each.stem === stale.stem && each.data === stale.data
        ? { ...each, chapter, runtime: site.runtime }
        : each;
    if (chapter.refusal) refusals.push(chapter.refusal);
    else if (stalePuzzles().length) {
      work.alterUnits((unit) =>
        unit.puzzles.every(madeOf) ? unit : { ...unit, puzzles: unit.puzzles.map(renewed) },
      );
    }
  }
  return refusals;
}
