// Reads the cells that src/page/pack.rs wrote.

export const NEVER = 0xffffffff;
export const PAPER = 0;
export const WALL = 1;

class Reader {
  #at = 0;

  /** @param {Uint8Array} stream */
  constructor(stream) {
    this.stream = stream;
  }

  /** @param {number} count */
  bytes(count) {
    this.#at += count;
    return this.stream.slice(this.#at - count, this.#at);
  }

  /**
   * @param {Uint8Array} ground
   * @param {number} width
   */
  ticks(ground, width) {
    const ticks = new Uint32Array(ground.length).fill(NEVER);
    let last = 0;
    for (let index = 0; index < ground.length; index++) {
      const code = ground[index] > WALL ? this.#number() : 0;
      if (code === 0) continue;
      let guess = index >= 1 ? ticks[index - 1] : NEVER;
      if (guess === NEVER && index >= width) guess = ticks[index - width];
      last = (guess === NEVER ? last : guess) + unfold(code - 1);
      ticks[index] = last;
    }
    return ticks;
  }

  /** @param {number} count */
  points(count) {
    const points = new Uint32Array(count);
    for (let i = 0, last = 0; i < count; i++) {
      last += unfold(this.#number());
      points[i] = last;
    }
    return points;
  }

  /**
   * @param {number} count
   * @param {number} droppedBits
   */
  values(count, droppedBits) {
    return new Float32Array(this.points(count).map((bits) => bits << droppedBits).buffer);
  }

  // By arithmetic, because shifts stop at 32 bits.
  #number() {
    let number = 0;
    for (let unit = 1; ; unit *= 128) {
      const byte = this.stream[this.#at++];
      number += (byte & 127) * unit;
      if (!(byte & 128)) return number;
    }
  }
}

/** @param {number} code */
function unfold(code) {
  return code % 2 === 0 ? code / 2 : -(code + 1) / 2;
}

/**
 * @param {Description} description
 * @param {string} base64
 * @returns {Promise<Picture>}
 */
export async function unpack(description, base64) {
  const text = atob(base64);
  const packed = new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
  const reader = new Reader(new Uint8Array(await new Response(stream).arrayBuffer()));

  const { width, height } = description.layout;
  const ground = reader.bytes(width * height);
  const tables = [];
  const ticks = [];
  for (const layer of description.layers) {
    tables.push(reader.bytes(layer.tableLength));
    ticks.push(reader.ticks(ground, width));
  }
  const routePoints = reader.points(description.route.count);
  const markPoints = description.marks.map((marks) => reader.points(marks.count));
  const cover = reader.bytes(description.basemap.hasCover ? ground.length : 0);
  const values = description.readings.map((it) => reader.values(ground.length, it.droppedBits));
  return { ...description, ground, tables, ticks, routePoints, markPoints, cover, values };
}
