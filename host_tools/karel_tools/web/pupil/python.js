// The page's side of Python: one worker at work, and a spare that takes over when it is stopped.

import { putOnShelf, resource, site, takeFromShelf, texts, toBase64 } from "./site.js";

const NEEDED = ["worker", "wasm", "stdlib", "library"];
const SHELVED = "compiled";
// Python's memory is of use only to the same build, and a browser's update may lay it out anew.
const RUNTIME = `${site.runtime} ${navigator.userAgent}`;
const IDLE_BEFORE_SPARE = 4000;

/** Why a job got no answer. `reason` is stopped, stuck, crashed, unloaded or unserved. */
export class Halt extends Error {
  constructor(reason, detail = "") {
    super(detail);
    this.reason = reason;
  }
}

// A site's index.html was opened from the disk, where it may not fetch the files beside it.
const isUnserved = location.protocol === "file:" && Boolean(site.serviceWorker);
const notLoaded = (error) => new Halt(isUnserved ? "unserved" : "unloaded", error.message);

class Interpreter {
  /** `files` may be a promise: a worker is slow to make, and that need not wait for them. */
  constructor(address, files) {
    this.waiting = new Map();
    this.count = 0;
    this.extras = new Set();
    this.worker = new Worker(address, { type: "module" });
    this.worker.onmessage = ({ data }) => this.hear(data);
    this.worker.onerror = (event) => {
      event.preventDefault();
      this.end(new Halt("crashed", event.message));
    };
    this.ready = Promise.resolve(files).then((all) => this.ask("start", all));
    this.ready.catch((error) => this.end(error));
  }

  ask(job, request, libraries = []) {
    if (this.halt) return Promise.reject(this.halt);
    const id = ++this.count;
    this.worker.postMessage({ id, job, request, libraries, language: texts.language });
    return new Promise((resolve, reject) => this.waiting.set(id, { resolve, reject }));
  }

  // Each pulse says within how many seconds the next must come. Only one long call into C misses it.
  hear({ id, value, error, isLarge, pulse }) {
    clearTimeout(this.watchdog);
    if (pulse) this.watchdog = setTimeout(() => this.end(new Halt("stuck")), pulse * 1000);
    if (error !== undefined) return this.end(new Halt("crashed", error));
    this.isSpent ||= isLarge || value?.isSpent;
    this.waiting.get(id)?.resolve(value);
    this.waiting.delete(id);
  }

  end(halt) {
    this.halt ??= halt;
    clearTimeout(this.watchdog);
    this.worker.terminate();
    for (const { reject } of this.waiting.values()) reject(halt);
    this.waiting.clear();
  }
}

/** Fires "change" as `state` (loading, ready or failed) and `loaded` (0 to 1) change. */
class Python extends EventTarget {
  state = "loading";
  loaded = 0;

  tell(changes) {
    Object.assign(this, changes);
    this.dispatchEvent(new Event("change"));
  }

  /** Gives the first interpreter. */
  async download() {
    const total = NEEDED.reduce((sum, name) => sum + site.resources[name].size, 0);
    let arrived = 0;
    const count = (bytes) => {
      arrived += bytes;
      this.tell({ loaded: arrived / total });
    };
    const [script, ...rest] = NEEDED.map((name) => resource(name, count));
    const files = Promise.all([takeFromShelf(SHELVED), ...rest]).then(([kept, wasm, stdlib, library]) => {
      return { wasm, stdlib, library, snapshot: kept?.runtime === RUNTIME ? kept.snapshot : undefined };
    });
    const first = script.then((bytes) => {
      this.address = `data:text/javascript;base64,${toBase64(bytes)}`;
      return new Interpreter(this.address, files);
    });
    [this.files] = await Promise.all([files, first]);
    return first;
  }

  /** An interpreter that is ready. After a failure, the next call tries again. */
  start() {
    if (this.current?.halt || (this.current?.isSpent && !this.current.waiting.size)) {
      this.current.end(new Halt("stopped"));
      this.current = this.starting = null;
    }
    this.starting ??= this.replace().catch((error) => {
      this.current = this.starting = this.files = null;
      this.tell({ state: "failed", loaded: 0 });
      throw notLoaded(error);
    });
    return this.starting;
  }

  async replace() {
    this.tell({ state: "loading" });
    if (!this.files) this.spare = await this.download();
    let next = this.spare && !this.spare.halt ? this.spare : new Interpreter(this.address, this.files);
    this.spare = null;
    await next.ready.catch((halt) => {
      if (!this.files.snapshot) throw halt;
      this.files.snapshot = undefined;
      next = new Interpreter(this.address, this.files);
      return next.ready;
    });
    this.current = next;
    this.tell({ state: "ready" });
    setTimeout(() => this.keepSpare(), IDLE_BEFORE_SPARE);
    return next;
  }

  // The first spare has run no program, so its memory is what all later workers start from.
  async keepSpare() {
    if (this.spare || this.state !== "ready" || this.abandon) return;
    const { files } = this;
    const spare = (this.spare = new Interpreter(this.address, { ...files, makesSnapshot: !files.snapshot }));
    if (files.snapshot) return;
    try {
      await spare.ready;
      if (this.spare !== spare) return;
      files.snapshot = await spare.ask("snapshot");
      await putOnShelf(SHELVED, { runtime: RUNTIME, snapshot: files.snapshot });
    } catch {
      // The next spare tries again.
    }
  }

  /** A job of bridge.py. `extras` names the resources with libraries that only this job needs. */
  async ask(job, request, extras = []) {
    const zips = await Promise.all(extras.map((name) => resource(name))).catch((error) => Promise.reject(notLoaded(error)));
    const interpreter = await this.start();
    const libraries = zips.filter((_, at) => !interpreter.extras.has(extras[at]));
    for (const name of extras) interpreter.extras.add(name);
    return interpreter.ask(job, request, libraries);
  }

  /** A job that runs the pupil's program, and which stop() ends at any moment. */
  async run(job, request) {
    this.stop();
    const stopped = Promise.withResolvers();
    let interpreter;
    const abandon = (this.abandon = () => {
      interpreter?.end(new Halt("stopped"));
      stopped.reject(new Halt("stopped"));
    });
    try {
      interpreter = await Promise.race([this.start(), stopped.promise]);
      return await Promise.race([interpreter.ask(job, request), stopped.promise]);
    } finally {
      if (this.abandon === abandon) this.abandon = null;
      if (interpreter) this.start().then(() => setTimeout(() => this.keepSpare(), 500), () => {});
    }
  }

  stop() {
    this.abandon?.();
    this.abandon = null;
  }
}

export const python = new Python();
