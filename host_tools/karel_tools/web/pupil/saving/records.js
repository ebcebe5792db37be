// @ts-check
// Values in a storage that can be full. What does not fit is held in memory, and tried again.

import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import { fromBase64, toBase64 } from "../../shared/base64.js";

/** @import { Storage, Trouble } from "./storage.js" */
/**
 * @typedef {object} Policy
 * @property {(key: string) => boolean} isExpendable
 * @property {(key: string) => number} time  Of the expendable records, the earliest goes first.
 * @property {(key: string, value: any) => void} overtaken  Another tab stored this value while
 *   one was held here, which is about to take its place.
 */

export class Records {
  /** @type {Trouble} Why a record that is not expendable is only held. */
  trouble = "";
  /** @type {Map<string, {text: string, over: string | null}>} */
  #held = new Map();
  /** @type {Map<string, {text: string, value: any}>} */
  #parsed = new Map();
  #storage;
  #policy;

  /**
   * @param {Storage} storage
   * @param {Policy} policy
   */
  constructor(storage, policy) {
    this.#storage = storage;
    this.#policy = policy;
  }

  /**
   * The same object each time, until the record changes. Null if it is missing or damaged.
   * @param {string} key
   * @returns {any}
   */
  read(key) {
    const text = this.#held.get(key)?.text ?? this.#storage.get(key);
    if (text === null) return null;
    if (this.#parsed.get(key)?.text !== text) this.#parsed.set(key, { text, value: parse(text) });
    return this.#parsed.get(key)?.value;
  }

  /**
   * It is stored at the next flush().
   * @param {string} key
   * @param {object} value
   */
  write(key, value, isPacked = false) {
    const json = JSON.stringify(value);
    const text = isPacked ? toBase64(deflateSync(strToU8(json))) : json;
    const held = this.#held.get(key);
    this.#held.set(key, { text, over: held ? held.over : this.#storage.get(key) });
  }

  /** @param {string} key */
  remove(key) {
    this.#held.delete(key);
    this.#parsed.delete(key);
    this.#storage.remove(key);
  }

  /** @param {string} start */
  keys(start) {
    const all = new Set([...this.#storage.keys(), ...this.#held.keys()]);
    return [...all].filter((key) => key.startsWith(start));
  }

  get heldKeys() {
    return [...this.#held.keys()];
  }

  flush() {
    const { isExpendable, overtaken } = this.#policy;
    for (const [key, held] of [...this.#held]) {
      const stored = this.#storage.get(key);
      if (stored === held.over) continue;
      held.over = stored;
      if (stored !== null) overtaken(key, parse(stored));
    }
    this.trouble = "";
    const inOrder = [...this.#held].sort(([a], [b]) => +isExpendable(a) - +isExpendable(b));
    for (const [key, { text }] of inOrder) {
      let trouble = this.#storage.set(key, text);
      if (trouble === "full" && this.#squeezeIn(key, text)) trouble = "";
      if (!trouble) this.#held.delete(key);
      else if (!isExpendable(key)) this.trouble = trouble;
    }
  }

  /**
   * Where even all the expendable records would not make room, they stay.
   * @param {string} key
   * @param {string} text
   */
  #squeezeIn(key, text) {
    const { isExpendable, time } = this.#policy;
    const until = isExpendable(key) ? time(key) : Infinity;
    const others = this.#storage
      .keys()
      .filter((other) => other !== key && isExpendable(other))
      .map((other) => ({ other, time: time(other) }))
      .filter((each) => each.time <= until)
      .sort((a, b) => a.time - b.time);
    /** @type {[string, string][]} */
    const gone = [];
    for (const { other } of others) {
      gone.push([other, this.#storage.get(other) ?? ""]);
      this.#storage.remove(other);
      if (!this.#storage.set(key, text)) return true;
    }
    for (const [other, old] of gone) this.#storage.set(other, old);
    return false;
  }
}

/** @param {string} text */
function parse(text) {
  try {
    return JSON.parse(text.startsWith("{") ? text : strFromU8(inflateSync(fromBase64(text))));
  } catch {
    return null;
  }
}
