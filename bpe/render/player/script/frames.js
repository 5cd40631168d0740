// The frames that have arrived. A long film comes in windows, which are asked for ahead of need.

const RETRY_MS = 1000;
const MOST_FRAMES = 1200;

export class Frames {
  /** @type {Map<number, Frame>} */
  held = new Map();
  film = "";
  last = 0;
  size = 1;
  /** @type {((start: number) => Promise<FrameWindow>) | undefined} A saved player has none. */
  source;
  isAsking = false;

  /** @param {FrameWindow} window */
  receive({ film, last, size, start, frames, nodes }) {
    if (film !== this.film || this.held.size > MOST_FRAMES) this.held.clear();
    Object.assign(this, { film, last, size });
    for (const [i, frame] of frames.entries()) this.held.set(start + i, { ...frame, nodes });
  }

  /**
   * Fetch the missing window that is nearest to a step. Returns whether there was one to ask for.
   * @param {number} step
   */
  async fetchNear(step) {
    const near = [step, step + this.size * 0.75, step - this.size / 4];
    const missing = near
      .map((each) => Math.max(0, Math.min(each, this.last)))
      .find((each) => !this.held.has(each));
    if (missing === undefined || this.isAsking || !this.source) return false;
    this.isAsking = true;
    const window = await this.source(missing - (missing % this.size)).catch(() => null);
    if (window?.film === this.film) this.receive(window);
    else await new Promise((done) => setTimeout(done, RETRY_MS));
    this.isAsking = false;
    return true;
  }
}
