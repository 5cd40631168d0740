// The score of predictions. It belongs to one run, and the tab keeps it through a reload.

const GAMES = "bpe-lab-games";
const MOST_GAMES = 20;

export class Score {
  right = 0;
  guesses = 0;
  revealed = 0; // the winners of all steps before this one have been on screen

  /** @param {string} [game] Names the run. Without it, nothing is kept. */
  constructor(game) {
    this.game = game;
    if (game) Object.assign(this, storedGames()[game]);
  }

  /** @param {Place} place What is on screen. */
  see({ step, beat }) {
    const revealed = beat === "guess" || beat === "merge" ? step : step + 1;
    if (revealed <= this.revealed) return;
    this.revealed = revealed;
    if (this.game) setTimeout(() => this.store()); // after the step is drawn
  }

  /**
   * Returns whether it counted, as it does not if the winner was seen before.
   * @param {number} step
   * @param {boolean} isRight
   */
  guess(step, isRight) {
    if (step < this.revealed) return false;
    this.guesses += 1;
    this.right += Number(isRight);
    this.see({ step, beat: "pick" });
    return true;
  }

  store() {
    const others = Object.entries(storedGames()).filter(([game]) => game !== this.game);
    const latest = [...others, [this.game, this]].slice(-MOST_GAMES);
    try {
      sessionStorage.setItem(GAMES, JSON.stringify(Object.fromEntries(latest)));
    } catch {
      // Storage can be switched off. The score then lasts as long as the player.
    }
  }
}

function storedGames() {
  try {
    return JSON.parse(sessionStorage.getItem(GAMES) ?? "{}");
  } catch {
    return {};
  }
}
