// @ts-check
// What every part of the editor shares: its own corner of the page, its facts, and its Python.

/** @import { Texts } from "../shared/texts.js" */

/**
 * A line of a notice: Python's text in every language, or a function that gives one of the page's.
 * @typedef {Record<string, string> | (() => string)} Line
 */

/**
 * The way to the jobs of jobs.py. An answer has `refused`, a list of lines, if the job was not done.
 * A door that was shut for a while fires "return".
 * @typedef {EventTarget & {ask(job: string, request?: object): Promise<any>}} Door
 */

/** A shadow root, so that the editor's names and styles cannot meet those of the page around it. */
export const root = document.createElement("div").attachShadow({ mode: "open" });

/** @type {any} From editor_setup(). */
export let setup;
/** @type {Texts} */
export let texts;
/** @type {Door} */
export let door;

/** @param {{setup: any, texts: Texts, door: Door}} given */
export function setContext(given) {
  ({ setup, texts, door } = given);
}

/** @type {(id: string) => any} */
export const byId = (id) => root.getElementById(id);

/** @type {(key: string, values?: object) => string} */
export const say = (key, values) => texts.say(`editor.${key}`, values);

/** @type {(line: Line) => string} */
export const wordsOf = (line) => (typeof line === "function" ? line() : texts.pick(line));
