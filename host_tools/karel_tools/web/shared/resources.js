// @ts-check
// What the build put in the page, and the larger files beside it.

import { fromBase64 } from "./base64.js";
import { byId, pageData } from "./dom.js";

export const site = pageData();

/** A file is gone because a newer build was published. The window also gets "outdated". */
export class Outdated extends Error {}

/**
 * One of the site's gzipped files. A page that is one file has them inside it.
 * @param {string} name
 * @param {(count: number) => void} onBytes
 */
export async function resource(name, onBytes = () => {}) {
  const inside = byId(`resource-${name}`);
  if (inside) return unpacked(new Response(fromBase64(inside.textContent)), onBytes);
  const { path } = site.resources[name];
  try {
    return await unpacked(await fetch(path), onBytes);
  } catch (error) {
    if (!(await isDropped(path))) throw error;
    dispatchEvent(new Event("outdated"));
    throw new Outdated(path);
  }
}

/**
 * @param {Response} response
 * @param {(count: number) => void} onBytes
 */
async function unpacked(response, onBytes) {
  if (!response.ok || !response.body) throw new Error(`${response.url}: ${response.status}`);
  const counter = new TransformStream({
    transform(chunk, next) {
      onBytes(chunk.length);
      next.enqueue(chunk);
    },
  });
  const stream = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/**
 * Whether the host now has a build of this page that does without the file.
 * @param {string} path
 */
async function isDropped(path) {
  try {
    const page = await (await fetch(location.pathname, { cache: "reload" })).text();
    return page.includes('id="page-data"') && !page.includes(path);
  } catch {
    return false;
  }
}
