// @ts-check
// The desk's workers: one that judges and runs no program, and a fresh one for each pupil's run.

import { resource } from "../shared/resources.js";
import { python, Refusal } from "./context.js";

/** @import { PythonWorker } from "../shared/python_worker.js" */

// A program can keep its own pulse going, but not past these.
const MOST_SECONDS = 180;
const MOST_CHARACTERS = 50_000_000;

/** @type {Map<string, Promise<Uint8Array>>} */
const libraries = new Map();

/** @param {string[]} names */
async function workerWith(names) {
  for (const name of names.filter((each) => !libraries.has(each))) {
    libraries.set(name, resource(name));
    libraries.get(name)?.catch(() => libraries.delete(name));
  }
  const zips = await Promise.all(names.map((name) => libraries.get(name))).catch(() =>
    Promise.reject(Object.assign(new Error(), { reason: "unloaded" })),
  );
  const worker = await python.freshWorker();
  for (const zip of zips) if (zip) await worker.add(zip);
  return worker;
}

/** @type {Promise<PythonWorker> | undefined} */
let judge;

/**
 * A job of bridge.py, which must run no program. It fails with a Halt.
 * @param {string} job
 * @param {object} request
 */
export async function askJudgesBridge(job, request) {
  try {
    judge ??= workerWith(["opening", "desk", "desk-workbooks"]);
    return await (await judge).ask(job, request);
  } catch (error) {
    judge = undefined;
    throw error;
  }
}

/**
 * A job of desk/jobs.py. It fails with a Refusal or a Halt.
 * @param {string} job
 * @param {object} request
 */
export async function askJudge(job, request = {}) {
  const answer = await askJudgesBridge("desk", { job, request });
  if (answer.refusal) throw new Refusal(answer.refusal);
  return answer;
}

/** With all that it remembers of a class. */
export function dismissJudge() {
  judge?.then((worker) => worker.end()).catch(() => {});
  judge = undefined;
}

/**
 * @param {PythonWorker} worker
 * @param {{request: object, files: object}} order
 */
async function perform(worker, { request, files }) {
  /** @type {string[]} */
  const events = [];
  let size = 0;
  worker.onNews = (news) => {
    size += news.length;
    if (size > MOST_CHARACTERS) worker.end({ reason: "flooded" });
    else events.push(news);
  };
  const timer = setTimeout(() => worker.end({ reason: "stuck" }), MOST_SECONDS * 1000);
  const fate = await worker.ask("sealed", { request, files }).then(
    () => "",
    (halt) => halt?.reason ?? "crashed",
  );
  clearTimeout(timer);
  return { events, fate };
}

/**
 * Carries out each order of one of the judge's tasks, and gives that task's answer.
 * @param {{task: string, number: number, puzzle?: string}} task
 * @param {AbortSignal} [signal]
 */
export async function carryOut(task, signal) {
  /** @type {PythonWorker | undefined} */
  let worker;
  const end = () => worker?.end();
  signal?.addEventListener("abort", end);
  try {
    let answer = await askJudge("start", task);
    while (answer.order) {
      const { order } = answer;
      if (order.isFirst || !worker || worker.state === "ended") {
        end();
        worker = await workerWith(order.extras);
      }
      signal?.throwIfAborted();
      const heard = await perform(worker, order);
      signal?.throwIfAborted();
      answer = await askJudge("resume", { ticket: answer.ticket, heard });
    }
    return answer;
  } finally {
    end();
    signal?.removeEventListener("abort", end);
  }
}

/**
 * The task for each submission, a few at a time.
 * @param {string} task
 * @param {number} count
 * @param {(done: number) => void} onProgress
 * @param {AbortSignal} [signal]
 */
export async function carryOutAll(task, count, onProgress, signal) {
  let [next, done] = [0, 0];
  async function lane() {
    while (next < count) {
      signal?.throwIfAborted();
      await carryOut({ task, number: next++ }, signal);
      onProgress(++done);
    }
  }
  const lanes = Array.from(
    { length: Math.min(4, Math.max(2, navigator.hardwareConcurrency)) },
    lane,
  );
  // All have ended before the next marking may begin.
  for (const each of await Promise.allSettled(lanes))
    if (each.status === "rejected") throw each.reason;
}
