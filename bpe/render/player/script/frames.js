// The frames that have arrived. A long film comes in windows, which are asked for ahead of need.

const RETRY_MS = 4000;
const MOST_FRAMES = 1200;

export class Frames {
  /** @type {Map<number, Frame>} */
  held = new Map();
  film = "";
  last = 0;
  size = 1;
  /** @type {number | null} The start of the window that has been asked for. */
  wanted = null;
  askedAt = 0;

  /** @param {Delivery} data */
  receive({ film, last, size, start, frames, nodes }) {
    const isNew = film !== this.film;
    if (isNew || this.held.size > MOST_FRAMES) this.held.clear();
    if (isNew || this.wanted === start) this.wanted = null;
    Object.assign(this, { film, last, size });
    for (const [i, frame] of frames.entries()) this.held.set(start + i, { ...frame, nodes });
  }

  /**
   * Want the missing window that is nearest to a step, and return whether to ask for it now.
   * @param {number} step
   * @param {() => void} retry
   */
  want(step, retry) {
    const near = [step, step + this.size * 0.75, step - this.size / 4];
    const missing = near
      .map((each) => Math.max(0, Math.min(each, this.last)))
      .find((each) => !this.held.has(each));
    const isWaiting = this.wanted !== null && Date.now() - this.askedAt < RETRY_MS;
    if (missing === undefined || isWaiting) return false;
    this.wanted = missing - (missing % this.size);
    this.askedAt = Date.now();
    setTimeout(retry, RETRY_MS + 50);
    return true;
  }
}
