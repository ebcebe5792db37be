// Draws each ended world beside its goal, as it comes into view and before printing.

import { pageData } from "../../web/shared/dom.js";
import { loadTheme } from "../../web/shared/theme.js";
import { WorldView } from "../../web/shared/world_view.js";

const ROOM = { maxHeight: 220, minTile: 2, maxTile: 44 };

export async function drawPictures(page = document, isAtOnce = false) {
  const data = pageData(page);
  const loading = Object.entries(data.themes).map(async ([name, each]) => [name, await loadTheme(each)]);
  const themes = new Map(await Promise.all(loading));
  const undrawn = new Set(page.querySelectorAll(".pictures"));

  function draw(pictures) {
    if (!undrawn.delete(pictures)) return;
    const { marks, ...scene } = JSON.parse(pictures.dataset.scene);
    const [ended, wanted] = pictures.querySelectorAll("canvas");
    const { theme, start, goal } = data.worlds[pictures.dataset.world];
    new WorldView(ended, themes.get(theme)).draw({ ...start, ...scene }, { marks, ...ROOM });
    if (wanted) new WorldView(wanted, themes.get(theme)).drawGoal(goal, ROOM);
    pictures.classList.add("drawn");
  }

  if (isAtOnce) for (const pictures of undrawn) draw(pictures);
  const drawSeen = (sightings) => {
    for (const seen of sightings) if (seen.isIntersecting) draw(seen.target);
  };
  const watcher = new IntersectionObserver(drawSeen, { rootMargin: "1200px" });
  for (const pictures of undrawn) watcher.observe(pictures);
  addEventListener("beforeprint", () => {
    for (const pictures of undrawn) draw(pictures);
  });
}
