// Python, in a worker. It has no origin and no network, so a program cannot reach saved work.

import { unzipSync } from "fflate";
import createModule from "pyodide/pyodide.asm.mjs";
import { loadPyodide } from "pyodide/pyodide.mjs";
import { info } from "pyodide/pyodide-lock.json";

const LIBRARY = "/karel";
// Past this a program gets a MemoryError, where a Chromebook would lose the whole tab.
const MOST_HEAP = 640 * 2 ** 20;
// A heap never shrinks, so a worker whose heap has grown past this is replaced.
const LARGE_HEAP = 192 * 2 ** 20;

const send = postMessage.bind(globalThis);
let pyodide;
let bridge;
let headStart;
let isLarge = false;

const grow = WebAssembly.Memory.prototype.grow;
WebAssembly.Memory.prototype.grow = function (pages) {
  const size = this.buffer.byteLength + pages * 2 ** 16;
  isLarge ||= size > LARGE_HEAP;
  if (size > MOST_HEAP) throw new RangeError("out of memory");
  return grow.call(this, pages);
};

function unpack(zip, disk) {
  for (const [name, bytes] of Object.entries(unzipSync(zip))) {
    disk.mkdirTree(`${LIBRARY}/${name}`.replace(/\/[^/]*$/, ""));
    disk.writeFile(`${LIBRARY}/${name}`, bytes, { canOwn: true });
  }
}

const through = (stream, bytes) => new Response(new Response(bytes).body.pipeThrough(stream)).arrayBuffer();

// Snapshots are a private part of Pyodide, whose version is locked. The page can do without them.
async function start({ wasm, stdlib, library, snapshot, makesSnapshot }) {
  const headers = { "Content-Type": "application/wasm" };
  globalThis.fetch = async (url) => new Response(`${url}`.endsWith(".wasm") ? wasm : stdlib, { headers });
  const memory = snapshot && (await through(new DecompressionStream("gzip"), snapshot));
  pyodide = await loadPyodide({
    indexURL: "file:///",
    createPyodideModule: createModule,
    lockFileContents: { info, packages: {} },
    env: { PYTHONHASHSEED: "0", PYTHONPATH: LIBRARY, PYTHONDONTWRITEBYTECODE: "1" },
    jsglobals: {},
    fsInit: (disk) => unpack(library, disk),
    _loadSnapshot: memory,
    _makeSnapshot: makesSnapshot,
  });
  globalThis.fetch = undefined;
  if (memory) structuredClone(null, { transfer: [memory] }); // Pyodide would hold on to its 30 MB.
  bridge = pyodide.pyimport("karel_tools.web.bridge");
  headStart = pyodide.pyimport("karel_tools.web.head_start");
  headStart.warm_up();
}

function snapshot() {
  headStart.import_for_later();
  return through(new CompressionStream("gzip"), pyodide.makeMemorySnapshot());
}

function answer(job, request, libraries) {
  for (const zip of libraries) unpack(zip, pyodide.FS);
  if (libraries.length) pyodide.runPython("import importlib; importlib.invalidate_caches()");
  const pulse = (seconds) => send({ pulse: seconds });
  return JSON.parse(bridge.answer(job, JSON.stringify(request), pulse));
}

globalThis.onmessage = async ({ data: { id, job, request, libraries, language } }) => {
  try {
    const own = { start, snapshot }[job];
    const value = own ? await own(request) : answer(job, { ...request, language }, libraries);
    send({ id, value, isLarge });
  } catch (error) {
    send({ id, error: `${error?.message ?? error}` });
  }
};
