// The puzzles on the map: the site's own, then those opened from a file. See chapter_json().

import { blankCanvas, loadTheme } from "../shared/theme.js";
import { python } from "./python.js";
import { work } from "./saved_work.js";
import { pick, site } from "./site.js";

const themes = new Map();
const opened = new Map();

// Of a chapter that another build stored, only puzzleOf(), `number` and `fileName` can be relied on.
function openedChapter(stem) {
  const record = work.read("puzzle", stem);
  if (record?.runtime === site.runtime && opened.get(stem)?.time !== record.time) opened.set(stem, { ...record.chapter, time: record.time, isOpened: true });
  return record && opened.get(stem);
}

/** Opened by another build. They are off the map until renewOpened() has read them again. */
export const staleChapters = () => work.names("puzzle").filter((stem) => !openedChapter(stem)).map((stem) => work.read("puzzle", stem)?.chapter).filter(Boolean);

/** An opened puzzle stands in for the site's own of that name. */
export function chapters() {
  const byName = new Intl.Collator("en", { numeric: true }).compare;
  const added = work.names("puzzle").sort(byName).map(openedChapter).filter(Boolean);
  return [...added, ...site.chapters.filter(({ stem }) => !added.some((each) => each.stem === stem))];
}

export const chapterNamed = (stem) => chapters().find((chapter) => chapter.stem === stem);
export const staleChapterNamed = (stem) => staleChapters().find((chapter) => chapter.stem === stem);
export const titleOf = (chapter) => pick(chapter.title) || chapter.stem;

export function neighbour(chapter, step) {
  const all = chapters();
  return all[all.findIndex(({ stem }) => stem === chapter.stem) + step];
}

/** What bridge.py needs to have the puzzle. */
export const puzzleOf = ({ stem, data, sheet }) => ({ stem, data, sheet });

export function addChapter(chapter) {
  work.write("puzzle", chapter.stem, { chapter, runtime: site.runtime });
}

/** Gives a sentence for each that this build cannot read. Its record stays. */
export async function renewOpened() {
  const refusals = [];
  for (const chapter of staleChapters()) {
    const renewed = await python.ask("chapter", { puzzle: puzzleOf(chapter) }, ["opening"]);
    if (renewed.refusal) refusals.push(renewed.refusal);
    else addChapter({ ...renewed, number: chapter.number, fileName: chapter.fileName });
  }
  return refusals;
}

export function themeOf({ theme, sheet }) {
  const key = sheet?.bytes ?? theme;
  if (!themes.has(key)) {
    const standard = site.themes[theme] ?? site.themes.robot;
    themes.set(key, (sheet ? withOwnSheet(standard, sheet).catch(() => standard) : Promise.resolve(standard)).then(loadTheme));
  }
  return themes.get(key);
}

async function picture(src) {
  const image = Object.assign(new Image(), { src });
  await image.decode();
  return image;
}

// An author's sheet, whose first colour is see-through, over the standard tiles that it lacks.
async function withOwnSheet(standard, { bytes, colors }) {
  const [own, rest] = await Promise.all([picture(`data:image/bmp;base64,${bytes}`), picture(standard.sheet)]);
  const canvas = blankCanvas((rest.width / rest.height) * own.height, own.height);
  const context = Object.assign(canvas.getContext("2d"), { imageSmoothingEnabled: false });
  context.drawImage(rest, 0, 0, canvas.width, canvas.height);
  context.drawImage(own, 0, 0);
  const tiles = context.getImageData(0, 0, own.width, own.height);
  const clear = Number.parseInt(colors[0].slice(1), 16);
  for (let at = 0, { data } = tiles; at < data.length; at += 4) {
    if (((data[at] << 16) | (data[at + 1] << 8) | data[at + 2]) === clear) data[at + 3] = 0;
  }
  context.putImageData(tiles, 0, 0);
  const [floor, empty = standard.void, wall = standard.wall] = colors;
  return { ...standard, sheet: canvas.toDataURL(), floor, void: empty, wall };
}
