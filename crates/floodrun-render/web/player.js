// Time: which step of the run is shown, and playing through them.

/** A short run plays at this pace, and a long one faster, so as to end within the limit. */
const SECONDS_A_STEP = 0.35;
const MOST_SECONDS = 12;

export class Player {
  /** The pending animation frame, while playing. */
  #request = 0;
  #onChange;

  /**
   * @param {Picture} picture
   * @param {() => void} onChange
   */
  constructor({ steps, lastTick }, onChange) {
    this.steps = steps;
    this.lastTick = lastTick;
    /** The answer comes one step after the last tick. */
    this.end = steps + 1;
    this.step = this.end;
    this.#onChange = onChange;
  }

  get isPlaying() {
    return this.#request !== 0;
  }

  /** @returns {Moment} */
  get moment() {
    const step = Math.min(this.step, this.steps);
    const tick = Math.round((this.lastTick * step) / Math.max(this.steps, 1));
    return { tick, isLast: this.step === this.end };
  }

  /**
   * Pauses at a step.
   * @param {number} step
   */
  goTo(step) {
    cancelAnimationFrame(this.#request);
    this.#request = 0;
    this.step = Math.max(Math.min(step, this.end), 0);
    this.#onChange();
  }

  /** Pauses, or plays on; from the end, it plays again from the start. */
  toggle() {
    if (this.isPlaying) {
      this.goTo(this.step);
      return;
    }
    const first = this.step === this.end ? 0 : this.step;
    const began = performance.now();
    const millisecondsAStep = 1000 * Math.min(SECONDS_A_STEP, MOST_SECONDS / this.end);
    const advance = () => {
      const step = first + Math.floor((performance.now() - began) / millisecondsAStep);
      const hasChanged = step !== this.step || !this.isPlaying;
      this.step = Math.min(step, this.end);
      this.#request = step < this.end ? requestAnimationFrame(advance) : 0;
      if (hasChanged) this.#onChange();
    };
    advance();
  }
}
