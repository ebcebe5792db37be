// @ts-check
// The page's end of one worker that runs Python. worker.js is the other end.

import { wrap } from "comlink";
import { toBase64 } from "./base64.js";
import { resource, site } from "./resources.js";

/** @import { Calls, Files, Setup } from "./worker.js" */
/** @typedef {{address: string, files: Promise<Files>}} Runtime  What every worker is made from. */
/** @typedef {"stopped" | "stuck" | "crashed" | "unloaded" | "unserved" | "outdated"} Reason */

const NEEDED = ["worker", "wasm", "stdlib", "library"];

/** Why a job got no answer. */
export class Halt extends Error {
  /**
   * @param {Reason} reason
   * @param {number} line  Where the program was last seen, or 0.
   */
  constructor(reason, detail = "", line = 0) {
    super(detail);
    this.line = line;
    this.reason = reason;
  }
}

/**
 * Gives it as soon as a worker can be made, which is slow and need not wait for the other files.
 * @param {(share: number) => void} onProgress  From 0 to 1.
 * @returns {Promise<Runtime>}
 */
export async function fetchRuntime(onProgress = () => {}) {
  const total = NEEDED.reduce((sum, name) => sum + site.resources[name].size, 0);
  let arrived = 0;
  const [script, ...rest] = NEEDED.map((name) =>
    resource(name, (count) => onProgress((arrived += count) / total)),
  );
  const files = Promise.all(rest).then(([wasm, stdlib, library]) => ({ wasm, stdlib, library }));
  files.catch(() => {}); // Each worker that waits for them reports it.
  // A worker from such an address has no origin, and so can reach no storage.
  return { address: `data:text/javascript;base64,${toBase64(await script)}`, files };
}

export class PythonWorker {
  /** Whether it may differ from a fresh one: its heap has grown, or an answer said `isSpent`. */
  isSpent = false;
  /** The program's line at the last pulse, or 0. */
  line = 0;
  /** @type {((news: string) => void) | undefined} Hears what comes with a pulse. */
  onNews;
  /** @type {"starting" | "started" | "ended"} */
  #stage = "starting";
  /** @type {Set<(error: unknown) => void>} How to refuse each call that is waiting. */
  #waiting = new Set();
  /** @type {unknown} */
  #ending;
  #watchdog = 0;
  #worker;
  #calls;

  /**
   * @param {Runtime} runtime
   * @param {Setup | Promise<Setup>} setup
   */
  constructor({ address, files }, setup) {
    this.#worker = new Worker(address, { type: "module" });
    this.#calls = /** @type {import("comlink").Remote<Calls>} */ (wrap(this.#worker));
    this.#worker.addEventListener("message", ({ data }) => data?.pulse && this.#pulse(data));
    this.#worker.addEventListener("error", (event) => {
      event.preventDefault();
      this.end(new Halt("crashed", event.message));
    });
    this.ready = Promise.all([files, setup]).then(async ([files, setup]) => {
      await this.#call(() => this.#calls.start(files, setup));
      this.#stage = "started";
    });
    this.ready.catch((error) => this.end(error));
  }

  /** @returns {"starting" | "idle" | "busy" | "ended"} */
  get state() {
    if (this.#stage !== "started") return this.#stage;
    return this.#waiting.size ? "busy" : "idle";
  }

  /**
   * A job of the setup's module, in the page's language. It fails with a Halt.
   * @param {string} job
   * @param {object} request
   * @returns {Promise<any>}
   */
  async ask(job, request = {}) {
    if (this.#stage === "starting") await this.ready;
    const asked = { language: document.documentElement.lang, ...request };
    const { value, isLarge } = await this.#call(() => this.#calls.answer(job, asked));
    this.isSpent ||= isLarge || Boolean(value?.isSpent);
    return value;
  }

  /** @param {Uint8Array} library  A zip of more Python, for the jobs that follow. */
  add(library) {
    return this.#call(() => this.#calls.add(library));
  }

  /** @param {string} preparation  A Python function to call first, by its dotted name. */
  snapshot(preparation) {
    return this.#call(() => this.#calls.snapshot(preparation));
  }

  /** @param {unknown} why  What each waiting and later call fails with. */
  end(why = new Halt("stopped")) {
    this.#stage = "ended";
    this.#ending ??= why;
    clearTimeout(this.#watchdog);
    this.#worker.terminate();
    for (const refuse of this.#waiting) refuse(this.#ending);
    this.#waiting.clear();
  }

  /**
   * @template T
   * @param {() => Promise<T>} send
   * @returns {Promise<T>}
   */
  #call(send) {
    if (this.#stage === "ended") return Promise.reject(this.#ending);
    return new Promise((resolve, refuse) => {
      this.#waiting.add(refuse);
      send().then(
        (answer) => {
          clearTimeout(this.#watchdog);
          this.#waiting.delete(refuse);
          resolve(answer);
        },
        (error) => this.end(new Halt("crashed", error?.message)),
      );
    });
  }

  /**
   * Only one long call into C misses a pulse.
   * @param {{pulse: number, line: number, news: unknown}} heard  The next is due within `pulse` seconds.
   */
  #pulse({ pulse: seconds, line, news }) {
    if (this.#stage === "ended") return;
    this.line = line;
    clearTimeout(this.#watchdog);
    this.#watchdog = setTimeout(() => this.end(new Halt("stuck")), seconds * 1000);
    if (news && typeof news === "string") this.onNews?.(news);
  }
}
