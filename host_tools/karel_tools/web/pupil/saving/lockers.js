// @ts-check
// Where each pupil's work lies in the storage. docs/formats.md lists the records.

import * as format1 from "./format_1.js";
import { corrected, isSame, NOT_BEGUN, nameOf, withVersion } from "./portfolio.js";
import { Records } from "./records.js";

/** @import { Place, Portfolio, Progress, Puzzle, Unit, Version } from "./portfolio.js" */
/** @import { Storage } from "./storage.js" */
/**
 * @typedef {object} Pupil
 * @property {string} id
 * @property {string} name
 * @property {boolean} isDownloaded  Whether a file holds all that they have written.
 */

// Release 0.1.0 reads, writes and clears only what begins with "karel:".
const PREFIX = "karel2:";
const OF_PUPIL = /^karel2:(\w+)\/(work|earlier|undo)(\/.*)?$/s;

export const newId = () => crypto.getRandomValues(new Uint32Array(1))[0].toString(36);

export class Lockers {
  #siteUnits;

  /**
   * @param {Storage} storage
   * @param {Unit[]} siteUnits  Every pupil has these. Each is stored once it is worked on.
   */
  constructor(storage, siteUnits) {
    this.#siteUnits = siteUnits;
    this.records = new Records(storage, {
      isExpendable: (key) =>
        format1.isVersion(key) || ["earlier", "undo"].includes(OF_PUPIL.exec(key)?.[2] ?? ""),
      time: (key) => {
        const [, id, kind, place] = OF_PUPIL.exec(key) ?? [];
        return kind === "earlier" ? (this.read(`${id}/work${place}`)?.time ?? 1) : +Boolean(id);
      },
      overtaken: (key, theirs) => this.#reconcile(key, theirs),
    });
  }

  /** @param {string} name */
  read(name) {
    return this.records.read(PREFIX + name);
  }

  /**
   * @param {string} name
   * @param {object} value
   */
  write(name, value, isPacked = false) {
    this.records.write(PREFIX + name, value, isPacked);
  }

  /** @param {string} name */
  remove(name) {
    this.records.remove(PREFIX + name);
  }

  /** @param {string} start  Is left out of each. */
  #names(start) {
    return this.records.keys(PREFIX + start).map((key) => key.slice((PREFIX + start).length));
  }

  get holdsUnsavedWork() {
    return this.records.heldKeys.some((key) => OF_PUPIL.exec(key)?.[2] === "work");
  }

  pupils() {
    return this.#names("pupil/")
      .filter((id) => !this.isRemoved(id))
      .map((id) => this.pupil(id));
  }

  /**
   * @param {string} id
   * @returns {Pupil}
   */
  pupil(id) {
    return { name: "", isDownloaded: true, ...this.read(`pupil/${id}`), id };
  }

  /** @param {string} id */
  isRemoved(id) {
    return this.read(`pupil/${id}`)?.isRemoved === true;
  }

  /**
   * @param {string} id
   * @param {Partial<Pupil>} changes
   */
  setPupil(id, changes = {}) {
    const { name, isDownloaded } = { ...this.pupil(id), ...changes };
    if (!isSame({ name, isDownloaded }, this.read(`pupil/${id}`))) {
      this.write(`pupil/${id}`, { name, isDownloaded });
    }
  }

  /** @param {string} id  A mark stays, so that another tab cannot write the work back. */
  removePupil(id) {
    for (const name of this.#names(`${id}/`)) this.remove(`${id}/${name}`);
    if (!this.isRemoved(id)) this.write(`pupil/${id}`, { isRemoved: true });
    this.#sweepPuzzles();
  }

  /** What this tab could not store, for pupils that another has removed. */
  dropHeldForRemoved() {
    const ids = this.records.heldKeys.map((key) => /^karel2:(\w+)\//.exec(key)?.[1] ?? "");
    for (const id of new Set(ids)) if (this.isRemoved(id)) this.removePupil(id);
  }

  /**
   * @param {string} id
   * @param {Place} place
   * @returns {Progress}
   */
  progress(id, place) {
    return asProgress(this.read(`${id}/work/${nameOf(place)}`));
  }

  /**
   * @param {string} id
   * @param {Place} place
   * @param {Partial<Progress>} changes
   */
  setProgress(id, place, changes) {
    const now = { ...this.progress(id, place), ...changes };
    const { text, time, runs, failed, hints, coached } = now;
    const solved = now.solved?.text === text ? { ...now.solved, text: undefined } : now.solved;
    const record = { text, time, solved, runs, failed, hints, coached };
    const said = Object.entries(record).filter(([, value]) => value !== 0 && value !== null);
    this.write(`${id}/work/${nameOf(place)}`, Object.fromEntries(said));
  }

  /**
   * @param {string} id
   * @param {Place} place
   * @returns {Version[]}
   */
  versions(id, place) {
    return this.read(`${id}/earlier/${nameOf(place)}`)?.versions ?? [];
  }

  /**
   * Packed together, versions of one program take little more room than one does.
   * @param {string} id
   * @param {Place} place
   * @param {Version[]} versions
   */
  setVersions(id, place, versions) {
    if (versions.length) this.write(`${id}/earlier/${nameOf(place)}`, { versions }, true);
    else this.remove(`${id}/earlier/${nameOf(place)}`);
  }

  /**
   * @param {string} id
   * @returns {Place[]}
   */
  places(id) {
    return this.#names(`${id}/work/`).map(asPlace);
  }

  /**
   * A new edition of a site's unit corrects the stored one.
   * @param {string} id
   * @returns {Unit[]}
   */
  units(id) {
    const hasWork = (/** @type {Place} */ place) => this.progress(id, place).text !== null;
    const stored = this.#storedUnits(id).map((unit) => ({
      ...unit,
      puzzles: unit.puzzles.flatMap((name) => this.read(`puzzle/${name}`) ?? []),
    }));
    const sites = this.#siteUnits.map((unit) => {
      const own = stored.find(({ key }) => key === unit.key);
      if (!own || own.edition === unit.edition) return own ? withFresh(own, unit) : unit;
      return { ...corrected(own, unit, hasWork), edition: unit.edition, isPutAway: false };
    });
    return [...sites, ...stored.filter(({ key }) => !sites.some((unit) => unit.key === key))];
  }

  /**
   * @param {string} id
   * @returns {(Omit<Unit, "puzzles"> & {puzzles: string[]})[]}
   */
  #storedUnits(id) {
    return this.read(`${id}/units`)?.units ?? [];
  }

  /**
   * @param {string} id
   * @param {Unit[]} units
   */
  setUnits(id, units) {
    const worked = new Set(this.places(id).map(({ unit }) => unit));
    const own = units
      .filter((unit) => worked.has(unit.key) || !this.#siteUnits.includes(unit))
      .map((unit) => ({ ...unit, puzzles: unit.puzzles.map((each) => this.#puzzleName(each)) }));
    if (isSame(own, this.#storedUnits(id))) return;
    this.write(`${id}/units`, { units: own });
    // While the list is only held, the stored one still needs its puzzles.
    this.records.flush();
    if (!this.records.trouble) this.#sweepPuzzles();
  }

  /**
   * So that the work keeps its puzzle when the site is built again without it.
   * @param {string} id
   * @param {string} key
   */
  keepSiteUnit(id, key) {
    const edition = (/** @type {{key: string, edition?: string}[]} */ units) =>
      units.find((unit) => unit.key === key)?.edition;
    const wanted = edition(this.#siteUnits);
    if (wanted && wanted !== edition(this.#storedUnits(id))) this.setUnits(id, this.units(id));
  }

  /**
   * A class shares one copy of each puzzle, which takes up what a later build has made of it.
   * @param {Puzzle} puzzle
   */
  #puzzleName(puzzle) {
    const isIt = (/** @type {Puzzle | null} */ other) =>
      other?.stem === puzzle.stem &&
      other.data === puzzle.data &&
      other.sheet?.bytes === puzzle.sheet?.bytes;
    const name = this.#names("puzzle/").find((each) => isIt(this.read(`puzzle/${each}`)));
    const isKnown =
      name && [undefined, this.read(`puzzle/${name}`).runtime].includes(puzzle.runtime);
    const chosen = name ?? newId();
    if (!isKnown) this.write(`puzzle/${chosen}`, puzzle, true);
    return chosen;
  }

  #sweepPuzzles() {
    const units = this.#names("pupil/").flatMap((id) => this.#storedUnits(id));
    const used = new Set(units.flatMap(({ puzzles }) => puzzles));
    for (const name of this.#names("puzzle/")) if (!used.has(name)) this.remove(`puzzle/${name}`);
  }

  /**
   * @param {string} id
   * @returns {Portfolio}
   */
  portfolio(id) {
    const work = this.places(id).map((place) => ({
      ...place,
      ...this.progress(id, place),
      versions: this.versions(id, place),
    }));
    return { name: this.pupil(id).name, units: this.units(id), work };
  }

  /**
   * @param {string} id
   * @param {Portfolio} portfolio
   */
  setPortfolio(id, { name, units, work }) {
    const gone = new Set(this.places(id).map(nameOf));
    this.setPupil(id, { name });
    for (const { unit, stem, versions, ...progress } of work) {
      const place = { unit, stem };
      const isThere = gone.delete(nameOf(place));
      if (!isThere || !isSame(progress, this.progress(id, place))) {
        this.setProgress(id, place, progress);
      }
      if (!isSame(versions, this.versions(id, place))) this.setVersions(id, place, versions);
    }
    for (const place of gone) {
      for (const kind of ["work", "earlier"]) this.remove(`${id}/${kind}/${place}`);
    }
    this.setUnits(id, units);
  }

  /**
   * @param {string} key
   * @param {any} theirs
   */
  #reconcile(key, theirs) {
    const [, id, kind, name] = OF_PUPIL.exec(key) ?? [];
    const held = this.records.read(key);
    if (theirs?.isRemoved) this.records.write(key, theirs);
    if (theirs?.units) {
      const isHeld = (/** @type {Unit} */ unit) =>
        held.units.some((/** @type {Unit} */ { key }) => key === unit.key);
      const more = theirs.units.filter((/** @type {Unit} */ unit) => !isHeld(unit));
      this.records.write(key, { units: [...held.units, ...more] });
    }
    if (kind !== "work") return;
    const place = asPlace(name.slice(1));
    const both = [asProgress(held), asProgress(theirs)];
    const [later, { text }] = both.toSorted((a, b) => b.time - a.time);
    const ticks = both.flatMap(({ solved }) => solved ?? []);
    const [solved = null] = ticks.sort((a, b) => +b.star - +a.star || b.time - a.time);
    this.setProgress(id, place, { ...later, solved });
    if (text !== null && text !== later.text) {
      this.setVersions(id, place, withVersion(this.versions(id, place), text, "other_tab"));
    }
  }
}

/** @param {string} name */
function asPlace(name) {
  const slash = name.indexOf("/");
  return { unit: name.slice(0, slash), stem: name.slice(slash + 1) };
}

/**
 * @param {any} record  Its tick has no text while that is the program's.
 * @returns {Progress}
 */
function asProgress(record) {
  const solved = record?.solved ? { text: record.text, ...record.solved } : null;
  return { ...NOT_BEGUN, ...record, solved };
}

/**
 * The page has what this build makes of the site's puzzles.
 * @param {Unit} stored
 * @param {Unit} site
 * @returns {Unit}
 */
function withFresh(stored, site) {
  const fresh = (/** @type {Puzzle} */ puzzle) =>
    site.puzzles.find(({ stem, data }) => stem === puzzle.stem && data === puzzle.data) ?? puzzle;
  return { ...stored, puzzles: stored.puzzles.map(fresh) };
}
