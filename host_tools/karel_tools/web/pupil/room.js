// @ts-check
// For a classroom: a raised hand, and a strip that a teacher can read from behind a pupil.

import { byId, element } from "../shared/dom.js";
import { titleOf } from "./chapters.js";
import { say } from "../shared/site.js";
import { icon } from "../shared/widgets.js";
import { work } from "./work.js";

export const FAILURES_WHEN_STUCK = 3;

let isHandUp = false;

export function raiseHand(isUp = !isHandUp) {
  isHandUp = isUp;
  byId("hand").ariaPressed = `${isUp}`;
}

/** @param {import("./saving/portfolio.js").Chapter | null} [chapter] */
export function showStrip(chapter) {
  const failed = chapter ? work.counts(chapter).failed : 0;
  const isStuck = failed >= FAILURES_WHEN_STUCK;
  const strip = byId("strip");
  strip.hidden = !chapter || !(isHandUp || isStuck || work.setting("strip") === "always");
  strip.className = isHandUp ? "hand" : isStuck ? "stuck" : "";
  if (!chapter) return;
  const where = [work.pupil.name, [chapter.number, titleOf(chapter)].join(" ").trim()];
  strip.replaceChildren(
    isHandUp ? element("b", {}, icon("hand"), say("app.hand_is_up")) : "",
    element("span", {}, where.filter(Boolean).join(" · ")),
    failed ? element("b", {}, say("app.failed_runs", { count: failed })) : "",
  );
}
