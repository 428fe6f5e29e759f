// What the page says about one cell.

import { NEVER, WALL } from "replay/unpack.js";

/**
 * The cell at a point of the sheet, or null between layers.
 * @param {Sheet} sheet
 * @param {number} point
 */
export function cellAt({ width, across, gap, layers, rows, cols }, point) {
  const [x, y] = [point % width, Math.floor(point / width)];
  const layer = Math.floor(y / (rows + gap)) * across + Math.floor(x / (cols + gap));
  const [row, col] = [(y % (rows + gap)) - gap, x % (cols + gap)];
  return layer < layers && row >= 0 && col < cols ? { layer, row, col } : null;
}

/**
 * The point of the cell at a place on the sheet, or null if there is no cell.
 * @param {Sheet} sheet
 * @param {number[]} place
 */
export function pointAt(sheet, [x, y]) {
  if (x < 0 || x >= sheet.width || y < 0 || y >= sheet.height) return null;
  const point = Math.floor(y) * sheet.width + Math.floor(x);
  return cellAt(sheet, point) ? point : null;
}

/**
 * The distance that a tick stands for, to some digits but never rounded to tens.
 * @param {Layer} layer
 * @param {number} tick
 */
export function formatTick({ exponent }, tick, digits = 7) {
  const distance = Number(`${tick}e${exponent}`);
  const isLarge = distance >= 10 ** digits;
  return String(isLarge ? Math.round(distance) : Number(distance.toPrecision(digits)));
}

/**
 * A cell's place, and when each layer reaches it, a line each.
 * @param {Picture} picture
 * @param {number} point
 */
export function describe(picture, point) {
  const { layer, row, col } = cellAt(picture.sheet, point) ?? {};
  const place = picture.sheet.gap > 0 ? `${layer},${row},${col}` : `${row},${col}`;
  const marks = picture.marks.filter((_, i) => picture.markPoints[i].includes(point));
  const heading = [place, ...marks.map(({ label }) => label)].join(" · ");
  if (picture.ground[point] === WALL) return `${heading}\nWall`;

  const isTimed = picture.clock === "Tick";
  const lines = picture.layers.map((spread, i) => {
    const tick = picture.ticks[i][point];
    if (tick === NEVER) return `${spread.name}: ${isTimed ? "never" : "not reached"}`;
    const prefix = isTimed ? "tick " : spread.isExact ? "" : "≈ ";
    return `${spread.name}: ${prefix}${formatTick(spread, tick)}`;
  });
  return [heading, ...lines].join("\n");
}
