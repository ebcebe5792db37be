// @ts-check
// Text in a link: its format's number, and then the text, packed.

import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import { fromBase64, toLinkBase64 } from "./base64.js";

const MOST_BYTES = 200_000;

/** @param {string} text */
export const toLink = (text) => `1.${toLinkBase64(deflateSync(strToU8(text), { level: 9 }))}`;

/**
 * Null if it is damaged, cut short or too large.
 * @param {string} linked
 */
export function fromLink(linked) {
  try {
    const [, packed] = /^1\.([\w-]+)$/.exec(linked) ?? [];
    const bytes = inflateSync(fromBase64(packed), { out: new Uint8Array(MOST_BYTES) });
    return bytes.length < MOST_BYTES ? strFromU8(bytes) : null;
  } catch {
    return null;
  }
}
