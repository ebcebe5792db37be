// Changes to one world of the draft. Whether the result is a good puzzle is Python's to say.

import { TILE } from "../shared/theme.js";
import { setup } from "./context.js";

/** For each direction, one step across and up. */
export const STEPS = [[1, 0], [0, 1], [-1, 0], [0, -1]];
export const NO_GOAL = { x: null, y: null, direction: null, bag: null, beepers: null, paint: null, everyCorner: false, flag: false };

const digit = (text, index) => parseInt(text[index], 16);
const withDigit = (text, index, value) => text.slice(0, index) + value.toString(16) + text.slice(index + 1);

export const xyOf = (world, corner) => [corner % world.width, Math.floor(corner / world.width)];
export const tileAt = (world, corner) => digit(world.tiles, corner);
export const hasGoal = ({ goal }) => Object.keys(NO_GOAL).some((key) => goal[key] !== NO_GOAL[key]);

/** The next corner that way, or -1 beyond the edge. */
export function neighbor(world, corner, side) {
  const [x, y] = xyOf(world, corner).map((value, axis) => value + STEPS[side][axis]);
  return x < 0 || y < 0 || x >= world.width || y >= world.height ? -1 : y * world.width + x;
}

/** Where a part, "start" or "goal", has Karel: -1 if that is no single corner. */
export function karelAt(world, part) {
  const { x, y } = world[part];
  return x === null || y === null || x >= world.width || y >= world.height ? -1 : y * world.width + x;
}

export function setTile(world, corner, tile) {
  world.tiles = withDigit(world.tiles, corner, tile);
  if (setup.solid.includes(tile)) {
    for (const { beepers, paint } of [world.start, world.goal]) {
      delete beepers?.[corner];
      delete paint?.[corner];
    }
  }
  if (tile === TILE.FLAG && !hasGoal(world)) world.goal.flag = true;
}

const bothFaces = (world, corner, side) =>
  [[corner, side], [neighbor(world, corner, side), side ^ 2]].filter(([at]) => at >= 0);

export function hasThinWall(world, corner, side) {
  return bothFaces(world, corner, side).some(([at, way]) => (digit(world.walls, at) >> way) & 1);
}

export function setThinWall(world, corner, side, present) {
  for (const [at, way] of bothFaces(world, corner, side)) {
    const others = digit(world.walls, at) & ~(1 << way);
    world.walls = withDigit(world.walls, at, others | (present << way));
  }
}

/** The flag, the bag and "any" direction stay. A goal that ends on a flag takes no Karel. */
export function copyStartToGoal(world) {
  const { x, y, direction, beepers, paint } = structuredClone(world.start);
  const { goal } = world;
  const checksPaint = goal.paint !== null || Object.keys(paint).length > 0;
  const karel = { x, y, direction: hasGoal(world) && goal.direction === null ? null : direction };
  Object.assign(goal, goal.flag ? {} : karel, { beepers, everyCorner: true, paint: checksPaint ? paint : null });
}

/** The part to draw on. A goal, or a layer of it that was not checked, begins as the start. */
export function drawable(world, part, layer) {
  if (part === "goal" && !hasGoal(world)) copyStartToGoal(world);
  if (layer && world[part][layer] === null) {
    world.goal[layer] = { ...world.start[layer] };
    if (layer === "beepers") world.goal.everyCorner = true;
  }
  return world[part];
}

function makeRoom(world, corner) {
  if (setup.solid.includes(tileAt(world, corner))) setTile(world, corner, TILE.OPEN);
}

export function addBeepers(world, part, corner, amount) {
  if (amount < 0 && setup.solid.includes(tileAt(world, corner))) return;
  makeRoom(world, corner);
  const { beepers, everyCorner } = drawable(world, part, "beepers");
  const count = Math.min(setup.maxCount, Math.max(0, (beepers[corner] ?? 0) + amount));
  // In a goal that lists its corners, 0 is a count like any other.
  if (count || everyCorner === false) beepers[corner] = count;
  else delete beepers[corner];
}

export function setPaint(world, part, corner, code) {
  if (code) {
    makeRoom(world, corner);
    drawable(world, part, "paint").paint[corner] = code;
  } else {
    const { paint } = drawable(world, part, world.start.paint[corner] && "paint");
    delete paint?.[corner];
  }
}

export function placeKarel(world, part, corner) {
  const [x, y] = xyOf(world, corner);
  Object.assign(drawable(world, part), { x, y });
}

export function turnKarel(world, part) {
  const karel = drawable(world, part);
  karel.direction = ((karel.direction ?? -1) + 1) % STEPS.length;
}

/** Piles and paint go first. Beneath them is a tile on the start, and Karel on the goal. */
export function erase(world, part, corner) {
  const drawn = drawable(world, part);
  const layers = ["beepers", "paint"].filter((layer) => (drawn[layer] ?? world.start[layer])[corner] !== undefined);
  for (const layer of layers) delete drawable(world, part, layer)[layer][corner];
  if (layers.length) return;
  if (part === "start") setTile(world, corner, TILE.OPEN);
  else if (karelAt(world, part) === corner) Object.assign(drawn, { x: null, y: null, direction: null });
}

/** Grows or shrinks at the top and the right, so that every corner keeps its x and y. */
export function resize(world, width, height) {
  const regrid = (digits, filler) => {
    const row = (_, y) => digits.substr(y * world.width, world.width).padEnd(width, filler).slice(0, width);
    return Array.from({ length: height }, row).join("");
  };
  const moved = (layer) => {
    const places = Object.entries(layer).map(([corner, value]) => [...xyOf(world, corner), value]);
    const kept = places.filter(([x, y]) => x < width && y < height);
    return Object.fromEntries(kept.map(([x, y, value]) => [y * width + x, value]));
  };
  for (const part of [world.start, world.goal]) {
    part.beepers &&= moved(part.beepers);
    part.paint &&= moved(part.paint);
    part.x &&= Math.min(part.x, width - 1);
    part.y &&= Math.min(part.y, height - 1);
  }
  Object.assign(world, { tiles: regrid(world.tiles, TILE.OPEN), walls: regrid(world.walls, 0), width, height });
}

const TILE_NAMES = { [TILE.WALL]: "wall", [TILE.FLAG]: "flag", [TILE.SHARK]: "shark" };

/** How many things of each kind `before` has that `after` lacks, or has elsewhere. */
export function lossesBetween(before, after) {
  const lost = {};
  const count = (kind) => (lost[kind] = (lost[kind] ?? 0) + 1);
  const sameCorner = (corner) => {
    const [x, y] = xyOf(before, corner);
    return x < after.width && y < after.height ? y * after.width + x : -1;
  };
  for (const part of ["start", "goal"]) {
    for (const layer of ["beepers", "paint"]) {
      for (const [corner, value] of Object.entries(before[part][layer] ?? {})) {
        if (value && !after[part][layer]?.[sameCorner(corner)]) count(`${part}_${layer}`);
      }
    }
    const hasMoved = (axis) => before[part][axis] !== null && before[part][axis] !== after[part][axis];
    if (hasMoved("x") || hasMoved("y")) count(`${part}_karel`);
  }
  if (["tiles", "walls", "width"].every((key) => before[key] === after[key])) return lost;
  for (let corner = 0; corner < before.tiles.length; corner++) {
    const [tile, there] = [tileAt(before, corner), sameCorner(corner)];
    if (TILE_NAMES[tile] && (there < 0 || tileAt(after, there) !== tile)) count(TILE_NAMES[tile]);
    if (before.walls[corner] === "0") continue;
    STEPS.forEach((_, side) => {
      const faces = bothFaces(before, corner, side).filter(([at, way]) => (digit(before.walls, at) >> way) & 1);
      const stands = faces.some(([at, way]) => sameCorner(at) >= 0 && hasThinWall(after, sameCorner(at), way));
      // Once, though it has two faces.
      if (!stands && Math.min(...faces.map(([at]) => at)) === corner) count("thin_wall");
    });
  }
  return lost;
}
