// The player as a component of a page. ui/player.py is the other end.

import { Player } from "./player.js";

const players = /** @type {WeakMap<HTMLElement, Player>} */ (new WeakMap());

/** @param {Mounting<Delivery & {window: string}>} mounting */
export default function mount({ parentElement, data, setStateValue }) {
  let player = players.get(parentElement);
  if (!player?.root.isConnected) player = new Player(parentElement, data);
  players.set(parentElement, player);
  player.report = (view) => setStateValue("view", view);
  player.receive({ ...data, ...JSON.parse(data.window) });
}
