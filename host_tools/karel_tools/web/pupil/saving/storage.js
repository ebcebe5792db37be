// @ts-check
// Where saved work lies: text under keys. The browser's, and a twin in memory for tests.

/**
 * @typedef {object} Storage
 * @property {(key: string) => string | null} get
 * @property {(key: string, text: string) => Trouble} set
 * @property {(key: string) => void} remove
 * @property {() => string[]} keys
 * @property {(hear: () => void) => void} watch  For what another tab has written.
 */
/** @typedef {"" | "full" | "refused"} Trouble */

/**
 * @template T
 * @param {() => T} use
 * @param {T} otherwise  Where the browser keeps the page from storage.
 */
function attempt(use, otherwise) {
  try {
    return use();
  } catch {
    return otherwise;
  }
}

/**
 * localStorage is small, but has a key press before the next one, so a closed lid loses nothing.
 * @type {Storage}
 */
export const browserStorage = {
  get: (key) => attempt(() => localStorage.getItem(key), null),
  set(key, text) {
    try {
      localStorage.setItem(key, text);
      return "";
    } catch (error) {
      return /** @type {Error} */ (error).name === "QuotaExceededError" ? "full" : "refused";
    }
  },
  remove: (key) => attempt(() => localStorage.removeItem(key), undefined),
  keys: () => attempt(() => Object.keys(localStorage), []),
  watch: (hear) => addEventListener("storage", hear),
};

/** @implements {Storage} */
export class MemoryStorage {
  /** In characters, of keys and texts alike. */
  used = 0;
  /** @type {Map<string, string>} */
  #texts = new Map();
  /** @type {(() => void)[]} */
  #watchers = [];

  constructor(room = Infinity) {
    this.room = room;
  }

  /** @param {string} key */
  get(key) {
    return this.#texts.get(key) ?? null;
  }

  /** @type {Storage["set"]} */
  set(key, text) {
    const growth = text.length - (this.get(key)?.length ?? -key.length);
    if (growth > 0 && this.used + growth > this.room) return "full";
    this.used += growth;
    this.#texts.set(key, text);
    return "";
  }

  /** @param {string} key */
  remove(key) {
    this.used -= key.length + (this.get(key)?.length ?? -key.length);
    this.#texts.delete(key);
  }

  keys() {
    return [...this.#texts.keys()];
  }

  /** @param {() => void} hear */
  watch(hear) {
    this.#watchers.push(hear);
  }

  /** Tabs hear of each other a little later, so a test chooses when. */
  announce() {
    for (const hear of this.#watchers) hear();
  }
}
