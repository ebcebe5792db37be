// Drawing on a pane with a mouse, a pen or a finger.

import { store } from "./store.js";
import { currentTool } from "./tools.js";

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
    const action = event.button === RIGHT_BUTTON || event.altKey ? tool.remove : tool.draw;
    Object.assign(this, { pane, tool, action, last: event, pointerId: event.pointerId });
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
    if (fresh.length) store.change(() => fresh.forEach((spot) => this.action({ ...spot, world: store.world })), this);
  }
}

export function followPointer(pane) {
  const { canvas } = pane;
  let stroke = null;
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("pointerdown", (event) => {
    // Focus first: a size that was still being typed takes effect before the stroke.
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
