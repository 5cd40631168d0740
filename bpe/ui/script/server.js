// Messages to the server, and knowing when the page has been drawn in answer to them.

const DRAWN_MS = 50; // for the rest of a run's elements to reach the screen

export const server = {
  /** The server's name for this visit. */
  session: "",
  /** The ID of the last message, until it is answered. */
  awaited: "",
  /** @type {(message: object) => void} */
  post: () => {},
  /** @type {(() => void)[]} */
  waiting: [],

  /**
   * @param {object} message
   * @param {() => void} [then] Called once the answer is on screen.
   */
  send(message, then) {
    this.awaited = `${Date.now()} ${Math.random()}`;
    if (then) this.waiting.push(then);
    this.post({ ...message, id: this.awaited });
  },

  answered() {
    this.awaited = "";
    for (const then of this.waiting.splice(0)) setTimeout(then, DRAWN_MS);
  },
};
