// @ts-check
// The tiles that a puzzle is drawn with: a standard theme, or its author's own sheet.

import { site } from "./resources.js";
import { blankCanvas, loadTheme } from "./theme.js";

/** @typedef {{bytes: string, colors: string[]}} Sheet */

const themes = new Map();

/** @param {Record<string, any>} puzzle  Has a `theme`, and may have a `sheet`. */
export function themeOf({ theme, sheet }) {
  const key = sheet?.bytes ?? theme;
  if (!themes.has(key)) {
    const standard = site.themes[theme] ?? site.themes.robot;
    const own = sheet ? withOwnSheet(standard, sheet).catch(() => standard) : standard;
    themes.set(key, Promise.resolve(own).then(loadTheme));
  }
  return themes.get(key);
}

/** @param {string} src */
async function picture(src) {
  const image = Object.assign(new Image(), { src });
  await image.decode();
  return image;
}

/**
 * An author's sheet, whose first colour is see-through, over the standard tiles that it lacks.
 * @param {Record<string, any>} standard
 * @param {Sheet} sheet
 */
async function withOwnSheet(standard, { bytes, colors }) {
  const [own, rest] = await Promise.all(
    [`data:image/bmp;base64,${bytes}`, standard.sheet].map(picture),
  );
  const canvas = blankCanvas((rest.width / rest.height) * own.height, own.height);

  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.imageSmoothingEnabled = false;
  pen.drawImage(rest, 0, 0, canvas.width, canvas.height);
  pen.drawImage(own, 0, 0);
  const tiles = pen.getImageData(0, 0, own.width, own.height);
  const clear = Number.parseInt(colors[0].slice(1), 16);
  for (let at = 0, { data } = tiles; at < data.length; at += 4) {
    if (((data[at] << 16) | (data[at + 1] << 8) | data[at + 2]) === clear) data[at + 3] = 0;
  }
  pen.putImageData(tiles, 0, 0);
  const [floor, empty = standard.void, wall = standard.wall] = colors;
  return { ...standard, sheet: canvas.toDataURL(), floor, void: empty, wall };
}
