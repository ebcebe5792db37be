// @ts-check
// A lesson's example, with a picture of its own and a Run button. The pupil's program is left alone.

import { Scene, Steps } from "../debugger/steps.js";
import { element } from "../shared/dom.js";
import { themeOf } from "../shared/puzzle_theme.js";
import { pick, say } from "../shared/site.js";
import { button, haltText, icon } from "../shared/widgets.js";
import { ARROWS, cornerName, WorldView } from "../shared/world_view.js";
import { puzzleOf } from "./chapters.js";
import { python } from "./python.js";

/** @import { Chapter } from "./saving/portfolio.js" */

const ROOM = { maxWidth: 270, maxHeight: 190, minTile: 2, maxTile: 44 };
const MILLISECONDS_A_STEP = 300;
const MOST_MILLISECONDS = 8000;

/**
 * @param {any} world
 * @param {number} predicted  A corner.
 */
export const verdictOnPrediction = (world, predicted) =>
  say(world.at === predicted ? "app.predicted_right" : "app.predicted_wrong", {
    predicted: cornerName(world, predicted),
    corner: cornerName(world, world.at),
  });

/**
 * @param {Chapter} chapter
 * @param {string} code
 */
export function example(chapter, code) {
  const { start } = chapter.preview.worlds[0].scene;
  const canvas = element("canvas", {
    tabindex: 0,
    role: "img",
    "aria-label": say("app.example_picture"),
  });
  const words = element("p", { role: "status" }, say("app.predict"));
  const printed = element("pre", { hidden: true });
  const view = new WorldView(canvas, null);
  let [predicted, timer] = [-1, 0];
  /** @param {any} world */
  const draw = async (world) => {
    view.theme = await themeOf(chapter);
    view.draw(world, { ...ROOM, cursor: predicted });
  };

  /** @param {number} corner */
  function predict(corner) {
    clearInterval(timer);
    predicted = corner;
    words.textContent =
      corner < 0 ? say("app.predict") : say("app.predicted", { corner: cornerName(start, corner) });
    draw(start);
  }
  canvas.addEventListener("click", (/** @type {MouseEvent} */ event) =>
    predict(view.cornerAt(event)?.corner ?? -1),
  );
  canvas.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
    const step = ARROWS[event.key];
    if (!step) return;
    event.preventDefault();
    predict(view.beside(predicted < 0 ? start.at : predicted, step));
  });

  async function run() {
    clearInterval(timer);
    words.textContent = say("app.status_running");
    const imports = pick(chapter.starter).match(/^from .*/gm) ?? [];
    const last = /^run\w*\(/m.test(code) ? "" : `run(main, ${JSON.stringify(chapter.stem)})`;
    // The import comes last, so that an error names the example's own lines.
    const text = `${code}\n${[...imports, last].join("\n")}\n`;
    const answer = await python
      .run("run", { text, puzzle: puzzleOf(chapter), world: 0 })
      .catch(haltText);
    const world = answer.data?.worlds[0];
    if (!world?.scene) {
      words.textContent = world ? pick(world.reasons[0]) : (answer.refusal ?? answer);
      return;
    }
    const steps = new Steps(world.tables, answer.data.cardOf);
    const scene = /** @type {any} */ (new Scene(world, steps));
    const stride = Math.ceil((steps.end * MILLISECONDS_A_STEP) / MOST_MILLISECONDS);
    let position = 0;
    timer = setInterval(() => {
      position += stride;
      const isEnd = position >= steps.end || !canvas.isConnected;
      const now = scene.at(isEnd ? steps.end : position).world;
      draw(now);
      if (!isEnd) return;
      clearInterval(timer);
      Object.assign(printed, { hidden: !world.output, textContent: world.output.slice(0, 500) });
      const ending =
        predicted < 0
          ? say("app.stopped_on", { corner: cornerName(now, now.at) })
          : verdictOnPrediction(now, predicted);
      words.textContent = world.failure ? pick(world.reasons[0]) : ending;
    }, MILLISECONDS_A_STEP);
  }

  draw(start);
  const runner = button(element("span", {}, icon("run"), say("app.run_example")), run, "item");
  return element("div", { class: "example" }, canvas, words, printed, runner);
}
