// The layers of a world's picture, in device pixels.

import { TILE } from "./theme.js";

const INK = "#171b2e";
const GOAL = "#0b7a4b";
const DIFFERENCE = "#e01e37";
const CURSOR = "#1760d6";
// For each direction, the two ends of that side of a square.
const SIDES = [[1, 0, 1, 1], [0, 0, 1, 0], [0, 0, 0, 1], [0, 1, 1, 1]];

export class Painter {
  constructor(context, theme, grid) {
    Object.assign(this, { context, theme, grid, size: grid.size });
  }

  sprite(index, corner) {
    this.context.drawImage(this.theme.sprite(index, this.size), ...this.grid.place(corner));
  }

  floor(paint) {
    const { context, grid, size, theme } = this;
    context.fillStyle = theme.floor;
    context.fillRect(grid.margin, grid.pad, grid.columns * size, grid.rows * size);
    for (const [corner, code] of Object.entries(paint).filter(([, code]) => code)) {
      context.fillStyle = theme.paints[code];
      context.fillRect(...grid.place(corner), size, size);
    }
  }

  /** What no program can change: the tiles, the thin walls and the border. */
  layout({ tiles, walls }) {
    const { context, grid, size } = this;
    const corners = grid.corners();
    for (const corner of corners) {
      const tile = parseInt(tiles[corner], 16);
      if (tile === TILE.FLAG || tile === TILE.SHARK) this.sprite(TILE.OPEN, corner);
      this.sprite(tile, corner);
    }
    Object.assign(context, { strokeStyle: this.theme.void, lineWidth: grid.ratio });
    context.strokeRect(grid.margin, grid.pad, grid.columns * size, grid.rows * size);
    this.thinWalls(walls, corners);
  }

  thinWalls(walls, corners) {
    const { context, grid, size } = this;
    const lineWidth = Math.max(2, Math.round(size / 16) * 2);
    Object.assign(context, { strokeStyle: this.theme.wall, lineWidth, lineCap: "square" });
    context.beginPath();
    for (const corner of corners.filter((at) => walls[at] !== "0")) {
      const [x, y] = grid.place(corner);
      SIDES.forEach(([x1, y1, x2, y2], direction) => {
        if (!((parseInt(walls[corner], 16) >> direction) & 1)) return;
        context.moveTo(x + x1 * size, y + y1 * size);
        context.lineTo(x + x2 * size, y + y2 * size);
      });
    }
    context.stroke();
  }

  labels(color, columnName, rowName) {
    const { context, grid, size } = this;
    const font = `${11 * grid.ratio}px system-ui, sans-serif`;
    Object.assign(context, { fillStyle: color, font, textAlign: "center", textBaseline: "middle" });
    const widest = Math.max(11, 7 * columnName(grid.left + grid.columns - 1).length);
    const every = [1, 2, 5, 10, 20].find((step) => step * size >= (widest + 5) * grid.ratio) ?? 50;
    const below = grid.pad + grid.rows * size + 11 * grid.ratio;
    for (let column = 0; column < grid.columns; column++) {
      const x = grid.left + column;
      if (x % every === 0) context.fillText(columnName(x), grid.margin + (column + 0.5) * size, below);
    }
    for (let row = 0; row < grid.rows; row++) {
      const y = grid.bottom + grid.rows - 1 - row;
      if (rowName(y) % every === 0) context.fillText(rowName(y), grid.margin / 2, grid.pad + (row + 0.5) * size);
    }
  }

  pieces({ trail, beepers, at, direction }, glide) {
    for (const corner of trail) this.sprite(TILE.TRAIL, corner);
    const piles = Object.entries(beepers).filter(([, count]) => count);
    for (const [corner] of piles) this.sprite(TILE.BEEPER, corner);
    if (glide) {
      const [from, to] = [glide.from, at].map((corner) => this.grid.place(corner));
      const place = from.map((start, axis) => Math.round(start + (to[axis] - start) * glide.progress));
      this.context.drawImage(this.theme.sprite(direction, this.size), ...place);
    } else if (at >= 0) this.sprite(direction, at);
  }

  /** Karel hides a single beeper, so that one gets its number too. */
  counts({ beepers, at }) {
    for (const [corner, count] of Object.entries(beepers)) {
      if (count > 1 || (count && Number(corner) === at)) this.badge(corner, count, INK, 1);
    }
  }

  /** The goal as a ghost, with its counts and its paint in the top corners of each square. */
  goal({ at, direction, beepers, paint }) {
    const { context, size } = this;
    context.globalAlpha = 0.4;
    for (const corner of Object.keys(beepers)) this.sprite(TILE.BEEPER, corner);
    if (at >= 0 && direction !== null) this.sprite(direction, at);
    context.globalAlpha = 1;
    for (const [corner, code] of Object.entries(paint)) {
      const [x, y] = this.grid.place(corner);
      const swatch = [x + size * 0.6, y + size * 0.08, size * 0.32, size * 0.32];
      const lineWidth = this.grid.ratio;
      Object.assign(context, { fillStyle: this.theme.paints[code], strokeStyle: INK, lineWidth });
      context.fillRect(...swatch);
      context.strokeRect(...swatch);
    }
    if (at >= 0) this.frame(at, GOAL, [size / 7, size / 9]);
  }

  goalCounts({ beepers }) {
    for (const [corner, count] of Object.entries(beepers)) this.badge(corner, count, GOAL, 0);
  }

  difference(corner) {
    this.frame(corner, DIFFERENCE);
  }

  cursor(corner) {
    this.frame(corner, CURSOR);
  }

  frame(corner, color, dashes = []) {
    const { context, size } = this;
    const [x, y] = this.grid.place(corner);
    const width = Math.max(2, Math.round(size / 14));
    for (const [strokeStyle, lineWidth] of [["#fff", width + 2], [color, width]]) {
      Object.assign(context, { strokeStyle, lineWidth, lineCap: "butt" }).setLineDash(dashes);
      context.strokeRect(x + width / 2, y + width / 2, size - width, size - width);
    }
    context.setLineDash([]);
  }

  /** A number in a square's top left (`end` 0) or bottom right (`end` 1). */
  badge(corner, count, color, end) {
    const { context, size, grid } = this;
    if (size < 12 * grid.ratio) return;
    const height = Math.round(Math.max(size * 0.34, 10 * grid.ratio));
    context.font = `bold ${Math.round(height * 0.85)}px system-ui, sans-serif`;
    const width = Math.min(size, Math.ceil(context.measureText(count).width + height * 0.4));
    const [x, y] = grid.place(corner);
    const [left, top] = [x + end * (size - width), y + end * (size - height)];
    context.fillStyle = color;
    context.fillRect(left, top, width, height);
    Object.assign(context, { fillStyle: "#fff", textAlign: "center", textBaseline: "middle" });
    context.fillText(count, left + width / 2, top + height * 0.55, width);
  }
}
