// @ts-check
// Python, in a worker. It has no origin and no network, so a program cannot reach saved work.

import { expose } from "comlink";
import { unzipSync } from "fflate";
// @ts-expect-error: it has no types.
import createModule from "pyodide/pyodide.asm.mjs";
// @ts-expect-error: the types stand under the package's bare name.
import { loadPyodide } from "pyodide/pyodide.mjs";
import { info } from "pyodide/pyodide-lock.json";
import { loadWithSnapshot, takeSnapshot } from "./snapshot.js";

/** @typedef {Record<"wasm" | "stdlib" | "library", Uint8Array<ArrayBuffer>>} Files */
/**
 * @typedef {object} Setup
 * @property {string} module  Its `answer(job, request, pulse)` takes JSON and gives JSON.
 * @property {Uint8Array[]} [libraries]  Zips of more Python.
 * @property {string} [warmUp]  A Python function to call at the start, by its dotted name.
 * @property {import("./snapshot.js").Use} [snapshot]
 */
/** @typedef {typeof calls} Calls */

const LIBRARY = "/karel";
// Past this a program gets a MemoryError, where a Chromebook would lose the whole tab.
const MOST_HEAP = 640 * 2 ** 20;
// A heap never shrinks, so a worker whose heap has grown past this is replaced.
const LARGE_HEAP = 192 * 2 ** 20;

const send = postMessage.bind(globalThis);
/** @type {import("pyodide").PyodideAPI} */
let pyodide;
/** @type {{answer(job: string, request: string, pulse: (seconds: number, line: number, news: string) => void): string}} */
let jobs;
let isLarge = false;

const grow = WebAssembly.Memory.prototype.grow;
WebAssembly.Memory.prototype.grow = function (pages) {
  const size = this.buffer.byteLength + Number(pages) * 2 ** 16;
  isLarge ||= size > LARGE_HEAP;
  if (size > MOST_HEAP) throw new RangeError("out of memory");
  return grow.call(this, pages);
};

// Python's trampoline for calls into C uses wasm-gc, which crashes iOS 18 (WebKit's bug 293113).
// Where that small module does not compile, Python uses JavaScript instead. An iPad says that it
// is a Mac, so this is done on all of WebKit.
if (/AppleWebKit\/60/.test(navigator.userAgent)) {
  WebAssembly.Module = new Proxy(WebAssembly.Module, {
    construct(Module, [bytes]) {
      const module = new Module(bytes);
      const isTrampoline = Module.exports(module).some(({ name }) => name === "trampoline_call");
      if (isTrampoline) throw new WebAssembly.CompileError("not on WebKit");
      return module;
    },
  });
}

/**
 * @param {Uint8Array} zip
 * @param {any} disk
 */
function unpack(zip, disk) {
  for (const [name, bytes] of Object.entries(unzipSync(zip))) {
    disk.mkdirTree(`${LIBRARY}/${name}`.replace(/\/[^/]*$/, ""));
    disk.writeFile(`${LIBRARY}/${name}`, bytes, { canOwn: true });
  }
}

/** @param {string} name */
function callPython(name) {
  pyodide.runPython(`import ${name.replace(/\.\w+$/, "")}; ${name}()`);
}

const calls = {
  /**
   * @param {Files} files
   * @param {Setup} setup
   */
  async start({ wasm, stdlib, library }, { module, libraries = [], warmUp, snapshot = {} }) {
    const headers = { "Content-Type": "application/wasm" };
    globalThis.fetch = async (url) =>
      new Response(`${url}`.endsWith(".wasm") ? wasm : stdlib, { headers });
    pyodide = await loadWithSnapshot(snapshot, (options) =>
      loadPyodide({
        indexURL: "file:///",
        createPyodideModule: createModule,
        lockFileContents: { info, packages: {} },
        env: { PYTHONHASHSEED: "0", PYTHONPATH: LIBRARY, PYTHONDONTWRITEBYTECODE: "1" },
        jsglobals: {},
        fsInit: (/** @type {unknown} */ disk) => {
          for (const zip of [library, ...libraries]) unpack(zip, disk);
        },
        ...options,
      }),
    );
    Object.assign(globalThis, { fetch: undefined });
    jobs = pyodide.pyimport(module);
    if (warmUp) callPython(warmUp);
  },

  /** @param {Uint8Array} library */
  add(library) {
    unpack(library, pyodide.FS);
    callPython("importlib.invalidate_caches");
  },

  /**
   * @param {string} job
   * @param {object} request
   */
  answer(job, request) {
    const reply = jobs.answer(job, JSON.stringify(request), (pulse, line, news) =>
      send({ pulse, line, news }),
    );
    return { value: JSON.parse(reply), isLarge };
  },

  /** @param {string} preparation */
  snapshot(preparation) {
    callPython(preparation);
    return takeSnapshot(pyodide);
  },
};

expose(calls);
