// Which part of the sheet is on the screen. Screen positions are in CSS pixels.

const MARGIN = 12;
const LARGEST_CELL = 96;
/** A long, thin map is stretched until it is this many pixels across. */
const THINNEST_MAP = 32;

export class Camera {
  /** Pixels in a cell. */
  scale = 1;
  /** Where the sheet's top left corner is. */
  left = 0;
  top = 0;
  width = 0;
  height = 0;
  #fittingScale = 1;

  /** @param {Sheet} sheet */
  constructor(sheet) {
    this.sheet = { width: Math.max(sheet.width, 1), height: Math.max(sheet.height, 1) };
  }

  get scaleX() {
    return Math.max(this.scale, THINNEST_MAP / this.sheet.width);
  }

  get scaleY() {
    return Math.max(this.scale, THINNEST_MAP / this.sheet.height);
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  resize(width, height) {
    const wasFitted = this.scale === this.#fittingScale;
    this.width = width;
    this.height = height;
    const across = (width - 2 * MARGIN) / this.sheet.width;
    const down = (height - 2 * MARGIN) / this.sheet.height;
    const scale = Math.max(Math.min(across, down, LARGEST_CELL), 1e-9);
    this.#fittingScale = scale >= 8 ? Math.floor(scale) : scale;
    this.zoom(wasFitted ? 0 : 1);
  }

  /**
   * Zooms about a point of the screen. A factor of 0 fits the whole map.
   * @param {number} factor
   */
  zoom(factor, x = this.width / 2, y = this.height / 2) {
    const [col, row] = this.toSheet(x, y);
    this.scale = Math.max(Math.min(this.scale * factor, LARGEST_CELL), this.#fittingScale);
    this.left = x - col * this.scaleX;
    this.top = y - row * this.scaleY;
    this.pan(0, 0);
  }

  /**
   * @param {number} right
   * @param {number} down
   */
  pan(right, down) {
    this.left = keepInView(this.left + right, this.sheet.width * this.scaleX, this.width);
    this.top = keepInView(this.top + down, this.sheet.height * this.scaleY, this.height);
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  toSheet(x, y) {
    return [(x - this.left) / this.scaleX, (y - this.top) / this.scaleY];
  }

  /**
   * @param {number} col
   * @param {number} row
   */
  toScreen(col, row) {
    return [this.left + col * this.scaleX, this.top + row * this.scaleY];
  }

  /**
   * The middle of a point of the sheet, on the screen.
   * @param {number} point
   */
  centre(point) {
    const { width } = this.sheet;
    return this.toScreen((point % width) + 0.5, Math.floor(point / width) + 0.5);
  }

  /**
   * The blocks of `block` × `block` cells that can be seen. The ends are exclusive.
   * @param {number} block
   */
  visible(block) {
    const [left, top] = this.toSheet(0, 0);
    const [right, bottom] = this.toSheet(this.width, this.height);
    return {
      left: Math.floor(Math.max(left, 0) / block),
      top: Math.floor(Math.max(top, 0) / block),
      right: Math.ceil(Math.min(right, this.sheet.width) / block),
      bottom: Math.ceil(Math.min(bottom, this.sheet.height) / block),
    };
  }
}

/**
 * A map that fits is centred, and a larger one cannot be dragged out of sight.
 * @param {number} start
 * @param {number} length
 * @param {number} room
 */
function keepInView(start, length, room) {
  if (length <= room - 2 * MARGIN + 0.01) return Math.round((room - length) / 2);
  return Math.max(Math.min(start, MARGIN), room - MARGIN - length);
}
