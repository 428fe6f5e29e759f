// The mouse and fingers on the map: drag to pan, wheel or pinch to zoom, hover or tap to read.

/**
 * `onChange` is told where the pointer rests, or null when it has left.
 * @param {HTMLCanvasElement} canvas
 * @param {import("replay/camera.js").Camera} camera
 * @param {(pointer: number[] | null) => void} onChange
 */
export function followGestures(canvas, camera, onChange) {
  /** @type {Map<number, number[]>} */
  const pressed = new Map();
  /** @param {MouseEvent} event */
  const placeOf = (event) => {
    const { left, top } = canvas.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  };

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, placeOf(event));
    onChange(placeOf(event));
  });

  canvas.addEventListener("pointermove", (event) => {
    const [x, y] = placeOf(event);
    const before = pressed.get(event.pointerId);
    if (before) {
      const other = [...pressed].find(([id]) => id !== event.pointerId)?.[1];
      if (other) {
        const span = Math.hypot(before[0] - other[0], before[1] - other[1]);
        const factor = Math.hypot(x - other[0], y - other[1]) / Math.max(span, 1);
        camera.zoom(factor, (before[0] + other[0]) / 2, (before[1] + other[1]) / 2);
      }
      camera.pan((x - before[0]) / pressed.size, (y - before[1]) / pressed.size);
      pressed.set(event.pointerId, [x, y]);
    }
    onChange(pressed.size > 1 ? null : [x, y]);
  });

  canvas.addEventListener("lostpointercapture", (event) => pressed.delete(event.pointerId));

  // A finger leaves as soon as it lifts, and what it tapped should stay to be read.
  canvas.addEventListener("pointerleave", (event) => {
    if (event.pointerType !== "touch") onChange(null);
  });

  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      const [x, y] = placeOf(event);
      // A pinch on a touchpad comes as a slow wheel with Ctrl held.
      camera.zoom(2 ** (-pixels / (event.ctrlKey ? 80 : 300)), x, y);
      onChange([x, y]);
    },
    { passive: false },
  );
}
