// One of the two grids, the start or the goal: its picture, and drawing on it by pointer and by key.

import { TILE } from "../shared/theme.js";
import { WorldView, cornerName } from "../shared/world_view.js";
import { byId, say, setup, texts } from "./context.js";
import { addBeepers, hasThinWall, karelAt, neighbor, setThinWall, tileAt, turnKarel } from "./edits.js";
import { changeWorld } from "./feedback.js";
import { currentTheme, store } from "./store.js";
import { TOOLS, currentTool } from "./tools.js";

const SMALLEST_TILE = 14;

export class Pane {
  cursor = { corner: 0, side: 0 };
  cursorShown = false;
  /** The corners that problems speak of. */
  marks = [];

  /** `part` is "start" or "goal". */
  constructor(part) {
    this.part = part;
    const find = (selector) => byId(part).querySelector(selector);
    Object.assign(this, { canvas: find("canvas"), scroller: find(".scroller") });
    Object.assign(this, { frame: find(".cursor"), caption: find(".corner") });
    this.view = new WorldView(this.canvas, currentTheme());
    followPointer(this);
    followKeys(this);
    store.listen(() => this.draw());
    addEventListener("resize", () => this.canvas.offsetParent && this.draw());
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
    this.view.draw({ ...world, lettered: store.draft.labels, ...pieces, paint: paint ?? {}, trail: [] }, { goal: ghost, marks, crop: false, ...room });
    if (this.cursor.corner >= world.tiles.length) this.cursor.corner = 0;
    const scene = [store.number, world.width, world.height].join();
    if (scene !== this.scene) this.bringIntoView(at >= 0 ? at : karelAt(world, "start"));
    this.scene = scene;
    this.showCursor(this.cursorShown);
  }

  /** In a world larger than its frame, the view and the cursor begin at this corner. */
  bringIntoView(corner) {
    const { scroller } = this;
    const isWhole = scroller.scrollWidth <= scroller.clientWidth && scroller.scrollHeight <= scroller.clientHeight;
    if (isWhole || corner < 0) return;
    const [x, y] = this.view.centerOf(corner);
    scroller.scrollTo(x - scroller.clientWidth / 2, y - scroller.clientHeight / 2);
    this.cursor.corner = corner;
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
      cornerName({ ...world, lettered: store.draft.labels }, corner),
      tile !== TILE.OPEN && say(`tool_${Object.keys(TOOLS).find((name) => TOOLS[name].sprite === tile)}`),
      karelAt(world, this.part) === corner && karel,
      beepers?.[corner] !== undefined && texts.say("word.beepers", { count: beepers[corner] }),
      paint?.[corner] && texts.say(`word.${currentTheme().paintNames[paint[corner]]}`),
      walls.length > 0 && `${say("tool_thin_wall")}: ${walls.map(way).join(", ")}`,
    ].filter(Boolean).join(" · ");
  }
}

const SAMPLES_PER_TILE = 8;
const RIGHT_BUTTON = 2;
// In tiles. A drag along a line must not catch the sides that cross it.
const NEAR_SIDE = 0.25;
const MIDDLE_OF_SIDE = 0.22;

function spotAt(pane, point) {
  const found = pane.view.cornerAt(point);
  if (!found) return null;
  const box = pane.canvas.getBoundingClientRect();
  const [x, y] = pane.view.centerOf(found.corner);
  const along = Math.min(Math.abs(point.clientX - box.left - x), Math.abs(point.clientY - box.top - y));
  const onSide = found.distance < NEAR_SIDE && along / pane.tileSize < MIDDLE_OF_SIDE;
  return { part: pane.part, corner: found.corner, side: found.side, onSide };
}

/** One press, drag and release. It touches each spot once, and undoes as one step. */
class Stroke {
  touched = new Set();

  constructor(pane, event) {
    const tool = currentTool();
    const removing = event.button === RIGHT_BUTTON || event.altKey;
    const [action, takes] = [removing ? tool.remove : tool.draw, tool.takes(pane.part, removing)];
    Object.assign(this, { pane, tool, action, takes, last: event, pointerId: event.pointerId });
    this.reach(event);
  }

  // A quick drag reports few points, so the line between them is filled in.
  reach(point) {
    const { last, pane } = this;
    const [across, down] = [point.clientX - last.clientX, point.clientY - last.clientY];
    const count = Math.ceil((Math.hypot(across, down) / pane.tileSize) * SAMPLES_PER_TILE) || 1;
    const spots = Array.from({ length: count }, (_, index) => {
      const share = (index + 1) / count;
      return spotAt(pane, { clientX: last.clientX + across * share, clientY: last.clientY + down * share });
    });
    this.last = point;
    this.touch(spots.filter((spot) => spot && (spot.onSide || !this.tool.sidesOnly)));
  }

  /** A click that was near no side's middle still means the nearest side. */
  finish() {
    const spot = spotAt(this.pane, this.last);
    if (spot && !this.touched.size) this.touch([spot]);
  }

  touch(spots) {
    const { tool, touched } = this;
    const fresh = [];
    for (const spot of spots) {
      const bySide = tool.sidesOnly || (tool.sidesToo && spot.onSide);
      const name = bySide ? `${spot.corner} ${spot.side}` : spot.corner;
      if (!touched.has(name) || (tool.follows && name !== this.latest)) fresh.push({ ...spot, first: !touched.size });
      touched.add(name);
      this.latest = name;
    }
    const edit = () => {
      for (const spot of fresh) this.action({ ...spot, world: store.world });
    };
    if (fresh.length) changeWorld(edit, this, this.takes);
  }
}

function followPointer(pane) {
  const { canvas } = pane;
  let stroke = null;
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("pointerdown", (event) => {
    canvas.focus({ preventScroll: true, focusVisible: false });
    canvas.setPointerCapture(event.pointerId);
    stroke = new Stroke(pane, event);
  });
  canvas.addEventListener("pointermove", (event) => {
    if (stroke?.pointerId === event.pointerId) stroke.reach(event);
    const spot = spotAt(pane, event);
    if (spot) pane.moveCursor(spot);
    else pane.showCursor(false);
  });
  canvas.addEventListener("pointerup", () => stroke?.finish());
  canvas.addEventListener("lostpointercapture", () => (stroke = null));
  canvas.addEventListener("pointerleave", () => pane.showCursor(false));
}

// Each in the order of the directions. W, A, S and D go by their place on the keyboard.
const ARROWS = ["ArrowRight", "ArrowUp", "ArrowLeft", "ArrowDown"];
const SIDE_KEYS = ["KeyD", "KeyW", "KeyA", "KeyS"];

const pile = (amount) => ({
  takes: TOOLS.beeper.takes,
  draw: ({ world, part, corner }) => addBeepers(world, part, corner, amount),
});
const KEY_TOOLS = {
  delete: TOOLS.eraser,
  backspace: TOOLS.eraser,
  "+": pile(1),
  "=": pile(1),
  "-": pile(-1),
  r: { takes: TOOLS.karel.takes, draw: ({ world, part }) => turnKarel(world, part) },
};

function followKeys(pane) {
  // While Shift is held, the arrows make one stroke.
  let stroke = null;
  function act({ draw, takes }) {
    const spot = { ...pane.cursor, part: pane.part, first: !stroke };
    changeWorld(() => draw({ ...spot, world: store.world }), stroke, takes(pane.part, false));
  }

  function step(direction, draws) {
    const { corner, side } = pane.cursor;
    const next = neighbor(store.world, corner, direction);
    if (draws && !stroke) {
      stroke = {};
      act(currentTool());
    }
    if (next < 0) return;
    pane.moveCursor({ corner: next, side });
    if (draws) act(currentTool());
  }

  function toggleThinWall(side) {
    pane.cursor.side = side;
    const draw = ({ world, corner }) => setThinWall(world, corner, side, !hasThinWall(world, corner, side));
    act({ ...TOOLS.thin_wall, draw });
  }

  pane.canvas.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const tool = ["Enter", " "].includes(event.key) ? currentTool() : KEY_TOOLS[event.key.toLowerCase()];
    const isArrow = ARROWS.includes(event.key);
    if (!isArrow || !event.shiftKey) stroke = null;
    if (isArrow) step(ARROWS.indexOf(event.key), event.shiftKey);
    else if (tool) act(tool);
    else if (SIDE_KEYS.includes(event.code)) toggleThinWall(SIDE_KEYS.indexOf(event.code));
    else return;
    event.preventDefault();
    pane.showCursor(true);
    pane.frame.scrollIntoView({ block: "nearest", inline: "nearest" });
  });
  pane.canvas.addEventListener("focus", () => pane.showCursor(true));
  pane.canvas.addEventListener("blur", () => pane.showCursor(false));
}
