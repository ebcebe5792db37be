// @ts-check
// Who is at this computer, and their programs, ticks, earlier versions and units.

import * as format1 from "./format_1.js";
import { Lockers, newId } from "./lockers.js";
import { merged, rehomed, undone } from "./merging.js";
import { isSame, nameOf, tickCounts, withVersion } from "./portfolio.js";

/** @import { Course } from "./merging.js" */
/** @import { Chapter, Counts, Place, Portfolio, Progress, Unit } from "./portfolio.js" */
/** @import { Storage, Trouble } from "./storage.js" */

const MINUTE = 60_000;
const BETWEEN_VERSIONS = 3 * MINUTE;
const TIME_TO_UNDO = 60 * MINUTE;
const LARGE_DELETION = 30;

/**
 * Fires "change" after a write, "trouble" as `trouble` changes, "elsewhere" when another tab has
 * written, and "pupil" when someone else is there.
 */
export class SavedWork extends EventTarget {
  /** @type {Trouble} */
  trouble = "";
  /** Until someone says who they are, the pupil is a new one with no work. */
  isAsking = false;
  #id = newId();
  /** @type {string | undefined} Who was there, when this tab last looked. */
  #present;
  /** @type {Map<string, string | null>} Each program as this tab last read or wrote it. */
  #seen = new Map();
  /** @type {Map<string, string | null>} Each as it was before a row of deletions. */
  #undeleted = new Map();
  #lockers;
  #course;

  /**
   * @param {Storage} storage
   * @param {Course} course
   * @param {Unit[]} siteUnits
   */
  constructor(storage, course, siteUnits = []) {
    super();
    this.#lockers = new Lockers(storage, siteUnits);
    this.#course = course;
    this.#takeInFormat1();
    this.#present = this.#lockers.read("present")?.id;
    const pupils = this.pupils();
    if (pupils.length === 1) this.choose(pupils[0].id);
    this.isAsking = pupils.length > 1;
    storage.watch(() => {
      this.follow();
      this.#fire("elsewhere");
    });
  }

  /** @param {string} name */
  setting(name) {
    return this.#lockers.read(`setting/${name}`)?.value;
  }

  /**
   * For everyone at this computer.
   * @param {string} name
   * @param {unknown} value
   */
  set(name, value) {
    this.#lockers.write(`setting/${name}`, { value });
    this.#flush();
  }

  get pupil() {
    return this.#lockers.pupil(this.#id);
  }

  pupils() {
    return this.#lockers.pupils();
  }

  /** @param {string} id */
  summary(id) {
    const all = this.#lockers.places(id).map((place) => this.#lockers.progress(id, place));
    const programs = all.filter(({ text }) => text !== null).length;
    return { programs, time: Math.max(0, ...all.map(({ time }) => time)) };
  }

  /** @param {string} id  Every tab follows. */
  choose(id) {
    if (this.#lockers.isRemoved(id)) return;
    this.#announce(id);
    if (this.#lockers.places(id).some(({ unit }) => !unit)) {
      const portfolio = this.portfolio(id);
      this.#lockers.setPortfolio(id, { ...portfolio, work: rehomed(portfolio) });
    }
    this.#enter(id);
    this.#flush();
  }

  /** @param {string} name */
  addPupil(name) {
    const id = newId();
    this.#lockers.setPupil(id, { name });
    this.choose(id);
  }

  /** @param {string} name */
  rename(name) {
    this.#change((id) => this.#lockers.setPupil(id, { name }));
  }

  markDownloaded() {
    this.#change((id) => this.#lockers.setPupil(id, { isDownloaded: true }));
  }

  /** With all their work. */
  removePupil() {
    const { id, time } = this.#lockers.read("format-1") ?? {};
    const { records } = this.#lockers;
    for (const key of id === this.#id ? records.keys(format1.PREFIX) : []) {
      if (key.includes(":setting:") || !(records.read(key)?.time > time)) records.remove(key);
    }
    this.#lockers.removePupil(this.#id);
    this.follow();
    this.#flush();
  }

  /** Takes up a change of pupil that another tab has made. */
  follow() {
    const present = this.#lockers.read("present")?.id;
    const hasChanged = present !== this.#present;
    this.#present = present;
    this.#lockers.dropHeldForRemoved();
    if (hasChanged && present && !this.#lockers.isRemoved(present)) this.#enter(present);
    else if (this.#lockers.isRemoved(this.#id)) this.#enter(newId(), this.pupils().length > 0);
  }

  hasUnsavedProgram() {
    return this.#lockers.holdsUnsavedWork;
  }

  /** @param {Place} place */
  draft(place) {
    const { text, time } = this.#progress(place);
    return text === null ? null : { text, time };
  }

  /** @param {Place} place */
  program(place) {
    return this.#progress(place).text;
  }

  /** @param {Place} place  Gives its program, for an editor that will later call save(). */
  open(place) {
    this.#seen.set(nameOf(place), this.program(place));
    this.#undeleted.delete(nameOf(place));
    return this.program(place);
  }

  /** @param {Place} place */
  isChangedElsewhere(place) {
    return ![null, this.#seen.get(nameOf(place))].includes(this.program(place));
  }

  /**
   * Says whether another tab had saved something that this one had not seen. That is kept.
   * @param {Place} place
   * @param {string} text
   */
  save(place, text) {
    const old = this.program(place);
    const clashes = old !== text && this.isChangedElsewhere(place);
    const isDue = Date.now() - (this.versions(place)[0]?.time ?? 0) > BETWEEN_VERSIONS;
    const deleted = old === null ? null : this.#largeDeletion(place, old, text);
    this.#update(place, { text }, () => {
      if (old !== null && (clashes || isDue))
        this.#keep(place, old, clashes ? "other_tab" : "typed");
      if (deleted !== null) this.#keep(place, deleted, "typed");
    });
    return clashes;
  }

  /**
   * Puts another program in this one's place, which becomes an earlier version.
   * @param {Place} place
   * @param {string} text
   */
  replace(place, text) {
    const old = this.program(place);
    this.#undeleted.delete(nameOf(place));
    this.#update(place, { text }, () => {
      if (old !== null && old !== text) this.#keep(place, old, "replaced");
    });
  }

  /** @param {Place} place  The latest comes first. */
  versions(place) {
    return this.#lockers.versions(this.#id, place);
  }

  /**
   * @param {Place} place
   * @param {string} text
   * @param {string} why
   */
  keep(place, text, why) {
    this.#update(place, {}, () => this.#keep(place, text, why));
  }

  /** @param {Chapter} chapter */
  solved(chapter) {
    const { solved } = this.#progress(chapter);
    return tickCounts(solved, chapter) ? solved : null;
  }

  /**
   * A star stays with the program that earned it, since the grader runs that again.
   * @param {Chapter} chapter
   * @param {string} text
   * @param {boolean} star
   */
  markSolved(chapter, text, star) {
    const old = this.solved(chapter);
    if (old && (old.star > star || (old.text === text && old.star === star))) return;
    const solved = { text, fingerprint: chapter.fingerprint, star, time: Date.now() };
    this.#update(chapter, { solved });
  }

  /**
   * @param {Place} place
   * @returns {Counts}
   */
  counts(place) {
    const { runs, failed, hints, coached } = this.#progress(place);
    return { runs, failed, hints, coached };
  }

  /**
   * @param {Place} place
   * @param {boolean} isSolved
   */
  countRun(place, isSolved) {
    const { runs, failed } = this.counts(place);
    this.#update(place, { runs: runs + 1, failed: isSolved ? 0 : failed + 1 });
  }

  /**
   * @param {Place} place
   * @param {"hints" | "coached"} kind
   */
  countHint(place, kind) {
    this.#update(place, { [kind]: this.counts(place)[kind] + 1 });
  }

  /** The puzzle that they are drawing for a partner, as text. */
  get drawing() {
    return this.#lockers.read(`${this.#id}/drawing`)?.text ?? "";
  }

  /** @param {string} text */
  keepDrawing(text) {
    this.#change((id) => this.#lockers.write(`${id}/drawing`, { text }));
  }

  units() {
    return this.#lockers.units(this.#id);
  }

  /** @param {(unit: Unit) => Unit} alter */
  alterUnits(alter) {
    this.#change((id) => this.#lockers.setUnits(id, this.units().map(alter)));
  }

  portfolio(id = this.#id) {
    return this.#lockers.portfolio(id);
  }

  /**
   * Stores what merged() made, and changes to its pupil.
   * @param {string} id  A pupil's, or one that is new.
   * @param {Portfolio} after
   * @param {string} file  What the pupil is told that they can undo.
   */
  accept(id, after, file) {
    if (this.#lockers.isRemoved(id)) return;
    const [before, former] = [this.portfolio(id), this.#id];
    const isNew = !this.pupils().some((pupil) => pupil.id === id);
    this.#lockers.setPortfolio(id, after);
    const opening = { file, time: Date.now(), former, isNew, before, after: this.portfolio(id) };
    this.#lockers.write(`${id}/undo`, opening, true);
    this.choose(id);
  }

  /** @returns {string | undefined} The file that was opened within the hour. */
  get undoable() {
    const opening = this.#lockers.read(`${this.#id}/undo`);
    return Date.now() - opening?.time < TIME_TO_UNDO ? opening.file : undefined;
  }

  undo() {
    const id = this.#id;
    const opening = this.#lockers.read(`${id}/undo`);
    if (!opening) return;
    const { before, after, former, isNew } = opening;
    const restored = undone(before, after, this.portfolio());
    this.#lockers.remove(`${id}/undo`);
    const isLeftEmpty = isNew && !restored.work.some(({ text }) => text !== null);
    if (isLeftEmpty) this.#lockers.removePupil(id);
    else this.#lockers.setPortfolio(id, isNew ? { ...restored, name: this.pupil.name } : restored);
    if (this.pupils().some((pupil) => pupil.id === former)) this.choose(former);
    else this.follow();
    this.#flush();
  }

  /** @param {Place} place */
  #progress(place) {
    return this.#lockers.progress(this.#id, place);
  }

  /**
   * @param {Place} place
   * @param {Partial<Progress>} changes
   */
  #update(place, changes, keepVersions = () => {}) {
    this.#change((id) => {
      const { text, solved } = changes;
      const isTyped = typeof text === "string";
      this.#lockers.setProgress(id, place, isTyped ? { text, time: Date.now() } : changes);
      if (isTyped) this.#seen.set(nameOf(place), text);
      if (isTyped || solved) this.#lockers.setPupil(id, { isDownloaded: false });
      keepVersions();
      this.#lockers.keepSiteUnit(id, place.unit);
    });
  }

  /**
   * @param {Place} place
   * @param {string} text
   * @param {string} why
   */
  #keep(place, text, why) {
    this.#lockers.setVersions(this.#id, place, withVersion(this.versions(place), text, why));
  }

  /**
   * The program as it was before a row of deletions, once when they have added up to much.
   * @param {Place} place
   * @param {string} old
   * @param {string} text
   */
  #largeDeletion(place, old, text) {
    const name = nameOf(place);
    if (charactersLost(old, text) >= LARGE_DELETION || text.length >= old.length) {
      this.#undeleted.delete(name);
    }
    const whole = this.#undeleted.has(name) ? this.#undeleted.get(name) : old;
    if (!whole) return null;
    const isLarge = charactersLost(whole, text) >= Math.min(LARGE_DELETION, whole.length);
    if (text.length < old.length) this.#undeleted.set(name, isLarge ? null : whole);
    return isLarge ? whole : null;
  }

  /** @param {(id: string) => void} write  A pupil is stored with their first work. */
  #change(write) {
    if (this.#lockers.isRemoved(this.#id)) return this.follow();
    if (!this.#lockers.read(`pupil/${this.#id}`)) this.#announce(this.#id);
    this.#lockers.setPupil(this.#id);
    write(this.#id);
    this.#flush();
  }

  /** @param {string} id */
  #announce(id) {
    if (id !== this.#lockers.read("present")?.id) this.#lockers.write("present", { id });
    this.#present = id;
  }

  /** @param {string} id */
  #enter(id, isAsking = false) {
    if (id === this.#id && isAsking === this.isAsking) return;
    this.#id = id;
    this.isAsking = isAsking;
    this.#seen.clear();
    this.#undeleted.clear();
    this.#fire("pupil");
  }

  #flush() {
    const { records } = this.#lockers;
    this.#lockers.dropHeldForRemoved();
    records.flush();
    if (records.trouble !== this.trouble) {
      this.trouble = records.trouble;
      this.#fire("trouble");
    }
    this.#fire("change");
  }

  /** @param {string} name */
  #fire(name) {
    this.dispatchEvent(new Event(name));
  }

  /**
   * The old records stay, for an older build on a stick. What that adds later joins the same pupil,
   * unless its store has been cleared since, or the names differ.
   */
  #takeInFormat1() {
    const lockers = this.#lockers;
    const old = format1.readFormat1(lockers.records, this.#course);
    if (!old) return;
    const taken = lockers.read("format-1") ?? { time: 0 };
    for (const [name, value] of Object.entries(old.settings)) {
      if (this.setting(name) === undefined) lockers.write(`setting/${name}`, { value });
    }
    const time = Math.max(0, ...old.times);
    if (time <= taken.time) return this.#flush();
    const isSamePupil =
      lockers.pupils().some(({ id, name }) => id === taken.id && name === old.portfolio.name) &&
      (!taken.time || old.times.some((each) => each <= taken.time));
    const id = isSamePupil ? taken.id : newId();
    const mine = this.portfolio(id);
    // A program that has changed in both stays as it is here.
    const changed = mine.work.filter((each) => each.time > taken.time);
    const usesFile = Object.fromEntries(changed.map((each) => [nameOf(each), false]));
    const { portfolio } = merged(mine, old.portfolio, this.#course, { usesFile });
    lockers.write("format-1", { id, time: isSamePupil ? taken.time : 0 });
    lockers.setPortfolio(id, portfolio);
    if (!isSame(mine, portfolio)) lockers.setPupil(id, { isDownloaded: false });
    this.#flush();
    if (this.trouble) return;
    lockers.write("format-1", { id, time });
    this.#flush();
  }
}

/**
 * How much of `before` lies between the parts that both begin and end with.
 * @param {string} before
 * @param {string} after
 */
function charactersLost(before, after) {
  const shorter = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < shorter && before[start] === after[start]) start++;
  while (end < shorter - start && before.at(-1 - end) === after.at(-1 - end)) end++;
  return before.length - start - end;
}
