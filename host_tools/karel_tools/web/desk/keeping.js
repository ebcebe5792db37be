// @ts-check
// The desk's units. They stay in this tab alone, unless the teacher has said to keep them here.

import { finished } from "../shared/shelf.js";

/** @import { Unit } from "./context.js" */

const DATABASE = "karel-desk";
const FORMAT = 1;

/**
 * @param {(store: IDBObjectStore) => IDBRequest} use
 * @param {IDBTransactionMode} mode
 */
async function inDatabase(use, mode = "readwrite") {
  const opening = indexedDB.open(DATABASE, 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore("desk");
  const database = await finished(opening);
  const change = database.transaction("desk", mode);
  const request = use(change.objectStore("desk"));
  // A full disk is told only as the whole change fails.
  await new Promise((oncomplete, onabort) =>
    Object.assign(change, { oncomplete, onabort }),
  ).finally(() => database.close());
  return request.result;
}

/** Fires "change" as `state` changes. */
class Keeping extends EventTarget {
  /** @type {Unit[]} */
  units = [];
  /** @type {"unasked" | "tab" | "kept" | "failed" | "later"} */
  state = "unasked";
  #writing = Promise.resolve();

  async load() {
    const kept = await inDatabase((store) => store.get("desk"), "readonly").catch(() => null);
    if (kept?.format > FORMAT) this.#enter("later");
    else if (kept) {
      this.units = kept.units;
      this.#enter("kept");
    }
  }

  /** @param {boolean} isWanted */
  choose(isWanted) {
    this.#enter(isWanted ? "kept" : "tab");
    return isWanted ? this.save() : this.#write((store) => store.clear());
  }

  /** After each change to the units. */
  async save() {
    if (!["kept", "failed"].includes(this.state)) return this.#enter(this.state);
    await this.#write((store) => store.put({ format: FORMAT, units: this.units }, "desk"));
  }

  async clear() {
    this.units = [];
    this.#enter("unasked");
    await this.#write((store) => store.clear());
  }

  get wouldLoseWork() {
    return this.state !== "kept" && this.units.some(({ entries }) => entries.length);
  }

  /** @param {(store: IDBObjectStore) => IDBRequest} use */
  #write(use) {
    this.#writing = this.#writing
      .then(() => inDatabase(use))
      .then(
        () => this.#enter(this.state === "failed" ? "kept" : this.state),
        () => this.#enter(this.state === "kept" ? "failed" : this.state),
      );
    return this.#writing;
  }

  /** @param {Keeping["state"]} state */
  #enter(state) {
    this.state = state;
    this.dispatchEvent(new Event("change"));
  }
}

export const keeping = new Keeping();
