// The toolbox's pictures: a theme's sprites, and drawings for the tools that have none.

const SIZE = 96;

const DRAWINGS = {
  thin_wall(context, theme) {
    context.fillStyle = theme.wall;
    context.fillRect(20, 22, 10, 56);
    context.fillRect(20, 22, 58, 10);
  },
  paint(context, theme, color) {
    Object.assign(context, { fillStyle: color, strokeStyle: "#171b2e", lineWidth: 4 });
    const drop = new Path2D("M48 12C60 32 73 44 73 59a25 25 0 0 1-50 0C23 44 36 32 48 12Z");
    context.fill(drop);
    context.stroke(drop);
  },
  eraser(context) {
    context.translate(SIZE / 2, SIZE / 2);
    context.rotate(-Math.PI / 4);
    Object.assign(context, { fillStyle: "#ff94c4", strokeStyle: "#171b2e", lineWidth: 4 });
    context.fillRect(-34, -16, 68, 32);
    context.fillStyle = "#ffffff";
    context.fillRect(-34, -16, 24, 32);
    context.strokeRect(-34, -16, 68, 32);
  },
};

/** `picture` is a sprite's index, or the name of a drawing. */
export function drawIcon(canvas, theme, picture, color) {
  const context = Object.assign(canvas, { width: SIZE, height: SIZE }).getContext("2d");
  context.fillStyle = theme.floor;
  context.fillRect(0, 0, SIZE, SIZE);
  if (picture in DRAWINGS) DRAWINGS[picture](context, theme, color);
  else context.drawImage(theme.sprite(picture, SIZE), 0, 0);
}
