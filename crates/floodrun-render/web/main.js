// Sets the page up, and joins its controls to the player, the camera and the cursor.

import { setScaleBar } from "replay/basemap.js";
import { Camera } from "replay/camera.js";
import { Cursor } from "replay/cursor.js";
import { element } from "replay/dom.js";
import { followGestures } from "replay/gestures.js";
import { actionOf, fillHelp, followKeys, keyGroups } from "replay/keys.js";
import { fillLegend } from "replay/legend.js";
import { Player } from "replay/player.js";
import { describe, formatTick } from "replay/readout.js";
import { Stage } from "replay/stage.js";
import { unpack } from "replay/unpack.js";

/** Between a cell and its readout, in pixels. */
const READOUT_GAP = 14;

const canvas = element("map", HTMLCanvasElement);
const readout = element("readout", HTMLElement);
const scrubber = element("scrubber", HTMLInputElement);
const clock = element("clock", HTMLOutputElement);

const picture = await unpack(
  JSON.parse(element("picture", HTMLScriptElement).text),
  element("cells", HTMLScriptElement).text,
);
const camera = new Camera(picture.layout);
const stage = new Stage(canvas, picture, camera, refresh);
const player = new Player(picture, refresh);
const cursor = new Cursor(picture, camera);
const isStill = picture.layers.length === 0;
const keys = keyGroups(isStill ? null : player, camera, cursor);

let isDrawPending = false;

/** Brings the controls up to date, and the map with the next frame, however often it is asked. */
function refresh() {
  scrubber.value = String(player.step);
  clock.value = player.moment.isLast ? "Answer" : timeAt(player.moment.tick);
  scrubber.setAttribute("aria-valuetext", clock.value);
  element("play", HTMLElement).setAttribute("aria-label", player.isPlaying ? "Pause" : "Play");
  if (!isDrawPending) requestAnimationFrame(draw);
  isDrawPending = true;
}

function draw() {
  isDrawPending = false;
  const { point } = cursor;
  stage.draw(player.moment, point);
  setScaleBar(element("scale", HTMLElement), camera, picture.basemap);
  document.body.removeAttribute("aria-busy");
  readout.hidden = point === null;
  if (point !== null) showReadout(point);
}

/**
 * Puts the readout above its cell, or failing that below it, or failing that beside it.
 * @param {number} point
 */
function showReadout(point) {
  const text = describe(picture, point);
  // A screen reader would speak the same text again.
  if (readout.textContent !== text) readout.textContent = text;
  const [[x, y], { offsetWidth: width, offsetHeight: height }] = [camera.centre(point), readout];
  const [gapX, gapY] = [camera.scaleX / 2 + READOUT_GAP, camera.scaleY / 2 + READOUT_GAP];
  const top = [y - gapY - height, y + gapY].find((it) => it >= 0 && it + height <= camera.height);
  const beside = 2 * x > camera.width ? x - gapX - width : x + gapX;
  const left = top === undefined ? beside : x - width / 2;
  readout.style.left = `${Math.max(Math.min(left, camera.width - width), 0)}px`;
  readout.style.top = `${top ?? Math.max(Math.min(y - height / 2, camera.height - height), 0)}px`;
}

/** @param {number} tick */
function timeAt(tick) {
  const [layer] = picture.layers;
  return layer ? `${picture.tickName} ${formatTick(layer, tick, 3)}` : "";
}

const KEY_OF_BUTTON = {
  play: " ",
  back: "ArrowLeft",
  forward: "ArrowRight",
  "zoom-in": "+",
  "zoom-out": "-",
  "zoom-fit": "0",
};

for (const [id, key] of Object.entries(KEY_OF_BUTTON)) {
  const button = element(id, HTMLButtonElement);
  button.addEventListener("click", (event) => {
    // After a click with the mouse, the space bar should play, not press this button again.
    if (event.detail > 0) button.blur();
    actionOf(keys, key)?.(1);
    refresh();
  });
}

scrubber.max = String(player.end);
scrubber.addEventListener("input", () => player.goTo(scrubber.valueAsNumber));

followGestures(canvas, camera, cursor, refresh);
followKeys(keys, refresh);

element("title", HTMLElement).textContent = picture.title;
element("caption", HTMLElement).textContent = picture.caption;
element("controls", HTMLElement).hidden = isStill;
// With room for the longest text, the scrubber never changes length under the pointer.
clock.style.minWidth = `${Math.max(timeAt(picture.lastTick).length, "Answer".length)}ch`;
fillLegend(element("legend", HTMLElement), picture);
fillHelp(element("help", HTMLElement), keys);

new ResizeObserver(([{ contentRect }]) => {
  camera.resize(contentRect.width, contentRect.height);
  refresh();
}).observe(canvas);
