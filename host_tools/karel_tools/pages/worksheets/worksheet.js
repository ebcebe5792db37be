// Draws a worksheet's worlds, at sizes that fit a sheet of A4 or Letter.

import { pageData } from "../../web/shared/dom.js";
import { loadTheme } from "../../web/shared/theme.js";
import { WorldView } from "../../web/shared/world_view.js";

const LARGE = { maxWidth: 330, maxHeight: 210, minTile: 1, maxTile: 44 };
const SMALL = { maxWidth: 200, maxHeight: 120, minTile: 1, maxTile: 24 };
const { theme: sheet, starts, goal } = pageData();
const theme = await loadTheme(sheet);

for (const canvas of document.querySelectorAll("canvas")) {
  const which = canvas.dataset.world;
  const view = new WorldView(canvas, theme);
  if (which === "goal") view.drawGoal(goal, LARGE);
  else view.draw(starts[which], which === "0" ? LARGE : SMALL);
}
document.body.classList.add("drawn");
