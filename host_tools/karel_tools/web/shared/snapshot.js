// @ts-check
// Starts a worker from a copy of Python's memory, with its imports done.
//
// This is a private part of Pyodide, and only this file uses it. It only saves time: without it,
// make each PythonWorker directly. A snapshot holds the state of `random`, which does no harm
// while each run has a seed of its own.

import { putOnShelf, takeFromShelf } from "./shelf.js";

/** @import { PythonWorker } from "./python_worker.js" */
/** @typedef {{image?: ArrayBuffer, willTake?: boolean}} Use  A part of a worker's setup. */
/** @typedef {(use: Promise<Use>) => PythonWorker} Make */

/**
 * @param {GenericTransformStream} stream
 * @param {BodyInit} bytes
 */
const through = (stream, bytes) =>
  new Response(new Response(bytes).body?.pipeThrough(stream)).arrayBuffer();

/**
 * In the worker: loads Pyodide with the options that the use of a snapshot needs.
 * @template T
 * @param {Use} use
 * @param {(options: object) => Promise<T>} load
 */
export async function loadWithSnapshot({ image, willTake }, load) {
  const memory = image && (await through(new DecompressionStream("gzip"), image));
  const pyodide = await load({ _loadSnapshot: memory, _makeSnapshot: willTake });
  if (memory) structuredClone(null, { transfer: [memory] }); // Pyodide would keep its 30 MB.
  return pyodide;
}

/**
 * In the worker.
 * @param {any} pyodide
 */
export const takeSnapshot = (pyodide) =>
  through(new CompressionStream("gzip"), pyodide.makeMemorySnapshot());

/** In the page: one kind of worker's snapshot, kept between visits. */
export class Snapshot {
  /** @type {ArrayBuffer | undefined} */
  image;
  #name;
  #build;
  #looked;

  /**
   * @param {string} name  Its place on the shelf.
   * @param {string} build  It is of use only to the same one.
   */
  constructor(name, build) {
    this.#name = name;
    // A browser's update may lay the memory out anew.
    this.#build = `${build} ${navigator.userAgent}`;
    this.#looked = takeFromShelf(name).then((kept) => {
      if (kept?.runtime === this.#build) this.image = kept.snapshot;
    });
  }

  /**
   * A worker that is ready. A snapshot that fails is dropped.
   * @param {Make} make
   */
  async start(make) {
    const worker = make(this.#looked.then(() => ({ image: this.image })));
    try {
      await worker.ready;
      return worker;
    } catch (error) {
      if (!this.image) throw error;
    }
    this.image = undefined;
    const plain = make(Promise.resolve({}));
    await plain.ready;
    return plain;
  }

  /**
   * As start(), but where there is no snapshot yet, this worker first gives one.
   * @param {Make} make
   * @param {string} preparation  See PythonWorker.snapshot().
   */
  async startAndKeep(make, preparation) {
    await this.#looked;
    if (this.image) return this.start(make);
    const worker = make(Promise.resolve({ willTake: true }));
    // The first to wait for it, so that no program has run before the snapshot.
    await worker.ready;
    this.image = await worker.snapshot(preparation);
    putOnShelf(this.#name, { runtime: this.#build, snapshot: this.image });
    return worker;
  }
}
