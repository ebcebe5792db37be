// One of the two grids, the start or the goal: its picture and its cursor.

import { byId } from "../../web/dom.js";
import { TILE } from "../../web/theme.js";
import { WorldView } from "../../web/world_view.js";
import { hasThinWall, karelAt, tileAt, xyOf } from "./edits.js";
import { say, setup, texts } from "./setup.js";
import { store } from "./store.js";
import { currentTheme } from "./themes.js";
import { TOOLS, currentTool } from "./tools.js";

const SMALLEST_TILE = 14;

export class Pane {
  cursor = { corner: 0, side: 0 };
  cursorShown = false;
  /** The corners that problems speak of. */
  marks = [];

  /** `part` is "start" or "goal". */
  constructor(part) {
    const find = (selector) => byId(part).querySelector(selector);
    Object.assign(this, { part, canvas: find("canvas"), scroller: find(".scroller") });
    Object.assign(this, { frame: find(".cursor"), caption: find(".corner") });
    this.view = new WorldView(this.canvas, currentTheme());
    store.listen(() => this.draw());
    addEventListener("resize", () => this.draw());
  }

  get tileSize() {
    return this.view.grid.size / this.view.grid.ratio;
  }

  draw() {
    const { world } = store;
    const { beepers, paint, direction, everyCorner } = world[this.part];
    const at = karelAt(world, this.part);
    // What a goal states only in part is a ghost: a corner with no direction, or listed counts.
    const listed = everyCorner === false && beepers;
    const ghost = { at: direction === null ? at : -1, direction, beepers: listed || {}, paint: {} };
    const pieces = { at: direction === null ? -1 : at, direction, beepers: (!listed && beepers) || {} };
    const room = { maxWidth: this.scroller.offsetWidth, maxHeight: innerHeight * 0.6, minTile: SMALLEST_TILE };
    const marks = this.marks.filter((corner) => corner < world.tiles.length);
    this.view.theme = currentTheme();
    this.view.draw({ ...world, ...pieces, paint: paint ?? {}, trail: [] }, { goal: ghost, marks, crop: false, ...room });
    if (this.cursor.corner >= world.tiles.length) this.cursor.corner = 0;
    this.showCursor(this.cursorShown);
  }

  moveCursor({ corner, side }) {
    this.cursor = { corner, side };
    this.showCursor(true);
  }

  showCursor(shown) {
    const { frame, caption, cursor, tileSize } = this;
    this.cursorShown = shown;
    frame.hidden = !shown;
    const words = shown ? this.describe(cursor.corner) : "";
    if (caption.textContent !== words) caption.textContent = words;
    if (!shown) return;
    const [left, top] = this.view.centerOf(cursor.corner).map((middle) => `${middle - tileSize / 2}px`);
    Object.assign(frame.style, { left, top, width: `${tileSize}px`, height: `${tileSize}px` });
    if (currentTool().sidesOnly) frame.dataset.side = cursor.side;
    else delete frame.dataset.side;
  }

  /** A corner in words, for those who cannot see the picture too. */
  describe(corner) {
    const { world } = store;
    const { beepers, paint, direction } = world[this.part];
    const tile = tileAt(world, corner);
    const way = (side) => texts.say(`word.${setup.directions[side]}`);
    const karel = direction === null ? say("tool_karel") : say("karel_facing", { direction: way(direction) });
    const walls = [0, 1, 2, 3].filter((side) => hasThinWall(world, corner, side));
    return [
      `(${xyOf(world, corner).join(", ")})`,
      tile !== TILE.OPEN && say(`tool_${Object.keys(TOOLS).find((name) => TOOLS[name].sprite === tile)}`),
      karelAt(world, this.part) === corner && karel,
      beepers?.[corner] !== undefined && texts.say("word.beepers", { count: beepers[corner] }),
      paint?.[corner] && texts.say(`word.${currentTheme().paintNames[paint[corner]]}`),
      walls.length > 0 && `${say("tool_thin_wall")}: ${walls.map(way).join(", ")}`,
    ].filter(Boolean).join(" · ");
  }
}
