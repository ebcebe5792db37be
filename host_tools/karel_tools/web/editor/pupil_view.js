// @ts-check
// "See it as a pupil": the puzzle from the data that the pupil's page gets. See chapter_json().

import { element } from "../shared/dom.js";
import { WorldView } from "../shared/world_view.js";
import { paintedLine } from "./code_box.js";
import { byId, door, say, texts } from "./context.js";
import { showNotice } from "./feedback.js";
import { currentTheme, store } from "./store.js";

const ROOM = { maxWidth: 300, maxHeight: 260, minTile: 2 };

/** @param {string} caption @param {string} words @param {any} world @param {any} [ghost] */
function picture(caption, words, world, ghost) {
  const canvas = element("canvas", { role: "img", "aria-label": words });
  new WorldView(canvas, currentTheme()).draw(world, { ...ROOM, goal: ghost });
  return element("figure", {}, element("figcaption", {}, caption), canvas);
}

/** @param {any} chapter */
function worlds({ preview, worlds: goals }) {
  return preview.worlds.map((/** @type {any} */ { number, scene }, /** @type {number} */ at) => {
    const { words, goal, ghost } = goals[at];
    const name = goals.length > 1 ? `${say("world", { number })} · ` : "";
    return element(
      "div",
      { class: "row" },
      picture(name + say("start"), texts.pick(words).join(" "), scene.start),
      goal && picture(name + say("goal"), say("goal"), goal, ghost),
    );
  });
}

/** @param {string} key @param {...any} content */
const part = (key, ...content) => element("section", {}, element("h3", {}, say(key)), ...content);

/** @param {any} chapter */
function show(chapter) {
  const hidden = store.draft.worlds.length - chapter.worlds.length;
  const lesson = element("div", { class: "lesson" });
  // Python has made it safe: it holds no tag of the author's.
  lesson.innerHTML = chapter.lesson ? texts.pick(chapter.lesson) : "";
  const hints = chapter.hints.map((/** @type {any} */ hint) => element("li", {}, texts.pick(hint)));
  const lines = texts.pick(chapter.starter).trimEnd().split("\n").map(paintedLine);
  const words = element(
    "div",
    { class: "form" },
    part(
      "task",
      element("p", {}, texts.pick(chapter.task)),
      chapter.challenge && element("p", {}, `★ ${texts.pick(chapter.challenge)}`),
    ),
    chapter.lesson && part("lesson", lesson),
    hints.length > 0 && part("hints", element("ol", {}, ...hints)),
    part("starter", element("div", { class: "code-box" }, element("pre", {}, ...lines))),
  );
  const withheld =
    hidden > 0 && element("p", { class: "warn" }, say("withheld", { count: hidden }));
  byId("pupil-heading").textContent = texts.pick(chapter.title) || chapter.stem;
  byId("pupil-parts").replaceChildren(
    words,
    element("div", { class: "form" }, withheld, ...worlds(chapter)),
  );
  byId("pupil-view").showModal();
}

export function startPupilView() {
  byId("close-pupil-view").addEventListener("click", () => byId("pupil-view").close());
  byId("as-pupil").addEventListener("click", async () => {
    const answer = await door.ask("as_pupil", { draft: store.draft });
    if (answer.refused) showNotice("bad", answer.refused);
    else show(answer.chapter);
  });
}
