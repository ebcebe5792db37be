// The first screen: every chapter as a stop on a path, with its tick and its star.

import { byId, element } from "../shared/dom.js";
import { themeOf } from "../shared/puzzle_theme.js";
import { blankCanvas, TILE } from "../shared/theme.js";
import { WorldView } from "../shared/world_view.js";
import { addressOf, rows, titleOf } from "./chapters.js";
import { nameOf } from "./saving/portfolio.js";
import { work } from "./work.js";
import { say } from "../shared/site.js";
import { icon } from "../shared/widgets.js";

const THUMBNAIL = { width: 150, height: 92 };
const thumbnails = new Map();

const isToSolve = ({ isFree }) => !isFree;

export async function drawLogo() {
  const sprite = (await themeOf({ theme: "robot" })).sprite(0, 96);
  Object.assign(byId("logo"), { width: 96, height: 96 }).getContext("2d").drawImage(sprite, 0, 0);
}

/** The first world, or its goal where that has more to see, without the numbers along its edges. */
function thumbnail(chapter) {
  const key = `${addressOf(chapter)} ${chapter.data}`;
  if (thumbnails.has(key)) return thumbnails.get(key);
  const canvas = element("canvas", { width: 1, height: 1, "aria-hidden": "true" });
  thumbnails.set(key, canvas);
  themeOf(chapter).then((theme) => {
    const pieces = (world) => (world ? Object.keys({ ...world.paint, ...world.beepers }).length : 0);
    const [{ start: first }, { goal }] = [chapter.preview.worlds[0].scene, chapter.worlds[0]];
    const start = pieces(goal) > pieces(first) ? { ...goal, at: first.at, direction: first.direction } : first;
    const [, , columns, rows] = start.bounds;
    const tile = Math.max(1, Math.min(30, Math.floor(THUMBNAIL.width / columns), Math.floor(THUMBNAIL.height / rows)));
    const view = new WorldView(blankCanvas(1, 1), theme);
    view.draw(start, { maxWidth: Infinity, minTile: tile, maxTile: tile });
    const { margin, pad, size, ratio } = view.grid;
    Object.assign(canvas, { width: columns * size, height: rows * size }).getContext("2d").drawImage(view.canvas, -margin, -pad);
    canvas.style.width = `${canvas.width / ratio}px`;
  });
  return canvas;
}

function stop(chapter, isNext) {
  const solved = work.solved(chapter);
  const state = solved ? "solved" : work.program(chapter) === null ? "new" : "begun";
  const spoken = [state !== "new" && say(`app.state_${state}`), solved?.star && say("app.state_star")].filter(Boolean).join(" ");
  const marks = element("span", { class: "marks" }, solved && element("span", { class: "done" }, icon("tick")));
  if (chapter.challenge) marks.append(element("span", { class: solved?.star ? "prize won" : "prize" }, icon("star")));
  const name = element("span", { class: "name" }, chapter.number && element("b", { class: "badge" }, chapter.number), " ", element("span", {}, titleOf(chapter)));
  const parts = [element("span", { class: "picture" }, thumbnail(chapter)), name, marks, element("span", { class: "screen-reader-only" }, spoken)];
  return element("li", {}, element("a", { href: addressOf(chapter), class: `stop ${state}`, "aria-current": isNext && "step" }, ...parts));
}

/** The one last worked on, unless it is solved. Then the first unsolved one after it. */
function nextChapter(all) {
  const time = (chapter) => Math.max(work.draft(chapter)?.time ?? 0, chapter.opened ?? 0);
  const at = all.indexOf(all.reduce((latest, chapter) => (time(chapter) > time(latest) ? chapter : latest)));
  return [...all.slice(at), ...all.slice(0, at)].find((chapter) => !work.solved(chapter));
}

async function drawParade() {
  const box = byId("parade");
  if (box.children.length) return;
  const tiles = [["robot", 0], ["robot", TILE.BEEPER], ["turtle", 0], ["turtle", TILE.BEEPER], ["fish", 0], ["fish", TILE.FLAG]];
  const canvases = tiles.map(() => blankCanvas(144, 144));
  box.append(...canvases);
  for (const [at, [theme, tile]] of tiles.entries()) canvases[at].getContext("2d").drawImage((await themeOf({ theme })).sprite(tile, 144), 0, 0);
}

export function drawMap() {
  const shown = rows();
  const listed = shown.flatMap((row) => row.chapters).filter(isToSolve);
  const all = [...new Map(listed.map((chapter) => [nameOf(chapter), chapter])).values()];
  const next = listed.length > 0 && nextChapter(listed);
  const solved = all.map((chapter) => work.solved(chapter)).filter(Boolean);
  const hasBegun = all.some((chapter) => work.program(chapter) !== null);
  byId("greeting").textContent = say(hasBegun ? "app.greeting_again" : "app.greeting");
  const label = next ? say(hasBegun ? "app.continue" : "app.begin", { title: titleOf(next) }) : "";
  Object.assign(byId("continue"), { hidden: !next, href: next ? addressOf(next) : "#/" }).replaceChildren(icon("run"), label);

  const challenges = all.filter(({ challenge }) => challenge).length;
  const count = (drawing, code, count, total) => total > 0 && element("span", {}, icon(drawing), say(code, { count, total }));
  const stars = solved.filter(({ star }) => star).length;
  byId("tally").replaceChildren(...[count("tick", "app.tally", solved.length, all.length), count("star", "app.tally_stars", stars, challenges)].filter(Boolean));

  const section = ({ title: heading, chapters: members }, index) => {
    const tasks = members.filter(isToSolve);
    const [done, total] = [tasks.filter((chapter) => work.solved(chapter)).length, tasks.length];
    const bar = total > 0 && element("progress", { value: done, max: total, "aria-label": say("app.tally", { count: done, total }) });
    const stops = members.map((chapter) => stop(chapter, chapter === next));
    return element("section", { class: `unit hue-${index % 6}` }, element("div", { class: "row" }, element("h2", {}, heading), bar), element("ol", {}, ...stops));
  };
  byId("units").replaceChildren(...shown.map(section));
  drawParade();
}
