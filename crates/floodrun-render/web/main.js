// Sets the page up, and joins its controls to the player and the camera.

import { Camera } from "replay/camera.js";
import { element } from "replay/dom.js";
import { followGestures } from "replay/gestures.js";
import { fillLegend } from "replay/legend.js";
import { Player } from "replay/player.js";
import { describe, formatTick, pointAt } from "replay/readout.js";
import { Stage } from "replay/stage.js";
import { unpack } from "replay/unpack.js";

const ZOOM_STEP = 1.6;
const PAN_STEP = 80;
/** Between the pointer and the readout. */
const READOUT_GAP = 18;

const canvas = element("map", HTMLCanvasElement);
const readout = element("readout", HTMLElement);
const scrubber = element("scrubber", HTMLInputElement);
const clock = element("clock", HTMLOutputElement);

const picture = await unpack(
  JSON.parse(element("picture", HTMLScriptElement).text),
  element("cells", HTMLScriptElement).text,
);
const camera = new Camera(picture.sheet);
const stage = new Stage(canvas, picture, camera, refresh);
const player = new Player(picture, refresh);

/** @type {number[] | null} */
let pointer = null;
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
  const [x, y] = pointer ?? [0, 0];
  const point = pointer && pointAt(picture.sheet, camera.toSheet(x, y));
  stage.draw(player.moment, point);
  document.body.removeAttribute("aria-busy");

  readout.hidden = point === null;
  if (point === null) return;
  readout.textContent = describe(picture, point);
  const above = y - READOUT_GAP - readout.offsetHeight;
  readout.style.top = `${above >= 0 ? above : y + READOUT_GAP}px`;
  readout.style.left = `${Math.max(Math.min(x + READOUT_GAP, camera.width - readout.offsetWidth), 0)}px`;
}

/** @param {number} tick */
function timeAt(tick) {
  const [layer] = picture.layers;
  return layer ? `${picture.clock} ${formatTick(layer, tick, 3)}` : "";
}

/**
 * What each key does. `stride` is how many steps an arrow takes.
 * @type {Record<string, (stride: number) => void>}
 */
const KEYS = {
  " ": () => player.toggle(),
  arrowleft: (stride) => player.goTo(player.step - stride),
  arrowright: (stride) => player.goTo(player.step + stride),
  home: () => player.goTo(0),
  end: () => player.goTo(player.end),
  "+": () => camera.zoom(ZOOM_STEP),
  "=": () => camera.zoom(ZOOM_STEP),
  "-": () => camera.zoom(1 / ZOOM_STEP),
  0: () => camera.zoom(0),
  w: () => camera.pan(0, PAN_STEP),
  a: () => camera.pan(PAN_STEP, 0),
  s: () => camera.pan(0, -PAN_STEP),
  d: () => camera.pan(-PAN_STEP, 0),
};

const KEY_OF_BUTTON = {
  play: " ",
  back: "arrowleft",
  forward: "arrowright",
  "zoom-in": "+",
  "zoom-out": "-",
  "zoom-fit": "0",
};

for (const [id, key] of Object.entries(KEY_OF_BUTTON)) {
  const button = element(id, HTMLButtonElement);
  button.addEventListener("click", (event) => {
    // After a click with the mouse, the space bar should play, not press this button again.
    if (event.detail > 0) button.blur();
    KEYS[key](1);
    refresh();
  });
}

document.addEventListener("keydown", (event) => {
  const action = KEYS[event.key.toLowerCase()];
  const pressesButton = event.key === " " && event.target instanceof HTMLButtonElement;
  if (!action || pressesButton || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action(event.shiftKey ? 10 : 1);
  refresh();
});

scrubber.max = String(player.end);
scrubber.addEventListener("input", () => player.goTo(scrubber.valueAsNumber));

followGestures(canvas, camera, (place) => {
  pointer = place;
  refresh();
});

element("title", HTMLElement).textContent = picture.title;
element("caption", HTMLElement).textContent = picture.caption;
element("controls", HTMLElement).hidden = picture.layers.length === 0;
// With room for the longest text, the scrubber never changes length under the pointer.
clock.style.minWidth = `${Math.max(timeAt(picture.lastTick).length, "Answer".length)}ch`;
fillLegend(element("legend", HTMLElement), picture);

new ResizeObserver(([{ contentRect }]) => {
  camera.resize(contentRect.width, contentRect.height);
  refresh();
}).observe(canvas);
