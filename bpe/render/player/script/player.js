// The player. It draws frames that Python computed (see film.py) and knows nothing of tokenizing.

import { beatsOf, neighbour, openingBeat } from "./beats.js";
import { Controls } from "./controls.js";
import { all, make } from "./dom.js";
import { Frames } from "./frames.js";
import { listenToKeys } from "./keyboard.js";
import { Score } from "./score.js";
import { drawPanels, Stage } from "./stage.js";

/**
 * Put off what the user is not waiting for.
 * @param {() => unknown} work
 */
function afterPaint(work) {
  requestAnimationFrame(() => setTimeout(work, 20));
}

export class Player {
  frames = new Frames();
  stage = new Stage();
  lifetime = new AbortController();
  step = 0;
  heading = 1; // or -1, after a step back
  /** @type {Beat} */
  beat = "all";
  picked = "";
  score = new Score();
  revision = "";
  playing = 0; // a timer, or 0

  /**
   * @param {HTMLElement} parent
   * @param {Delivery} data
   */
  constructor(parent, data) {
    this.controls = new Controls(this, data);
    this.announcer = make("div", {
      class: "announcer",
      "aria-live": "polite",
      "aria-atomic": "true",
    });
    const about = { class: "bpe player", tabindex: -1, role: "group" };
    this.root = make("div", about, this.controls.row, this.stage.element, this.announcer);
    parent.append(this.root);
    this.stage.element.onclick = (event) => this.clicked(event);
    listenToKeys(this);
    this.listenToPage();
  }

  get isPlaying() {
    return this.playing !== 0;
  }

  get frame() {
    return this.frames.held.get(this.step);
  }

  listenToPage() {
    const { signal } = this.lifetime;
    /** @param {CustomEvent<Click>} event Cancelling it says that the player has acted on it. */
    const takeClicker = (event) => {
      const { by, from, to } = event.detail;
      if (this.root.isConnected && this.press(by, from, to)) event.preventDefault();
    };
    addEventListener("bpe-halt", () => this.stop(), { signal });
    addEventListener("bpe-click", takeClicker, { signal });
    addEventListener("resize", () => this.stage.measure(), { signal });
    // The style sheet, the side bar and the lines above the player can each come late.
    const sizes = new ResizeObserver(() => requestAnimationFrame(() => this.stage.measure()));
    sizes.observe(this.controls.row);
    const page = new MutationObserver(() => {
      if (!this.root.isConnected) page.disconnect();
      else if (this.frame) drawPanels(this.frame, "[data-follows]:empty");
    });
    page.observe(document.body, { childList: true, subtree: true });
  }

  /**
   * Take a window of frames. The page moves the player only by changing `revision`.
   * @param {Delivery} data
   */
  receive(data) {
    const isNewFilm = data.film !== this.frames.film;
    const isMoved = data.revision !== this.revision;
    const wasBlank = !this.frame;
    this.root.classList.toggle("projector", data.projector);
    if (isNewFilm) {
      // A change of language brings a new film.
      this.root.ariaLabel = data.labels.player;
      this.controls.name(data.labels);
    }
    this.frames.receive(data);
    this.revision = data.revision;
    if (isMoved) {
      // The page may have built the player anew, in which case it goes on where it was.
      const before = globalThis.bpeLastView;
      const isSame = before?.revision === data.revision;
      this.open(isSame ? before : data.view);
      if (!isSame) this.forget();
    }
    this.step = Math.min(this.step, data.last);
    if (data.game !== this.score.game) this.score = new Score(data.game);
    if (isNewFilm || isMoved || wasBlank) this.draw(false);
    if (isNewFilm || isMoved) this.stage.measure();
    this.fetch();
  }

  /** @param {Partial<View>} view */
  open(view) {
    const { step = 0, pick = "", beat = "all", predict = false, slowly = false } = view;
    this.stop();
    this.controls.predict.checked = predict;
    this.controls.slowly.checked = slowly;
    const mode = { predict, slowly };
    const fits = !(predict || slowly) || beatsOf(step, mode).includes(beat);
    Object.assign(this, { step, picked: pick, beat: fits ? beat : openingBeat(mode) });
  }

  /** The page has moved the player, so where the user had put it no longer counts. */
  forget() {
    globalThis.bpeLastView = undefined;
    dispatchEvent(new CustomEvent("bpe-view", { detail: null }));
  }

  /**
   * What the buttons and the slider do.
   * @param {number} step
   */
  jump(step) {
    this.stop();
    if (step < 0 || step > this.frames.last) return;
    this.go({ step, beat: openingBeat(this.controls.mode) });
  }

  /**
   * What a key does: one step, or one part of it. Returns whether there was anywhere to go.
   * @param {number} by
   */
  press(by, from = 0, to = Number.POSITIVE_INFINITY) {
    this.stop();
    return this.advance(by, from, to);
  }

  /** @param {number} by */
  advance(by, from = 0, to = Number.POSITIVE_INFINITY) {
    const place = neighbour(this, by, this.controls.mode);
    if (by > 0 ? place.step > Math.min(to, this.frames.last) : place.step < from) return false;
    this.go(place);
    return true;
  }

  /** @param {Place} place */
  go({ step, beat }) {
    const isForward = step === this.step + 1;
    this.heading = step === this.step - 1 || step === this.frames.last ? -1 : 1;
    Object.assign(this, { step, beat, picked: "" });
    this.draw(isForward && !(this.playing && Number(this.controls.speed.value) > 2));
    if (this.frame) afterPaint(() => this.fetch());
    else this.fetch();
    this.rest();
  }

  /** @param {boolean} animated */
  draw(animated) {
    const { frame, stage } = this;
    Object.assign(this.root.dataset, { step: this.step, beat: this.beat });
    this.controls.show(this.step, this.frames.last);
    stage.element.setAttribute("aria-busy", `${!frame}`);
    if (!frame) return;

    this.score.see(this);
    this.controls.showScore(this.score);
    this.root.classList.remove("guessed");
    stage.draw(frame, animated);
    stage.letterBars(this.controls.mode.predict);
    stage.pick(this.picked || (["all", "pick"].includes(this.beat) ? frame.picked : ""));
    const told = this.beat === "all" ? frame.say : stage.textOf(".story");
    const isTooFast = this.playing && Number(this.controls.speed.value) > 1;
    this.announcer.textContent = isTooFast ? "" : `${this.controls.counter.textContent}. ${told}`;
    stage.fit(); // this lays the page out, so it comes after all the changes
    if (animated) stage.land();
    afterPaint(() => this.frame && drawPanels(this.frame, "[data-follows]"));
  }

  /** @param {MouseEvent} event */
  clicked({ target, detail }) {
    const key =
      target instanceof Element && target.closest("[data-pick]")?.getAttribute("data-pick");
    if (!key || !this.frame) return;
    // The second half of a double click lands on whatever the prediction has just revealed.
    if (detail > 1 && this.root.classList.contains("guessed")) return;
    if (this.beat === "guess" && this.step === this.frames.last) return;
    this.stop();
    this.root.classList.remove("guessed");
    if (this.beat === "guess") this.judge(key);
    else if (this.beat === "merge") return this.jump(this.step);
    this.picked = key;
    this.stage.pick(key);
    this.stage.fit();
    this.announcer.textContent = this.stage.textOf(".sums");
    this.rest();
  }

  /** @param {string} key The pair that was predicted. */
  judge(key) {
    const winners = all(this.stage.element, "[data-right]").map((each) => each.dataset.pick);
    const counted = this.score.guess(this.step, winners.includes(key));
    this.controls.showScore(this.score, counted);
    this.beat = "pick";
    this.root.dataset.beat = this.beat;
    this.root.classList.add("guessed");
    this.controls.on[0].focus({ preventScroll: true });
  }

  toggle() {
    if (this.playing) return this.stop();
    if (this.step === this.frames.last) this.jump(0);
    this.play();
  }

  play() {
    const tick = () => {
      const isNextHere = this.step === this.frames.last || this.frames.held.has(this.step + 1);
      if (!this.root.isConnected) this.stop();
      else if (!isNextHere) this.fetch();
      else if (!this.advance(1)) this.stop();
    };
    clearInterval(this.playing);
    this.playing = setInterval(tick, 1000 / Number(this.controls.speed.value));
    this.controls.showPlaying(true);
  }

  stop() {
    if (!this.playing) return;
    clearInterval(this.playing);
    this.playing = 0;
    this.controls.showPlaying(false);
  }

  async fetch() {
    const fetchNear = () => this.frames.fetchNear(this.step, this.heading, this.isPlaying);
    while (this.root.isConnected && (await fetchNear())) {
      if (this.stage.element.ariaBusy === "true") this.draw(false);
    }
  }

  /** Tell the page where the user has moved the player. */
  rest() {
    const { step, controls, revision } = this;
    const beat = this.beat === "guess" ? "all" : this.beat;
    const pick = controls.mode.predict ? "" : this.picked;
    globalThis.bpeLastView = { step, beat, pick, ...controls.mode, revision };
    dispatchEvent(new CustomEvent("bpe-view", { detail: globalThis.bpeLastView }));
  }
}
