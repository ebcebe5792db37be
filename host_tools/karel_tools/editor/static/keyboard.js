// Drawing on a pane with keys, and the page's shortcuts.

import { byId } from "../../web/dom.js";
import { addBeepers, erase, hasThinWall, neighbor, setThinWall, turnKarel } from "./edits.js";
import { store } from "./store.js";
import { chooseTool, currentTool } from "./tools.js";

// Each in the order of the directions. W, A, S and D go by their place on the keyboard.
const ARROWS = ["ArrowRight", "ArrowUp", "ArrowLeft", "ArrowDown"];
const SIDE_KEYS = ["KeyD", "KeyW", "KeyA", "KeyS"];

const useTool = (spot) => currentTool().draw(spot);
const rubOut = ({ world, part, corner }) => erase(world, part, corner);
const pile = (amount) => ({ world, part, corner }) => addBeepers(world, part, corner, amount);
const ACTIONS = {
  enter: useTool,
  " ": useTool,
  delete: rubOut,
  backspace: rubOut,
  "+": pile(1),
  "=": pile(1),
  "-": pile(-1),
  r: ({ world, part }) => turnKarel(world, part),
};

export function followKeys(pane) {
  // While Shift is held, the arrows make one stroke.
  let stroke = null;
  const act = (action) =>
    store.change(() => action({ ...pane.cursor, world: store.world, part: pane.part, first: !stroke }), stroke);

  function step(direction, draws) {
    const { corner, side } = pane.cursor;
    const next = neighbor(store.world, corner, direction);
    if (draws && !stroke) {
      stroke = {};
      act(useTool);
    }
    if (next < 0) return;
    pane.moveCursor({ corner: next, side });
    if (draws) act(useTool);
  }

  function toggleThinWall(side) {
    pane.cursor.side = side;
    act(({ world, corner }) => setThinWall(world, corner, side, !hasThinWall(world, corner, side)));
  }

  pane.canvas.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const action = ACTIONS[event.key.toLowerCase()];
    const isArrow = ARROWS.includes(event.key);
    if (!isArrow || !event.shiftKey) stroke = null;
    if (isArrow) step(ARROWS.indexOf(event.key), event.shiftKey);
    else if (action) act(action);
    else if (SIDE_KEYS.includes(event.code)) toggleThinWall(SIDE_KEYS.indexOf(event.code));
    else return;
    event.preventDefault();
    pane.showCursor(true);
    pane.frame.scrollIntoView({ block: "nearest", inline: "nearest" });
  });
  pane.canvas.addEventListener("focus", () => pane.showCursor(true));
  pane.canvas.addEventListener("blur", () => pane.showCursor(false));
}

export function followShortcuts() {
  addEventListener("keydown", (event) => {
    if (event.altKey || event.isComposing || !event.key) return;
    if (event.ctrlKey || event.metaKey) {
      const button = { s: "save", y: "redo", z: event.shiftKey ? "redo" : "undo" }[event.key.toLowerCase()];
      if (!button) return;
      event.preventDefault();
      commitTyping();
      byId(button).click();
    } else if (!event.target.matches("textarea, select, [type=text], [type=number]")) {
      chooseTool(Number(event.key));
    }
  });
}

// A size takes effect when its field is left.
function commitTyping() {
  const field = document.activeElement;
  field.blur();
  field.focus({ preventScroll: true });
}
