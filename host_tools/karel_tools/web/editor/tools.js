// What each tool does to the spot under it, and the toolbox that chooses one.

import { element } from "../shared/dom.js";
import { TILE } from "../shared/theme.js";
import { byId, root, say, setup, texts } from "./context.js";
import {
  addBeepers, erase, hasThinWall, karelAt, placeKarel, setPaint, setThinWall, setTile, tileAt, turnKarel,
} from "./edits.js";
import { currentTheme, store } from "./store.js";

const FIRST_TOOL = "beeper";
const FIRST_COLOR = "red";
const chosen = (name) => root.querySelector(`[name=${name}]:checked`).value;
const amount = () => (byId("amount").validity.valid ? byId("amount").valueAsNumber : 1);

const only = (layer) => (part) => [`${part}_${layer}`];
// Both grids show the one set of walls, so taking them off the goal alone cannot be done.
const onStart = (...kinds) => (part) => (part === "start" ? kinds : []);

const tileTool = (tile, name) => ({
  sprite: tile,
  takes: (part, removing) => (removing ? onStart(name)(part) : []),
  draw: ({ world, corner }) => setTile(world, corner, tile),
  remove: ({ world, corner }) => tileAt(world, corner) === tile && setTile(world, corner, TILE.OPEN),
});

// A spot is a `corner` of a `world`'s `part`, its nearest `side`, whether it is `onSide`,
// and whether it is the `first` of its stroke. `takes` gives the kinds of thing that a tool is meant
// to take away: the loss of any other is named.
export const TOOLS = {
  karel: {
    sprite: 0,
    follows: true,
    takes: only("karel"),
    draw: ({ world, part, corner, first }) =>
      first && karelAt(world, part) === corner ? turnKarel(world, part) : placeKarel(world, part, corner),
    remove: ({ world, part, first }) => first && turnKarel(world, part),
  },
  beeper: {
    sprite: TILE.BEEPER,
    takes: only("beepers"),
    draw: ({ world, part, corner }) => addBeepers(world, part, corner, amount()),
    remove: ({ world, part, corner }) => addBeepers(world, part, corner, -amount()),
  },
  wall: tileTool(TILE.WALL, "wall"),
  thin_wall: {
    sidesOnly: true,
    takes: onStart("thin_wall"),
    draw: ({ world, corner, side }) => setThinWall(world, corner, side, true),
    remove: ({ world, corner, side }) => setThinWall(world, corner, side, false),
  },
  paint: {
    takes: only("paint"),
    draw: ({ world, part, corner }) => setPaint(world, part, corner, Number(chosen("color"))),
    remove: ({ world, part, corner }) => setPaint(world, part, corner, 0),
  },
  flag: tileTool(TILE.FLAG, "flag"),
  shark: tileTool(TILE.SHARK, "shark"),
  void: tileTool(TILE.VOID, "void"),
  eraser: {
    sidesToo: true,
    takes: (part) => ["wall", "flag", "shark", "thin_wall", `${part}_beepers`, `${part}_paint`, "goal_karel"],
    draw: rubOut,
    remove: rubOut,
  },
};

function rubOut({ world, part, corner, side, onSide, first }) {
  if (part === "start" && onSide && hasThinWall(world, corner, side)) setThinWall(world, corner, side, false);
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

// The pictures of the tools that have no sprite.
const ICON = 96;
const DRAWINGS = {
  thin_wall(context, theme) {
    context.fillStyle = theme.wall;
    context.fillRect(20, 22, 10, 56);
    context.fillRect(20, 22, 58, 10);
  },
  paint(context, _theme, color) {
    Object.assign(context, { fillStyle: color, strokeStyle: "#171b2e", lineWidth: 4 });
    const drop = new Path2D("M48 12C60 32 73 44 73 59a25 25 0 0 1-50 0C23 44 36 32 48 12Z");
    context.fill(drop);
    context.stroke(drop);
  },
  eraser(context) {
    context.translate(ICON / 2, ICON / 2);
    context.rotate(-Math.PI / 4);
    Object.assign(context, { fillStyle: "#ff94c4", strokeStyle: "#171b2e", lineWidth: 4 });
    context.fillRect(-34, -16, 68, 32);
    context.fillStyle = "#ffffff";
    context.fillRect(-34, -16, 24, 32);
    context.strokeRect(-34, -16, 68, 32);
  },
};

/** `picture` is a sprite's index, or the name of a drawing. */
function drawIcon(canvas, theme, picture, color) {
  const context = Object.assign(canvas, { width: ICON, height: ICON }).getContext("2d");
  context.fillStyle = theme.floor;
  context.fillRect(0, 0, ICON, ICON);
  if (picture in DRAWINGS) DRAWINGS[picture](context, theme, color);
  else context.drawImage(theme.sprite(picture, ICON), 0, 0);
}
