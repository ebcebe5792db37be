// @ts-check
// What opening a file makes of a pupil's work, and how that is undone. Nothing here is stored.

import {
  COURSE,
  corrected,
  isBegun,
  isSame,
  nameOf,
  tickCounts,
  tidied,
  withVersion,
  workAt,
} from "./portfolio.js";

/** @import { Fingerprints, Place, Portfolio, Puzzle, Tick, Unit, Work } from "./portfolio.js" */
/**
 * @typedef {object} Choices  What the pupil chose against the usual.
 * @property {Record<string, boolean>} [corrects]  By the key of the file's unit.
 * @property {Record<string, boolean>} [usesFile]  By nameOf() a place.
 */
/**
 * @typedef {object} UnitChange
 * @property {string} from  Its key in the file.
 * @property {Unit} unit  As it will be.
 * @property {"new" | "same" | "corrected"} state
 * @property {Unit} [rival]  The unit here that it may or may not be a correction of.
 */
/**
 * @typedef {object} Merged
 * @property {Portfolio} portfolio
 * @property {UnitChange[]} units
 * @property {Place[]} added  Programs where there was none.
 * @property {(Place & {usesFile: boolean})[]} differing
 * @property {Place[]} ticked
 * @property {Place[]} unticked  Their puzzles have changed.
 * @property {Place[]} places  Of all the file's work.
 */
/** @typedef {Record<string, Fingerprints>} Course  By stem. */

/**
 * A unit of the file that has no time is a handout, opened just now.
 * @param {Portfolio} mine
 * @param {Portfolio} file
 * @param {Course} course
 * @param {Choices} choices
 * @returns {Merged}
 */
export function merged(mine, file, course, { corrects = {}, usesFile = {} } = {}) {
  const portfolio = { name: mine.name || file.name, units: [...mine.units], work: [...mine.work] };
  const units = addUnits(portfolio, file.units, corrects);
  portfolio.work = rehomed(portfolio);
  const here = [...portfolio.work];
  /** @type {Merged} */
  const result = {
    portfolio,
    units,
    added: [],
    differing: [],
    ticked: [],
    unticked: [],
    places: [],
  };
  for (const each of file.work) {
    const key = units.find(({ from }) => from === each.unit)?.unit.key;
    const place = { unit: key ?? (each.unit || homeOf(each, portfolio.units)), stem: each.stem };
    const own = workAt(portfolio.work, place);
    const takesText = own.text === null || (usesFile[nameOf(place)] ?? each.time > own.time);
    const chapter = fingerprintsAt(place, portfolio.units, course);
    const both = joined(own, each, takesText, chapter);
    portfolio.work = [...portfolio.work.filter((other) => other !== own), both];
    result.places.push(place);
    if (each.text !== null && own.text === null) result.added.push(place);
    else if (each.text !== null && own.text !== each.text) {
      result.differing.push({ ...place, usesFile: takesText });
    }
    if (tickCounts(both.solved, chapter) && !tickCounts(own.solved, chapter)) {
      result.ticked.push(place);
    }
  }
  const isTicked = (/** @type {Portfolio} */ { work, units }, /** @type {Place} */ place) =>
    tickCounts(workAt(work, place).solved, fingerprintsAt(place, units, course));
  result.unticked = here.filter((place) => isTicked(mine, place) && !isTicked(portfolio, place));
  return result;
}

/**
 * @param {Place} place
 * @param {Unit[]} units
 * @param {Course} course
 */
function fingerprintsAt({ unit, stem }, units, course) {
  if (unit === COURSE) return course[stem];
  return puzzleIn(units.find(({ key }) => key === unit) ?? { puzzles: [] }, stem)?.chapter;
}

/**
 * @param {{puzzles: Puzzle[]}} unit
 * @param {string} stem
 */
const puzzleIn = ({ puzzles }, stem) => puzzles.find((each) => each.stem === stem);

/**
 * Whether it has each of the other's puzzles, whatever their wording.
 * @param {Unit} unit
 * @param {{puzzles: Puzzle[]}} other
 */
const holds = (unit, other) =>
  other.puzzles.every(({ stem, data, chapter }) => {
    const own = puzzleIn(unit, stem);
    return own?.data === data || (chapter && own?.chapter?.fingerprint === chapter.fingerprint);
  });

/**
 * @param {Unit} here
 * @param {Unit} unit
 */
function isTwin(here, unit) {
  if (!holds(here, unit)) return false;
  if (unit.id) return here.id === unit.id;
  return !unit.title || here.puzzles.length === unit.puzzles.length;
}

/**
 * @param {Unit} here
 * @param {Unit} unit
 */
const mayBeKin = (here, unit) =>
  (!here.id || !unit.id || here.title === unit.title) &&
  unit.puzzles.some(({ stem, data }) => data && puzzleIn(here, stem)?.data);

/**
 * A teacher who fills one folder anew each week gives every handout the same identity.
 * @param {Unit} here
 * @param {Unit} unit
 */
const looksCorrected = (here, unit) =>
  Boolean(unit.id) &&
  here.id === unit.id &&
  unit.puzzles.some((puzzle) => {
    const own = puzzleIn(here, puzzle.stem);
    const isTitledAlike = own && isSame(own.chapter?.title, puzzle.chapter?.title);
    return isTitledAlike || holds(here, { puzzles: [puzzle] });
  });

/**
 * @param {Portfolio} portfolio  Is changed.
 * @param {Unit[]} arriving
 * @param {Record<string, boolean>} corrects
 * @returns {UnitChange[]}
 */
function addUnits(portfolio, arriving, corrects) {
  const hasWork = (/** @type {Place} */ place) => isBegun(workAt(portfolio.work, place));
  const latestFirst = portfolio.units.toSorted((a, b) => b.time - a.time);
  /** @type {Set<string>} Two units of the file never become one. */
  const claimed = new Set();
  const free = () => latestFirst.filter(({ key }) => !claimed.has(key));
  const twins = arriving.map((unit) => {
    const twin = free().find((here) => isTwin(here, unit));
    if (twin && unit.title) claimed.add(twin.key);
    return twin;
  });
  return arriving.map((given, at) => {
    const unit = { ...given, time: given.time || Date.now() };
    const rival = twins[at]
      ? undefined
      : (free().find((here) => looksCorrected(here, unit)) ??
        free().find((here) => unit.id && here.id === unit.id) ??
        free().find((here) => mayBeKin(here, unit)));
    const isCorrection = rival && (corrects[unit.key] ?? looksCorrected(rival, unit));
    const { key } = twins[at] ?? (isCorrection ? rival : {});
    const old = portfolio.units.find((here) => here.key === key);
    if (!old) return { from: unit.key, unit: addUnit(portfolio, unit), state: "new", rival };
    if (unit.title) claimed.add(old.key);
    const { isPutAway, ...renewed } =
      unit.time >= old.time || !given.time
        ? corrected(old, unit, hasWork)
        : { ...old, puzzles: [...old.puzzles, ...unit.puzzles.filter(isMissingFrom(old))] };
    portfolio.units[portfolio.units.indexOf(old)] = renewed;
    const texts = (/** @type {Unit} */ { title, puzzles }) => [
      title,
      puzzles.map(({ stem, data, sheet }) => [stem, data, sheet?.bytes]),
    ];
    const state = isSame(texts(old), texts(renewed)) ? "same" : "corrected";
    return { from: unit.key, unit: renewed, state: isPutAway ? "new" : state, rival };
  });
}

/** @param {Unit} unit */
const isMissingFrom = (unit) => (/** @type {Puzzle} */ puzzle) => !puzzleIn(unit, puzzle.stem);

/**
 * It takes over those of its puzzles that came earlier with no identity, and the work on them.
 * @param {Portfolio} portfolio  Is changed.
 * @param {Unit} given
 */
function addUnit(portfolio, given) {
  const taken = [COURSE, ...portfolio.units.map(({ key }) => key)];
  const word = given.id.replace(/[^\w-]/g, "_").slice(0, 40) || "file";
  let key = word;
  for (let number = 2; taken.includes(key); number++) key = `${word}-${number}`;
  const unit = { ...given, key };
  /** @type {Set<string>} */
  const stems = new Set();
  for (const here of portfolio.units.filter((each) => unit.id && !each.id && !each.edition)) {
    if (!holds(unit, here) || here.puzzles.some(({ stem }) => stems.has(stem))) continue;
    for (const { stem } of here.puzzles) stems.add(stem);
    portfolio.units.splice(portfolio.units.indexOf(here), 1);
    portfolio.work = portfolio.work.map((each) =>
      each.unit === here.key ? { ...each, unit: key } : each,
    );
  }
  portfolio.units.push(unit);
  return unit;
}

/**
 * Format 1 knew only a puzzle's name, and had no copy of one that was built into the site.
 * @param {Work} work
 * @param {Unit[]} units
 */
function homeOf({ stem, solved }, units) {
  const fits = (/** @type {Puzzle | undefined} */ puzzle) =>
    puzzle?.data && (!solved || tickCounts(solved, puzzle.chapter));
  return units.find((unit) => fits(puzzleIn(unit, stem)))?.key ?? "";
}

/**
 * The work, of which any with no unit has joined one that has its puzzle and nothing written there.
 * @param {Portfolio} portfolio
 */
export function rehomed({ units, work }) {
  return work.map((each) => {
    const isTaken = (/** @type {Unit} */ { key }) =>
      work.some(({ unit, stem }) => unit === key && stem === each.stem);
    if (each.unit) return each;
    const free = units.filter((unit) => !isTaken(unit));
    return { ...each, unit: homeOf(each, free) };
  });
}

/**
 * Whichever program and tick are not taken stay as earlier versions.
 * @param {Work} own
 * @param {Work} other
 * @param {boolean} takesText
 * @param {Fingerprints | undefined} chapter
 * @returns {Work}
 */
function joined(own, other, takesText, chapter) {
  const worth = (/** @type {Tick | null} */ tick) =>
    tick ? 1 + +tick.star + 2 * +tickCounts(tick, chapter) : 0;
  const isBetter = worth(other.solved) > worth(own.solved);
  const [solved, lesser] = isBetter ? [other.solved, own.solved] : [own.solved, other.solved];
  const takesOther = takesText && other.text !== null && other.text !== own.text;
  const [{ text, time }, left] = takesOther ? [other, own] : [own, other];
  let versions = tidied([...own.versions, ...other.versions]);
  if (lesser && lesser.text !== solved?.text) {
    versions = tidied([...versions, { text: lesser.text, why: "solved", time: lesser.time }]);
  }
  if (left.text !== null && left.text !== text) {
    versions = withVersion(versions, left.text, takesOther ? "replaced" : "opened");
  }
  const most = (/** @type {"runs" | "hints" | "coached"} */ name) =>
    Math.max(own[name], other[name]);
  const counts = { runs: most("runs"), hints: most("hints"), coached: most("coached") };
  return { ...own, text, time, solved, versions, ...counts };
}

/**
 * Back from `after` to `before`, except for what has been written or solved since.
 * @param {Portfolio} before
 * @param {Portfolio} after
 * @param {Portfolio} now
 * @returns {Portfolio}
 */
export function undone(before, after, now) {
  const all = [...before.work, ...after.work, ...now.work];
  const places = [...new Map(all.map((each) => [nameOf(each), each])).values()];
  /** @type {Set<string>} */
  const inUse = new Set();
  const work = places.map((place) => {
    const [was, became, is] = [before, after, now].map(({ work }) => workAt(work, place));
    const [isWritten, isSolved] = [is.text !== became.text, !isSame(is.solved, became.solved)];
    if (isWritten || isSolved) inUse.add(place.unit);
    const later = is.versions.filter(({ text }) => !became.versions.some((v) => v.text === text));
    const { text, time } = isWritten ? is : was;
    let versions = tidied([...later, ...was.versions]);
    for (const left of new Set([was.text, was.solved?.text])) {
      if (left != null && ((isWritten && left === was.text) || (isSolved && left !== was.text))) {
        if (!isSame(was, became)) versions = withVersion(versions, left, "replaced");
      }
    }
    const count = (/** @type {"runs" | "hints" | "coached"} */ name) =>
      Math.max(0, was[name] + is[name] - became[name]);
    const counts = { runs: count("runs"), hints: count("hints"), coached: count("coached") };
    return { ...is, ...counts, text, time, solved: isSolved ? is.solved : was.solved, versions };
  });
  const find = (/** @type {Portfolio} */ { units }, /** @type {string} */ key) =>
    units.find((unit) => unit.key === key);
  const keys = new Set([...before.units, ...now.units].map(({ key }) => key));
  const units = [...keys].flatMap((key) => {
    const wasChanged = !isSame(find(before, key), find(after, key));
    return (wasChanged && !inUse.has(key) ? find(before, key) : find(now, key)) ?? [];
  });
  const hasHome = (/** @type {Work} */ { unit }) =>
    [COURSE, ""].includes(unit) || units.some(({ key }) => key === unit);
  return {
    name: now.name === after.name ? before.name : now.name,
    units,
    work: work.filter((each) => hasHome(each) && (isBegun(each) || each.runs || each.hints)),
  };
}
