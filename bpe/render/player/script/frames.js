// The frames that have arrived. A long film comes in windows, which are asked for ahead of need.

const RETRY_MS = 1000;
const AHEAD_IN_PLAY = 15;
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
   * Fetch a window of the frames near a step. Returns whether there was one to ask for.
   * @param {number} step
   * @param {number} heading 1 when the user is going forward, and -1 when back.
   * @param {boolean} isPlaying
   */
  async fetchNear(step, heading, isPlaying) {
    const ahead = isPlaying ? AHEAD_IN_PLAY : this.size * 0.75;
    const missing =
      this.firstMissing(step, heading, ahead) ?? this.firstMissing(step, -heading, this.size / 5);
    if (missing === undefined || this.isAsking || !this.source) return false;
    this.isAsking = true;
    const start = missing < step ? Math.max(0, missing - this.size + 1) : missing;
    const window = await this.source(start).catch(() => null);
    if (window?.film === this.film) this.receive(window);
    else await new Promise((done) => setTimeout(done, RETRY_MS));
    this.isAsking = false;
    return true;
  }

  /**
   * @param {number} step
   * @param {number} heading
   * @param {number} distance
   */
  firstMissing(step, heading, distance) {
    for (let gone = 0; gone <= distance; gone++) {
      const each = step + heading * gone;
      if (each >= 0 && each <= this.last && !this.held.has(each)) return each;
    }
  }
}
