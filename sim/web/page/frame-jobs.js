// Schedules work that can wait for a later frame, so that a slow machine never delays the LEDs.

/** The time that the page may use in each frame. The rest is left for the browser. */
const FRAME_BUDGET_MS = 4;

export class FrameJobs {
  #jobs;

  /** @param {(() => boolean | void)[]} jobs a job returns true if it has more to do */
  constructor(jobs) {
    this.#jobs = jobs;
  }

  /**
   * Runs as many jobs as there is time for, and at least one. Those that have waited longest run
   * first.
   * @param {number} start the time at which this frame's work began
   */
  run(start) {
    const hasTime = () => performance.now() - start < FRAME_BUDGET_MS;
    for (const job of [...this.#jobs]) {
      while (job() && hasTime());
      this.#jobs.push(...this.#jobs.splice(0, 1));
      if (!hasTime()) return;
    }
  }
}
