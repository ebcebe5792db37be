// What each tool does to the spot under it, and the toolbox that chooses one.

import { byId, element } from "../../web/dom.js";
import { TILE } from "../../web/theme.js";
import {
  addBeepers, erase, hasThinWall, karelAt, placeKarel, setPaint, setThinWall, setTile, tileAt, turnKarel,
} from "./edits.js";
import { drawIcon } from "./icons.js";
import { say, setup, texts } from "./setup.js";
import { store } from "./store.js";
import { currentTheme } from "./themes.js";

const FIRST_TOOL = "beeper";
const FIRST_COLOR = "red";
const chosen = (name) => document.querySelector(`[name=${name}]:checked`).value;
const amount = () => (byId("amount").validity.valid ? byId("amount").valueAsNumber : 1);

const tileTool = (tile) => ({
  sprite: tile,
  draw: ({ world, corner }) => setTile(world, corner, tile),
  remove: ({ world, corner }) => tileAt(world, corner) === tile && setTile(world, corner, TILE.OPEN),
});

// A spot is a `corner` of a `world`'s `part`, its nearest `side`, whether it is `onSide`,
// and whether it is the `first` of its stroke.
export const TOOLS = {
  karel: {
    sprite: 0,
    follows: true,
    draw: ({ world, part, corner, first }) =>
      first && karelAt(world, part) === corner ? turnKarel(world, part) : placeKarel(world, part, corner),
    remove: ({ world, part, first }) => first && turnKarel(world, part),
  },
  beeper: {
    sprite: TILE.BEEPER,
    draw: ({ world, part, corner }) => addBeepers(world, part, corner, amount()),
    remove: ({ world, part, corner }) => addBeepers(world, part, corner, -amount()),
  },
  wall: tileTool(TILE.WALL),
  thin_wall: {
    sidesOnly: true,
    draw: ({ world, corner, side }) => setThinWall(world, corner, side, true),
    remove: ({ world, corner, side }) => setThinWall(world, corner, side, false),
  },
  paint: {
    draw: ({ world, part, corner }) => setPaint(world, part, corner, Number(chosen("color"))),
    remove: ({ world, part, corner }) => setPaint(world, part, corner, 0),
  },
  flag: tileTool(TILE.FLAG),
  shark: tileTool(TILE.SHARK),
  void: tileTool(TILE.VOID),
  eraser: { sidesToo: true, draw: rubOut, remove: rubOut },
};

function rubOut({ world, part, corner, side, onSide, first }) {
  if (onSide && hasThinWall(world, corner, side)) setThinWall(world, corner, side, false);
  else if (first || !onSide) erase(world, part, corner);
}

export const currentTool = () => TOOLS[chosen("tool")];

/** Chooses the tool in that place in the toolbox, counted from 1. */
export function chooseTool(number) {
  byId("tools").querySelectorAll("input")[number - 1]?.click();
}

function toolButton(name, index) {
  const radio = { type: "radio", name: "tool", value: name, checked: name === FIRST_TOOL };
  return element(
    "label",
    { class: "tool" },
    element("canvas", { class: "icon", "data-tool": name, "aria-hidden": "true" }),
    element("span", { "data-text": `editor.tool_${name}` }),
    element("kbd", { "aria-hidden": "true" }, index + 1),
    element("input", { ...radio, "aria-keyshortcuts": index + 1 }),
  );
}

function swatch(name, code) {
  const onclick = () => chooseTool(Object.keys(TOOLS).indexOf("paint") + 1);
  const words = { "data-label": `word.${name}`, "data-title": `word.${name}` };
  const radio = { type: "radio", name: "color", value: code, checked: name === FIRST_COLOR };
  const label = element("label", { class: "swatch" }, element("input", { ...radio, ...words, onclick }));
  label.style.background = currentTheme().paints[code];
  return label;
}

function refresh() {
  const theme = currentTheme();
  byId("tool-help").textContent = say(`help_${chosen("tool")}`);
  for (const canvas of byId("tools").querySelectorAll("canvas")) {
    const { tool } = canvas.dataset;
    drawIcon(canvas, theme, TOOLS[tool].sprite ?? tool, theme.paints[chosen("color")]);
  }
  byId("logo").replaceChildren(theme.sprite(0, 32));
}

export function startToolbox() {
  byId("tools").append(...Object.keys(TOOLS).map(toolButton));
  byId("swatches").append(...currentTheme().paintNames.map(swatch).slice(1));
  byId("amount").max = setup.maxCount;
  byId("amount").addEventListener("input", () => chooseTool(Object.keys(TOOLS).indexOf("beeper") + 1));
  byId("toolbox").addEventListener("change", () => store.notify());
  texts.translate(byId("toolbox"));
  store.listen(refresh);
}
