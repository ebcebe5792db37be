// @ts-check
// All of one pupil's work as plain values, shaped as in the zip: see homework/saved_work.py.

/** @typedef {{unit: string, stem: string}} Place  `unit` is a Unit's key, COURSE, or unknown. */
/** @typedef {{fingerprint: string, formerFingerprint: string}} Fingerprints */
/** @typedef {Place & Fingerprints & Record<string, any>} Chapter  See chapter_json(). */
/**
 * @typedef {object} Puzzle
 * @property {string} stem
 * @property {string} data  Its JSON, which is empty for a chapter of the course.
 * @property {{name: string, bytes: string} | null} sheet
 * @property {Chapter} [chapter]  What the build named in `runtime` made of it.
 * @property {string} [runtime]
 */
/**
 * @typedef {object} Unit
 * @property {string} key  Tells it from the pupil's other units.
 * @property {string} id  Its handout's, or empty.
 * @property {string} title  Empty for a puzzle that came alone.
 * @property {number} time  When it was opened.
 * @property {Puzzle[]} puzzles
 * @property {string} [edition]  Of the site's own unit of that key, when this one was stored.
 * @property {boolean} [isPutAway]
 */
/** @typedef {{text: string, fingerprint: string, star: boolean, time: number}} Tick */
/** @typedef {{text: string, why: string, time: number}} Version */
/**
 * @typedef {object} Counts
 * @property {number} runs
 * @property {number} failed  Runs in a row.
 * @property {number} hints  The author's.
 * @property {number} coached  Hints about the program itself.
 */
/** @typedef {Counts & {text: string | null, time: number, solved: Tick | null}} Progress */
/** @typedef {Place & Progress & {versions: Version[]}} Work */
/** @typedef {{name: string, units: Unit[], work: Work[]}} Portfolio */

export const COURSE = "course";
const MOST_VERSIONS = 30;
const LATEST_THAT_STAY = 10;

/** @type {Progress} */
export const NOT_BEGUN = {
  text: null,
  time: 0,
  solved: null,
  runs: 0,
  failed: 0,
  hints: 0,
  coached: 0,
};

/** @param {Place} place */
export const nameOf = ({ unit, stem }) => `${unit}/${stem}`;

/**
 * @param {Work[]} work
 * @param {Place} place
 * @returns {Work}
 */
export const workAt = (work, { unit, stem }) =>
  work.find((each) => each.unit === unit && each.stem === stem) ?? {
    unit,
    stem,
    ...NOT_BEGUN,
    versions: [],
  };

/** @param {Work} work */
export const isBegun = ({ text, solved, versions }) =>
  text !== null || solved !== null || versions.length > 0;

/**
 * Work on a chapter of the course is the course's, whichever handout lists it.
 * @param {Unit} unit
 * @param {Puzzle} puzzle
 * @returns {Place}
 */
export const placeOf = ({ key }, { stem, data }) => ({ unit: data ? key : COURSE, stem });

/**
 * A tick for a puzzle that has since changed does not.
 * @param {Tick | null} tick
 * @param {Fingerprints | undefined} chapter
 */
export const tickCounts = (tick, chapter) =>
  Boolean(tick && chapter) &&
  [chapter?.fingerprint, chapter?.formerFingerprint].includes(tick?.fingerprint);

/**
 * @param {unknown} one
 * @param {unknown} other
 */
export const isSame = (one, other) => one === other || inOrder(one) === inOrder(other);

/** @param {unknown} value */
const inOrder = (value) =>
  JSON.stringify(value, (_, each) =>
    each?.constructor === Object
      ? Object.fromEntries(Object.entries(each).sort(([a], [b]) => (a < b ? -1 : 1)))
      : each,
  );

/**
 * @param {string} name
 * @param {string} other
 */
export const isSameName = (name, other) =>
  name.localeCompare(other, "en", { sensitivity: "accent" }) === 0;

/**
 * The latest first and each text once. Those kept in passing go before those that were pushed aside.
 * @param {Version[]} versions
 */
export function tidied(versions) {
  /** @type {Map<string, Version>} */
  const byText = new Map();
  for (const version of versions.toSorted((a, b) => b.time - a.time)) {
    const later = byText.get(version.text) ?? version;
    byText.set(version.text, version.why === "solved" ? { ...later, why: "solved" } : later);
  }
  const kept = [...byText.values()];
  while (kept.length > MOST_VERSIONS) {
    const routine = kept.findLastIndex(({ why }) => ["typed", "ran"].includes(why));
    kept.splice(routine < LATEST_THAT_STAY ? -1 : routine, 1);
  }
  return kept;
}

/**
 * @param {Version[]} versions
 * @param {string} text
 * @param {string} why
 */
export function withVersion(versions, text, why) {
  const time = Math.max(Date.now(), (versions[0]?.time ?? 0) + 1);
  return tidied([{ text, why, time }, ...versions]);
}

/**
 * The newer edition. A puzzle that it has dropped stays if it has been worked on.
 * @param {Unit} old
 * @param {Unit} newer
 * @param {(place: Place) => boolean} hasWork
 * @returns {Unit}
 */
export function corrected(old, newer, hasWork) {
  const successor = (/** @type {Puzzle} */ { stem }) =>
    newer.puzzles.find((each) => each.stem === stem);
  const kept = old.puzzles.filter(
    (each) => !successor(each) && each.data && hasWork(placeOf(old, each)),
  );
  return {
    ...old,
    id: newer.id || old.id,
    title: newer.title || old.title,
    time: newer.time,
    puzzles: newer.title
      ? [...newer.puzzles, ...kept]
      : old.puzzles.map((each) => successor(each) ?? each),
  };
}
