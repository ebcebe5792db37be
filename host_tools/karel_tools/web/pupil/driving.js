// @ts-check
// Driving Karel with arrows, while the Python appears. karel/play/driving.py does it, as on a board.

import { element } from "../shared/dom.js";
import { themeOf } from "../shared/puzzle_theme.js";
import { pick, say } from "../shared/site.js";
import { button, closing, haltText, openDialog } from "../shared/widgets.js";
import { WorldView } from "../shared/world_view.js";
import { puzzleOf } from "./chapters.js";
import { colored } from "./code_editor.js";
import { python } from "./python.js";

/** @type {Record<string, string>} */
const SIGNS = { move: "↑", turn_left: "↰", turn_right: "↱", undo: "↶" };
/** @type {Record<string, string>} */
const KEYS = {
  ArrowUp: "move",
  ArrowLeft: "turn_left",
  ArrowRight: "turn_right",
  ArrowDown: "undo",
};

/** @param {number} thirds  Of the pictures' width. The buttons stay in view with them. */
const room = (thirds) => ({
  maxWidth: Math.min(175, (innerWidth - 80) / 3) * thirds,
  maxHeight: innerHeight * (thirds === 1 ? 0.22 : innerWidth < innerHeight ? 0.26 : 0.42),
  minTile: 2,
});

/** @param {import("./workspace.js").Workspace | any} workspace */
export async function drive(workspace) {
  const { chapter } = workspace;
  const number = workspace.panel.world ?? 0;
  workspace.stop();
  const dialog = openDialog(say("app.drive"), "wide driving");
  const theme = await themeOf(chapter);
  const [now, goal] = ["debug.picture", "app.goal"].map(
    (code) => new WorldView(element("canvas", { role: "img", "aria-label": say(code) }), theme),
  );
  const listing = element("pre", {
    class: "listing",
    tabindex: 0,
    role: "group",
    "aria-label": say("app.program"),
  });
  const words = element("p", { role: "status", class: "halt busy" }, say("app.status_starting"));
  const pad = element("div", { class: "pad" });
  /** @type {string[][]} */
  let presses = [];
  let program = "";
  let turn = Promise.resolve();

  /** @param {string[]} [press] */
  const take = (press) => (turn = turn.then(() => show(press)));

  /** @param {string[]} [press] */
  async function show(press) {
    const tried =
      press?.[0] === "undo" ? presses.slice(0, -1) : press ? [...presses, press] : presses;
    const answer = await python
      .ask("drive", { puzzle: puzzleOf(chapter), number, presses: tried })
      .catch((halt) => ({ refusal: haltText(halt) }));
    const look = answer.refusal ? "bad" : answer.isSolved ? "good" : "";
    Object.assign(words, {
      className: `halt ${look}`,
      textContent: answer.refusal ?? say(answer.isSolved ? "app.driven" : "app.drive_help"),
    });
    if (answer.refusal) return;
    [presses, program] = [tried, answer.program];
    now.draw(answer.world, room(about.goal ? 2 : 3));
    listing.replaceChildren(colored(program));
    listing.scrollTop = listing.scrollHeight;
    if (pad.children.length) return;
    /** @param {string[]} each */
    const key = (each) => {
      const sign = SIGNS[each[0]] && element("b", { "aria-hidden": "true" }, SIGNS[each[0]]);
      return button(
        element("span", {}, sign, say(`app.drive_${each[0]}`, { color: each[1] })),
        () => take(each),
      );
    };
    pad.append(...answer.buttons.map(key), key(["undo"]));
    pad.firstChild.focus();
  }

  const about = chapter.worlds[number];
  const target = about.goal && element("div", {}, element("h3", {}, say("app.goal")), goal.canvas);
  const use = closing(
    say("app.use_linked"),
    () => presses.length && workspace.replace(program),
    "primary",
  );
  dialog.fill(
    [
      element("p", { class: "task" }, pick(chapter.task)),
      element("div", { class: "road" }, now.canvas, target, listing),
      pad,
    ],
    [words, use],
  );
  if (about.goal) goal.draw(about.goal, { goal: about.ghost, ...room(1) });
  dialog.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
    if (!KEYS[event.key]) return;
    event.preventDefault();
    take([KEYS[event.key]]);
  });
  await take();
}
