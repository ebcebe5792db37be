// @ts-check
// This page's saved work, in the browser's storage.

import { SavedWork } from "./saving/saved_work.js";
import { browserStorage } from "./saving/storage.js";
import { site } from "../shared/site.js";

/** @import { Unit } from "./saving/portfolio.js" */

/**
 * Notes that this build made its puzzles' `chapter`s.
 * @param {Unit} unit
 * @returns {Unit}
 */
export const stamped = (unit) => ({
  ...unit,
  puzzles: unit.puzzles.map((each) => (each.chapter ? { ...each, runtime: site.runtime } : each)),
});

export const work = new SavedWork(browserStorage, site.course, site.units.map(stamped));
