// A theme's tiles, ready to draw at any size.

export const TILE = { BEEPER: 4, OPEN: 5, WALL: 6, VOID: 7, FLAG: 8, SHARK: 9, TRAIL: 10 };

export function blankCanvas(width, height) {
  return Object.assign(document.createElement("canvas"), { width, height });
}

/** The result of theme_json(), with `sprite(index, size)`, which gives one tile as a canvas. */
export async function loadTheme(json) {
  const sheet = new Image();
  await new Promise((onload, onerror) => Object.assign(sheet, { onload, onerror, src: json.sheet }));
  const sprites = new Map();
  const sprite = (index, size) => {
    const key = `${index} ${size}`;
    if (!sprites.has(key)) sprites.set(key, scaled(sheet, index, size));
    return sprites.get(key);
  };
  return { ...json, sprite };
}

// Up by a whole factor and then smoothly down, so that pixels stay both crisp and even.
function scaled(sheet, index, size) {
  const side = sheet.height;
  const whole = Math.ceil(size / side) * side;
  const large = blankCanvas(whole, whole);
  const blocky = Object.assign(large.getContext("2d"), { imageSmoothingEnabled: false });
  blocky.drawImage(sheet, index * side, 0, side, side, 0, 0, whole, whole);
  const tile = blankCanvas(size, size);
  const smooth = Object.assign(tile.getContext("2d"), { imageSmoothingQuality: "high" });
  smooth.drawImage(large, 0, 0, size, size);
  return tile;
}
