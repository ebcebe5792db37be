// Draws the report's worlds as they come into view, and filters its cards.

import { byId, pageData } from "../../web/dom.js";
import { loadTheme } from "../../web/theme.js";
import { WorldView } from "../../web/world_view.js";

const ROOM = { maxHeight: 220, minTile: 2, maxTile: 44 };
const data = pageData();
const theme = await loadTheme(data.theme);
const cards = [...byId("cards").children];
const buttons = [...document.querySelectorAll("[data-filter]")];
const undrawn = new Set(document.querySelectorAll(".pictures"));
let group = "all";

function draw(pictures) {
  if (!undrawn.delete(pictures)) return;
  const { marks, ...scene } = JSON.parse(pictures.dataset.scene);
  const [ended, wanted] = pictures.querySelectorAll("canvas");
  const start = data.starts[pictures.dataset.world];
  new WorldView(ended, theme).draw({ ...start, ...scene }, { marks, ...ROOM });
  if (wanted) new WorldView(wanted, theme).draw(...goalPicture(data.goals[pictures.dataset.world]));
  pictures.classList.add("drawn");
}

// Karel stands in the goal only where it states both the corner and the direction.
function goalPicture({ scene, stated }) {
  if (stated.at >= 0 && stated.direction !== null) return [scene, ROOM];
  return [{ ...scene, at: -1 }, { goal: { ...stated, beepers: {}, paint: {} }, ...ROOM }];
}

const plain = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();

function filter() {
  const wanted = plain(byId("search").value.trim());
  for (const card of cards) {
    const named = plain(card.querySelector("h3").textContent).includes(wanted);
    card.hidden = !named || !card.dataset.groups.split(" ").includes(group);
  }
  for (const button of buttons) button.setAttribute("aria-pressed", button.dataset.filter === group);
  byId("no-match").hidden = cards.some((card) => !card.hidden);
}

for (const button of buttons) {
  button.addEventListener("click", () => {
    group = group === button.dataset.filter ? "all" : button.dataset.filter;
    filter();
    if (button.closest("#causes")) document.querySelector("nav").scrollIntoView();
  });
}
byId("search").addEventListener("input", filter);

const watcher = new IntersectionObserver(
  (sightings) => sightings.forEach((seen) => seen.isIntersecting && draw(seen.target)),
  { rootMargin: "1200px" },
);
undrawn.forEach((pictures) => watcher.observe(pictures));
addEventListener("beforeprint", () => undrawn.forEach(draw));
