// Draws worksheets' worlds, at sizes that fit a sheet of A4 or Letter.

import { pageData } from "../web/shared/dom.js";
import { loadTheme } from "../web/shared/theme.js";
import { WorldView } from "../web/shared/world_view.js";

const LARGE = { maxWidth: 330, maxHeight: 210, minTile: 1, maxTile: 44 };
const SMALL = { maxWidth: 200, maxHeight: 120, minTile: 1, maxTile: 24 };
const WHOLE_WIDTH = 660;
const LABELS = 28;
// The least on which a pile's count can be read, and on which a corner can be made out.
const [COUNTED_TILE, PLAIN_TILE] = [22, 12];

// A world takes more than its share of the sheet, rather than be too small to read.
function roomFor(world, room) {
  const hasCounts = Object.values(world.beepers).some((count) => count > 1);
  const [, , columns, rows] = world.bounds;
  const largest = (WHOLE_WIDTH - LABELS) / Math.max(columns, rows);
  // Paper has several dots to each of a screen's pixels.
  return { ...room, dots: 2, minTile: Math.min(largest, hasCounts ? COUNTED_TILE : PLAIN_TILE) };
}

export async function drawWorksheets(page) {
  const sheets = pageData(page);
  const themes = await Promise.all(sheets.map(({ theme }) => loadTheme(theme)));
  for (const canvas of page.querySelectorAll("canvas")) {
    const { sheet, world } = canvas.dataset;
    const { starts, goal } = sheets[sheet];
    const view = new WorldView(canvas, themes[sheet]);
    if (world === "goal") view.drawGoal(goal, roomFor(goal.scene, LARGE));
    else view.draw(starts[world], roomFor(starts[world], world === "0" ? LARGE : SMALL));
  }
  page.body.classList.add("drawn");
}
