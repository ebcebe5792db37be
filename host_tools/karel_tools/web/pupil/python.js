// @ts-check
// The pupil's Python: one worker at work, and a spare that takes over when it is stopped.

import { fetchRuntime, Halt, PythonWorker } from "../shared/python_worker.js";
import { Outdated, resource, site } from "../shared/resources.js";
import { Snapshot } from "../shared/snapshot.js";

/** @import { Runtime } from "../shared/python_worker.js" */
/** @typedef {"downloading" | "starting" | "ready" | "failed"} State */

export { Halt };

const SETUP = {
  module: "karel_tools.worker.bridge",
  warmUp: "karel_tools.worker.head_start.warm_up",
};
const BEFORE_SNAPSHOT = "karel_tools.worker.head_start.import_for_later";
const IDLE_BEFORE_SPARE = 4000;

/** @param {Error} error */
function notLoaded(error) {
  if (error instanceof Outdated) return new Halt("outdated");
  // A site's index.html was opened from the disk, where it may not fetch the files beside it.
  const isUnserved = location.protocol === "file:" && site.serviceWorker;
  return new Halt(isUnserved ? "unserved" : "unloaded", error.message);
}

/** Fires "change" as `state` and `loaded` change. */
class Python extends EventTarget {
  /** @type {State} */
  state = "downloading";
  /** How much has been downloaded, from 0 to 1. */
  loaded = 0;
  snapshot = new Snapshot("compiled", site.runtime);
  /** @type {PythonWorker | undefined} */
  spare;
  /** @type {Runtime | undefined} */
  #runtime;
  /** @type {PythonWorker | undefined} */
  #current;
  /** @type {Promise<PythonWorker> | undefined} */
  #starting;
  /** @type {WeakMap<PythonWorker, Set<string>>} The extra libraries that each has been given. */
  #extras = new WeakMap();
  /** @type {(() => void) | undefined} Ends the run that is under way. */
  #abandon;

  /** A worker that is ready. After a failure, the next call tries again. */
  start() {
    const current = this.#current;
    if (current && (current.state === "ended" || (current.state === "idle" && current.isSpent))) {
      current.end();
      this.#current = this.#starting = undefined;
    }
    this.#starting ??= this.#replace().catch((error) => {
      this.#starting = this.#runtime = undefined;
      this.#enter("failed", 0);
      throw notLoaded(error);
    });
    return this.#starting;
  }

  /**
   * A job of bridge.py.
   * @param {string} job
   * @param {object} request
   * @param {string[]} extras  The resources with libraries that only this job needs.
   */
  async ask(job, request, extras = []) {
    const zips = await Promise.all(extras.map((name) => resource(name))).catch((error) =>
      Promise.reject(notLoaded(error)),
    );
    const worker = await this.start();
    const given = this.#extras.get(worker) ?? new Set();
    this.#extras.set(worker, new Set([...given, ...extras]));
    const adding = zips.filter((_, at) => !given.has(extras[at])).map((zip) => worker.add(zip));
    const [answer] = await Promise.all([worker.ask(job, request), ...adding]);
    return answer;
  }

  /**
   * A job that runs the pupil's program, and which stop() ends at any moment.
   * @param {string} job
   * @param {object} request
   */
  async run(job, request) {
    this.stop();
    /** @type {PromiseWithResolvers<never>} */
    const stopped = Promise.withResolvers();
    /** @type {PythonWorker | undefined} */
    let worker;
    const abandon = () => {
      stopped.reject(new Halt("stopped", "", worker?.line));
      worker?.end();
    };
    this.#abandon = abandon;
    try {
      worker = await Promise.race([this.start(), stopped.promise]);
      return await Promise.race([worker.ask(job, request), stopped.promise]);
    } finally {
      if (this.#abandon === abandon) this.#abandon = undefined;
      const keepSpareSoon = () => setTimeout(() => this.#keepSpare(), 500);
      if (worker) this.start().then(keepSpareSoon, () => {});
    }
  }

  /** A worker of the caller's own, in which nothing has run. */
  async freshWorker() {
    await this.start();
    const runtime = /** @type {Runtime} */ (this.#runtime);
    /** @type {import("../shared/snapshot.js").Make} */
    const make = (use) => makeWorker(runtime, use, { module: SETUP.module });
    return this.snapshot.startAndKeep(make, BEFORE_SNAPSHOT);
  }

  stop() {
    this.#abandon?.();
    this.#abandon = undefined;
  }

  /** @param {State} state */
  #enter(state, loaded = 1) {
    Object.assign(this, { state, loaded });
    this.dispatchEvent(new Event("change"));
  }

  async #replace() {
    this.#enter(this.#runtime ? "starting" : "downloading", this.#runtime ? 1 : 0);
    this.#runtime ??= await fetchRuntime((share) => {
      if (this.state === "downloading") this.#enter(share < 1 ? "downloading" : "starting", share);
    });
    const [runtime, spare] = [this.#runtime, this.spare];
    this.spare = undefined;
    await spare?.ready.catch(() => {});
    this.#current =
      spare && spare.state !== "ended"
        ? spare
        : await this.snapshot.start((use) => makeWorker(runtime, use));
    this.#enter("ready");
    setTimeout(() => this.#keepSpare(), IDLE_BEFORE_SPARE);
    return this.#current;
  }

  // The first spare has run no program, so its memory is what all later workers start from.
  #keepSpare() {
    const runtime = this.#runtime;
    const hasSpare = this.spare && this.spare.state !== "ended";
    if (hasSpare || !runtime || this.state !== "ready" || this.#abandon) return;
    this.snapshot
      .startAndKeep((use) => (this.spare = makeWorker(runtime, use)), BEFORE_SNAPSHOT)
      .catch(() => {}); // The next spare tries again.
  }
}

/**
 * @param {Runtime} runtime
 * @param {Promise<import("../shared/snapshot.js").Use>} use
 * @param {import("../shared/worker.js").Setup} kind
 */
function makeWorker(runtime, use, kind = SETUP) {
  const setup = use.then((snapshot) => ({ ...kind, snapshot }));
  return new PythonWorker(runtime, setup);
}

export const python = new Python();
