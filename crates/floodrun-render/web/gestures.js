// The mouse and fingers on the map: drag to pan, wheel or pinch to zoom, hover or tap to read.

/** A press that moves fewer pixels than this is a tap, not a drag. */
const TAP_SLACK = 6;

/**
 * @param {HTMLCanvasElement} canvas
 * @param {import("replay/camera.js").Camera} camera
 * @param {import("replay/cursor.js").Cursor} cursor
 * @param {() => void} onChange
 */
export function followGestures(canvas, camera, cursor, onChange) {
  /** @type {Map<number, number[]>} Where each pressed pointer last moved the map to. */
  const pressed = new Map();
  let isTap = false;
  /** @param {MouseEvent} event */
  const placeOf = (event) => {
    const { left, top } = canvas.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  };

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, placeOf(event));
    isTap = pressed.size === 1;
  });

  canvas.addEventListener("pointermove", (event) => {
    const [x, y] = placeOf(event);
    const before = pressed.get(event.pointerId);
    if (before) {
      isTap &&= Math.hypot(x - before[0], y - before[1]) < TAP_SLACK;
      if (isTap) return;
      const other = [...pressed].find(([id]) => id !== event.pointerId)?.[1];
      if (other) {
        const span = Math.hypot(before[0] - other[0], before[1] - other[1]);
        const factor = Math.hypot(x - other[0], y - other[1]) / Math.max(span, 1);
        camera.zoom(factor, (before[0] + other[0]) / 2, (before[1] + other[1]) / 2);
      }
      camera.pan((x - before[0]) / pressed.size, (y - before[1]) / pressed.size);
      pressed.set(event.pointerId, [x, y]);
    } else {
      cursor.hover([x, y]);
    }
    onChange();
  });

  canvas.addEventListener("pointerup", (event) => {
    if (isTap && pressed.has(event.pointerId)) {
      cursor.choose(placeOf(event), event.pointerType === "touch");
    }
    onChange();
  });

  canvas.addEventListener("lostpointercapture", (event) => pressed.delete(event.pointerId));

  canvas.addEventListener("pointerleave", () => {
    cursor.hover(null);
    onChange();
  });

  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      const [x, y] = placeOf(event);
      // A pinch on a touchpad comes as a slow wheel with Ctrl held.
      camera.zoom(2 ** (-pixels / (event.ctrlKey ? 80 : 300)), x, y);
      onChange();
    },
    { passive: false },
  );
}
