// What the build put in the page, the larger files beside it, and the browser's own database.

import { byId, pageData } from "../shared/dom.js";
import { Texts } from "../shared/texts.js";

export const site = pageData();
export const texts = new Texts(site.catalogue);
export const say = (code, values) => texts.say(code, values);
export const pick = (translations) => texts.pick(translations);

export function fromBase64(text) {
  if (Uint8Array.fromBase64) return Uint8Array.fromBase64(text);
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = letters.charCodeAt(at);
  return bytes;
}

export function toBase64(bytes) {
  if (bytes.toBase64) return bytes.toBase64();
  const pieces = [];
  for (let at = 0; at < bytes.length; at += 8192) pieces.push(String.fromCharCode(...bytes.subarray(at, at + 8192)));
  return btoa(pieces.join(""));
}

/** One of the site's gzipped files. A page that is one file has them inside it. */
export async function resource(name, onBytes = () => {}) {
  const inside = byId(`resource-${name}`);
  const response = inside ? new Response(fromBase64(inside.textContent)) : await fetch(site.resources[name].path);
  if (!response.ok) throw new Error(`${site.resources[name].path}: ${response.status}`);
  const counter = new TransformStream({
    transform(chunk, next) {
      onBytes(chunk.length);
      next.enqueue(chunk);
    },
  });
  const stream = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

const finished = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = request.onblocked = () => reject(request.error);
  });

async function shelf(mode, use) {
  try {
    const opening = indexedDB.open("karel", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("shelf");
    const database = await finished(opening);
    return await finished(use(database.transaction("shelf", mode).objectStore("shelf"))).finally(() => database.close());
  } catch {
    return undefined; // The shelf only saves time, and the app works without it.
  }
}

export const takeFromShelf = (key) => shelf("readonly", (store) => store.get(key));
export const putOnShelf = (key, value) => shelf("readwrite", (store) => store.put(value, key));
