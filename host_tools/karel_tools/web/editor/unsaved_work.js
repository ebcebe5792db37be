// @ts-check
// Keeps the unsaved work of a page of `karel edit`. Each page has its own, which no other removes
// while that page is open.

/** @import { ServerLink } from "./server_link.js" */
/** @typedef {{draft: any, version: string | null, time?: number}} Work */

const KEEP_PAUSE_MS = 100;
// As release 0.1.0 named the one note that all pages shared.
const SHARED_NAME = "unsaved";

/**
 * The browser's own store holds the work while the server cannot. It may be full, or switched off.
 * @template T
 * @param {(storage: Storage) => T} use
 */
function inBrowser(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

export class UnsavedWork {
  name = `${SHARED_NAME}-${crypto.randomUUID()}`;
  /** @type {Promise<unknown>} */
  #turns = Promise.resolve();
  #kept = "null";
  /** @type {string[]} The pages whose work is forgotten as soon as this one's is kept. */
  #takenOver = [];

  /**
   * @param {ServerLink} server
   * @param {string} place the file's path
   * @param {() => Work | null} current
   */
  constructor(server, place, current) {
    this.server = server;
    this.current = current;
    this.prefix = `karel-editor-1 ${place}`;
    navigator.locks.request(this.name, () => new Promise(() => {}));
  }

  /**
   * Saving and keeping take turns, or a double click would find the file changed by its first half.
   * @param {() => Promise<unknown>} job
   */
  inTurn(job) {
    this.#turns = this.#turns.then(() => job()).catch(reportError);
  }

  /** @param {{listen(listener: () => void): void}} store */
  follow(store) {
    let timer = 0;
    const keep = () => this.inTurn(() => this.keep());
    store.listen(() => {
      clearTimeout(timer);
      timer = setTimeout(keep, KEEP_PAUSE_MS);
    });
    this.server.addEventListener("return", keep);
    // A page in another browser cannot tell that this one is open, and may have taken its work.
    addEventListener("focus", () => {
      if (this.current()) this.#kept = "";
      keep();
    });
    keep();
  }

  /**
   * The newest work that a closed page has left. Older work comes back at a later start.
   * @param {Record<string, Work>} onServer by the page's name
   * @param {(work: Work) => boolean} differs whether it is other than the file
   */
  async takeOver(onServer, differs) {
    const { held = [] } = await navigator.locks.query();
    const time = (/** @type {Work | null} */ work) => work?.time ?? Infinity;
    const all = [...Object.entries(onServer), ...this.#allInBrowser()];
    // A page's later word stands, which may be that it has nothing to keep.
    const byPage = new Map(all.sort(([, one], [, other]) => time(one) - time(other)));
    const left = [...byPage].filter(([name]) => !held.some((lock) => lock.name === name));
    left.sort(([, one], [, other]) => time(other) - time(one));
    for (const [name, work] of left) {
      this.#takenOver.push(name);
      if (work && differs(work)) return work;
    }
    return null;
  }

  /** @returns {[string, Work | null][]} */
  #allInBrowser() {
    /** @param {Storage} storage @returns {[string, Work | null][]} */
    const read = (storage) =>
      Object.keys(storage)
        .map((key) => key.split("\n")[1] ?? SHARED_NAME)
        .filter((name) => this.#keyOf(name) in storage)
        .map((name) => [name, JSON.parse(storage[this.#keyOf(name)])]);
    return inBrowser(read) ?? [];
  }

  /** @param {string} name */
  #keyOf(name) {
    return name === SHARED_NAME ? this.prefix : `${this.prefix}\n${name}`;
  }

  /** Also straight after a save, or a reload would bring back the work from before it. */
  async keep() {
    const work = this.current();
    const state = JSON.stringify(work);
    if (state !== this.#kept) {
      if (!(await this.#write(this.name, work && { ...work, time: Date.now() }))) return;
      this.#kept = state;
    }
    for (const name of this.#takenOver.splice(0)) await this.#write(name, null);
  }

  /** @param {string} page @param {Work | null} work */
  async #write(page, work) {
    const [key, text] = [this.#keyOf(page), JSON.stringify(work)];
    const { kept } = await this.server.ask("keep", { page, work });
    inBrowser((storage) => (kept ? storage.removeItem(key) : storage.setItem(key, text)));
    return Boolean(kept);
  }
}
