// Draws a world from world_json() on a canvas, and finds the corner under a pointer.

import { blankCanvas } from "./theme.js";
import { Painter } from "./world_painter.js";

// In CSS pixels: the room for the labels at the left and below, and the gap on the other sides.
const MARGIN = 24;
const PAD = 4;
const LARGEST_CANVAS = 4096;

/** @type {Record<string, [number, number]>} By key, a step across and up, for beside(). */
export const ARROWS = { ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowLeft: [-1, 0], ArrowDown: [0, -1] };

/** In CSS pixels. A large screen may be a projector's, seen from the back row. */
export const largestTile = () => Math.max(96, innerHeight / 6.5);

// The same names as Layout gives in the engine.
export function columnName({ lettered }, x) {
  const letter = (index) => String.fromCharCode(65 + index);
  return lettered ? (x >= 26 ? letter(Math.floor(x / 26) - 1) : "") + letter(x % 26) : `${x}`;
}

export function rowName({ lettered, height }, y) {
  return `${lettered ? height - y : y}`;
}

/** "(4, 0)", or "E10" in a world with letters. */
export function cornerName(world, corner) {
  const [column, row] = [columnName(world, corner % world.width), rowName(world, Math.floor(corner / world.width))];
  return world.lettered ? column + row : `(${column}, ${row})`;
}

/** Where each corner lies on the canvas, in device pixels. */
class Grid {
  constructor(world, { crop = true, maxWidth, maxHeight = Infinity, minTile = 8, maxTile = 72, dots = 1 }) {
    this.worldWidth = world.width;
    const bounds = crop ? world.bounds : [0, 0, world.width, world.height];
    [this.left, this.bottom, this.columns, this.rows] = bounds;
    const spare = MARGIN + PAD;
    const fit = Math.min((maxWidth - spare) / this.columns, (maxHeight - spare) / this.rows);
    const tile = Math.max(minTile, Math.min(maxTile, fit));
    const longest = Math.max(this.columns, this.rows) * tile + spare;
    this.ratio = Math.min(Math.max(dots, window.devicePixelRatio), Math.max(1, LARGEST_CANVAS / longest));
    [this.size, this.margin, this.pad] = [tile, MARGIN, PAD].map((n) => Math.floor(n * this.ratio));
    this.width = this.margin + this.columns * this.size + this.pad;
    this.height = this.pad + this.rows * this.size + this.margin;
  }

  corners() {
    const cornerOf = (_, index) => this.corner(index % this.columns, Math.floor(index / this.columns));
    return Array.from({ length: this.columns * this.rows }, cornerOf);
  }

  corner(column, rowFromTop) {
    return (this.bottom + this.rows - 1 - rowFromTop) * this.worldWidth + this.left + column;
  }

  place(corner) {
    const column = (corner % this.worldWidth) - this.left;
    const row = this.bottom + this.rows - 1 - Math.floor(corner / this.worldWidth);
    return [this.margin + column * this.size, this.pad + row * this.size];
  }
}

export class WorldView {
  /** `theme` is from loadTheme(), and may be replaced later. */
  constructor(canvas, theme) {
    this.canvas = canvas;
    this.theme = theme;
  }

  /**
   * Options: `goal` (from goal_json), `marks` (corners that differ), `cursor` (one corner),
   * `glide` (`{from, progress}`: Karel is that far, 0 to 1, on the way from another corner),
   * `crop` (false keeps the void around the world), and in CSS pixels `maxWidth` (by default
   * the parent's), `maxHeight`, `minTile` and `maxTile`.
   * @type {(world: any, options?: Record<string, any>) => void}
   */
  draw(world, { goal = null, marks = [], cursor = -1, glide = null, ...room } = {}) {
    const { canvas } = this;
    const grid = new Grid(world, { maxWidth: canvas.parentElement?.clientWidth || 480, ...room });
    this.grid = grid;
    Object.assign(canvas, { width: grid.width, height: grid.height });
    canvas.style.width = `${grid.width / grid.ratio}px`;
    const painter = new Painter(canvas.getContext("2d"), this.theme, grid);
    painter.floor(world.paint);
    painter.context.drawImage(this.layoutLayer(world), 0, 0);
    painter.labels(getComputedStyle(canvas).color, (x) => columnName(world, x), (y) => rowName(world, y));
    painter.pieces(world, glide);
    if (goal) painter.goal(goal);
    for (const corner of marks) painter.difference(corner);
    // A frame must not hide the wall that Karel walked into.
    painter.thinWalls(world.walls, [...marks]);
    if (cursor >= 0) painter.cursor(cursor);
    painter.counts(world);
    if (goal) painter.goalCounts(goal);
  }

  /** A goal as a world of its own. Karel stands in it only where both corner and direction are stated. */
  drawGoal({ scene, stated }, room) {
    if (stated.at >= 0 && stated.direction !== null) this.draw(scene, room);
    else this.draw({ ...scene, at: -1 }, { goal: { ...stated, beepers: {}, paint: {} }, ...room });
  }

  // Kept between drawings, because a large world has tens of thousands of tiles.
  layoutLayer(world) {
    const key = [this.theme, world.tiles, world.walls, JSON.stringify(this.grid)];
    if (!this.layerKey?.every((part, index) => part === key[index])) {
      this.layerKey = key;
      this.layer = blankCanvas(this.grid.width, this.grid.height);
      new Painter(this.layer.getContext("2d"), this.theme, this.grid).layout(world);
    }
    return this.layer;
  }

  /** Under a pointer: `{corner, x, y}`, the nearest `side` (0-3) and its `distance` (0-0.5). */
  cornerAt({ clientX, clientY }) {
    const { grid } = this;
    const box = this.canvas.getBoundingClientRect();
    const scale = grid.width / box.width;
    const across = ((clientX - box.left) * scale - grid.margin) / grid.size;
    const down = ((clientY - box.top) * scale - grid.pad) / grid.size;
    if (across < 0 || down < 0 || across >= grid.columns || down >= grid.rows) return null;
    const corner = grid.corner(Math.floor(across), Math.floor(down));
    const distances = [1 - (across % 1), down % 1, across % 1, 1 - (down % 1)];
    const distance = Math.min(...distances);
    const [x, y] = [corner % grid.worldWidth, Math.floor(corner / grid.worldWidth)];
    return { corner, x, y, side: distances.indexOf(distance), distance };
  }

  /** The corner one step across and up, or the same one at an edge. */
  beside(corner, [across, up]) {
    const { left, bottom, columns, rows, worldWidth } = this.grid;
    const within = (value, low, span) => Math.min(Math.max(value, low), low + span - 1);
    return within(Math.floor(corner / worldWidth) + up, bottom, rows) * worldWidth + within((corner % worldWidth) + across, left, columns);
  }

  /** The middle of a corner, in CSS pixels from the canvas's top left. */
  centerOf(corner) {
    const { grid } = this;
    const scale = this.canvas.getBoundingClientRect().width / grid.width;
    return grid.place(corner).map((edge) => (edge + grid.size / 2) * scale);
  }
}
