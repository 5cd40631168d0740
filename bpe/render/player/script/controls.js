// One row of controls, with the rest folded under "More".

import { fillIn } from "../../fill_in.js";
import { all, make } from "./dom.js";

/** @import { Player } from "./player.js" */
/** @import { Score } from "./score.js" */

const ICONS = {
  first: "M2 2h2v12H2zM14 2v12L5 8z",
  previous: "M10.5 1.5 12 3 7 8l5 5-1.5 1.5L4 8z",
  next: "M5.5 1.5 4 3l5 5-5 5 1.5 1.5L12 8z",
  last: "M12 2h2v12h-2zM2 2v12l9-6z",
};
const SPEEDS = [0.5, 1, 2, 5, 20]; // steps a second

export class Controls {
  /**
   * @param {Player} player
   * @param {Delivery} film
   */
  constructor(player, { labels, hasBeats }) {
    this.player = player;
    this.labels = labels;
    this.back = [
      this.button("first", () => player.jump(0), ICONS.first),
      this.button("previous", () => player.jump(player.step - 1), ICONS.previous),
    ];
    this.on = [
      this.button("next", () => player.jump(player.step + 1), ICONS.next),
      this.button("last", () => player.jump(player.frames.last), ICONS.last),
    ];
    this.on[0].classList.add("main");
    this.play = this.button("play", () => player.toggle());
    this.play.classList.add("play");
    this.scrubber = make("input", { type: "range", min: 0 });
    this.scrubber.oninput = () => player.jump(this.scrubber.valueAsNumber);
    this.counter = make("span", { class: "counter" });
    this.tally = make("b", { class: "tally" });

    const speeds = SPEEDS.map((value) => make("option", { value }));
    this.speed = make("select", {}, ...speeds);
    this.speed.value = "1";
    this.speed.onchange = () => player.isPlaying && player.play();
    this.slowly = this.checkbox();
    this.predict = this.checkbox();
    const options = [
      make("label", {}, labelled("span", "speed"), this.speed),
      option(this.slowly, "slowly", "aboutSlowly"),
      option(this.predict, "predict", "aboutPredict"),
    ];
    const menu = make("div", { class: "menu" }, ...options.slice(0, hasBeats ? 3 : 1));
    this.more = make("details", { class: "more" }, labelled("summary", "more"), menu);

    const transport = [...this.back, ...this.on, this.play, this.scrubber];
    this.row = make(
      "div",
      { class: "controls" },
      ...transport,
      this.tally,
      this.counter,
      this.more,
    );
  }

  /**
   * The controls stay the same when the language changes, and only get new words.
   * @param {Labels} labels
   */
  name(labels) {
    this.labels = labels;
    for (const element of all(this.row, "[data-label]")) {
      const label = labels[element.dataset.label ?? ""];
      if (element.querySelector("svg")) Object.assign(element, { ariaLabel: label, title: label });
      else element.textContent = label;
    }
    this.scrubber.ariaLabel = labels.slider;
    for (const option of this.speed.options) {
      option.text = fillIn(labels.perSecond, { speed: Number(option.value) });
    }
  }

  /** @param {boolean} isPlaying */
  showPlaying(isPlaying) {
    this.play.dataset.label = isPlaying ? "pause" : "play";
    this.play.textContent = this.labels[this.play.dataset.label];
  }

  /**
   * @param {Score} score
   * @param {boolean} wasCounted Whether the latest prediction was.
   */
  showScore({ right, guesses }, wasCounted = true) {
    const said = guesses ? [fillIn(this.labels.score, { right, guesses })] : [];
    if (!wasCounted) said.push(this.labels.notCounted);
    this.tally.textContent = said.join(" · ");
  }

  /** @returns {Mode} */
  get mode() {
    return { slowly: this.slowly.checked, predict: this.predict.checked };
  }

  /**
   * @param {number} step
   * @param {number} last
   */
  show(step, last) {
    const where = fillIn(this.labels.place, { number: step, last });
    this.counter.textContent = where;
    this.scrubber.max = `${last}`;
    this.scrubber.value = `${step}`;
    this.scrubber.setAttribute("aria-valuetext", where);
    for (const button of this.back) button.setAttribute("aria-disabled", `${step === 0}`);
    for (const button of this.on) button.setAttribute("aria-disabled", `${step === last}`);
  }

  /**
   * @param {string} label
   * @param {() => void} action
   * @param {string} [icon]
   */
  button(label, action, icon) {
    const button = make("button", { type: "button", "data-label": label });
    if (icon) {
      const shape = make("path", { d: icon });
      button.append(make("svg", { viewBox: "0 0 16 16", "aria-hidden": "true" }, shape));
    }
    button.onclick = (event) => {
      action();
      this.giveUpFocus(event);
    };
    return button;
  }

  checkbox() {
    const box = make("input", { type: "checkbox" });
    box.onchange = () => this.player.jump(this.player.step);
    box.onclick = (event) => this.giveUpFocus(event);
    return box;
  }

  /**
   * After a mouse click, the space bar should play, and not press the same control again.
   * @param {MouseEvent} event
   */
  giveUpFocus(event) {
    if (event.detail) this.player.root.focus({ preventScroll: true });
  }
}

/**
 * An element whose text `Controls.name` fills in.
 * @param {string} tag
 * @param {string} label
 */
function labelled(tag, label) {
  return make(tag, { "data-label": label });
}

/**
 * @param {HTMLInputElement} box
 * @param {string} label
 * @param {string} explanation
 */
function option(box, label, explanation) {
  const words = make("span", {}, labelled("span", label), labelled("small", explanation));
  return make("label", {}, box, words);
}
