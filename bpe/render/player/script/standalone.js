// The player in a file of its own, which holds the whole film. See standalone.py.

import { lightUpTokens } from "../../highlight.js";
import { all } from "./dom.js";
import { Player } from "./player.js";

const wholeFilm = JSON.parse(all(document, "#film")[0].textContent ?? "");
const onlyPlayer = new Player(all(document, "main")[0], wholeFilm);
onlyPlayer.receive(wholeFilm);
lightUpTokens();

addEventListener("keydown", (event) => {
  if (event.key !== "PageDown" && event.key !== "PageUp") return;
  event.preventDefault();
  onlyPlayer.press(event.key === "PageDown" ? 1 : -1);
});
