// The order in which the keys and Play go through a film.

/**
 * The parts of one step. "merge" shows the merge that led to it, so step 0 has none.
 * @param {number} step
 * @param {Mode} mode
 * @returns {Beat[]}
 */
export function beatsOf(step, { slowly, predict }) {
  if (!slowly && !predict) return ["all"];
  /** @type {Beat[]} */
  const choosing = [predict ? "guess" : "count", "pick"];
  return slowly && step > 0 ? ["merge", ...choosing] : choosing;
}

/**
 * Where a step opens when the user jumps to it.
 * @param {Mode} mode
 */
export function openingBeat(mode) {
  return beatsOf(0, mode)[0];
}

/**
 * The place after this one (`by` is 1) or before it (-1). Its step may lie outside the film.
 * @param {Place} place
 * @param {number} by
 * @param {Mode} mode
 * @returns {Place}
 */
export function neighbour({ step, beat }, by, mode) {
  const beats = beatsOf(step, mode);
  const index = beats.includes(beat) ? beats.indexOf(beat) : beats.length - 1;
  if (beats[index + by]) return { step, beat: beats[index + by] };
  const others = beatsOf(step + by, mode);
  return { step: step + by, beat: others[by > 0 ? 0 : others.length - 1] };
}
