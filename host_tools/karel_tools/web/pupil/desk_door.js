// @ts-check
// Fetches the desk when it is first asked for. A pupil's drawing of a puzzle is a part of it too.

import { element } from "../shared/dom.js";
import { resource } from "../shared/resources.js";
import { python } from "./python.js";

/** @import { Desk } from "../desk/main.js" */

export const DESK_SCREENS = ["teach", "draw"];

/** @type {Promise<Desk> | undefined} */
let loading;
/** @type {Desk | undefined} */
export let desk;

/** @param {string} name */
const text = async (name) => new TextDecoder().decode(await resource(name));

async function load() {
  const [script, data] = await Promise.all([text("desk-script"), text("desk-data")]);
  const heard = new Promise((resolve) => addEventListener("desk", resolve, { once: true }));
  // The page's policy knows this script by its hash.
  document.head.append(element("script", { type: "module" }, script));
  const { detail: start } = /** @type {CustomEvent} */ (await heard);
  desk = /** @type {Desk} */ (start(python, JSON.parse(data)));
  return desk;
}

export function loadDesk() {
  loading ??= load().catch((error) => {
    loading = undefined;
    throw error;
  });
  return loading;
}
