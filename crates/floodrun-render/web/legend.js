// The legend under the map.

import { shading } from "replay/basemap.js";
import { penOf } from "replay/dom.js";
import { drawMark, drawRoute } from "replay/symbols.js";

/**
 * @param {HTMLElement} list
 * @param {Description} picture
 */
export function fillLegend(list, { bar, keys, basemap }) {
  /** @param {(string | Node)[]} parts */
  const add = (...parts) => list.appendChild(document.createElement("li")).append(...parts);
  if (bar) add(bar.label, scale(bar));
  for (const key of keys) add(sample(key, basemap), key.label);
}

/** @param {Bar} bar */
function scale({ colours, graduations }) {
  const strip = document.createElement("div");
  strip.className = "bar";
  strip.style.background = `linear-gradient(to right, ${colours.join()})`;
  for (const [share, text] of graduations) {
    const label = strip.appendChild(document.createElement("span"));
    label.textContent = text;
    label.style.left = `${100 * share}%`;
  }
  return strip;
}

/**
 * @param {Key} key
 * @param {Basemap} basemap
 */
function sample({ sample, colour }, { isNetwork }) {
  const isLine = sample === "line" || sample === "dashes";
  const canvas = document.createElement("canvas");
  Object.assign(canvas, { width: isLine ? 96 : 60, height: 60 });
  const pen = penOf(canvas);
  pen.scale(3, 3);
  if (isLine) {
    drawRoute(pen, new Path2D("M2 10H30"), colour, 3, sample === "dashes");
  } else if (sample === "edge") {
    Object.assign(pen, { strokeStyle: colour, lineWidth: 3 }).strokeRect(4, 4, 12, 12);
  } else if (sample === "area") {
    Object.assign(pen, { fillStyle: shading(pen, colour, isNetwork) }).fillRect(2, 2, 16, 16);
    Object.assign(pen, { strokeStyle: colour, lineWidth: 1.5 }).strokeRect(2, 2, 16, 16);
  } else if (sample === "road") {
    Object.assign(pen, { strokeStyle: colour }).strokeRect(2, 7.5, 16, 5);
  } else if (sample === "fill") {
    Object.assign(pen, { fillStyle: colour }).fillRect(2, 2, 16, 16);
    Object.assign(pen, { strokeStyle: "#0003" }).strokeRect(2.5, 2.5, 15, 15);
  } else {
    drawMark(pen, sample, colour, [10, 10], 7.5);
  }
  return canvas;
}
