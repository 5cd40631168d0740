// The player. It draws frames that Python computed (see film.py) and knows nothing of tokenizing.

const SVG_TAGS = new Set(["svg", "g", "path", "circle", "text", "rect", "line"]);
const ICONS = {
  first: "M2 2h2v12H2zM14 2v12L5 8z",
  previous: "M10.5 1.5 12 3 7 8l5 5-1.5 1.5L4 8z",
  next: "M5.5 1.5 4 3l5 5-5 5 1.5 1.5L12 8z",
  last: "M12 2h2v12h-2zM2 2v12l9-6z",
};
const SPEEDS = [0.5, 1, 2, 5, 20]; // steps a second
const BEATS = { count: "1 Count the pairs", pick: "2 Pick the winner", merge: "3 Merge" };
const ZOOMS = [2.1, 1.8, 1.55, 1.35, 1.2, 1.08, 1, 0.92, 0.84, 0.76, 0.68];
const PAUSE_MS = 350; // the page hears of a step only once the user rests this long
const RETRY_MS = 4000;
const MOST_FRAMES = 1200;

function make(tag, attributes = {}, ...children) {
  const element = SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on") && typeof value === "function") element[name] = value;
    else element.setAttribute(name, value);
  }
  element.append(...children); // strings become text nodes, never markup
  return element;
}

const sources = new WeakMap(); // the row of a window's table that each element was built from

function build(nodes, row) {
  if (typeof row === "string") return row;
  const [tag, attributes, ...children] = nodes[row];
  const element = make(tag, attributes, ...children.map((child) => build(nodes, child)));
  sources.set(element, nodes[row]);
  return element;
}

/** Give `parent` these children. Most of a frame is as in the last one, and is left alone. */
function fill(parent, nodes, rows) {
  const present = [...parent.childNodes];
  rows.forEach((row, i) => {
    const [old, source] = [present[i], sources.get(present[i])];
    const wanted = typeof row === "string" ? null : nodes[row];
    if (!old) parent.append(build(nodes, row));
    else if (wanted ? wanted === source : !source && old.data === row) return;
    else if (wanted && source && sameElement(source, wanted)) {
      sources.set(old, wanted);
      fill(old, nodes, wanted.slice(2));
    } else old.replaceWith(build(nodes, row));
  });
  for (const extra of present.slice(rows.length)) extra.remove();
}

/** A new token is always built afresh, so that its animation starts. */
function sameElement([tag, attributes], [otherTag, others]) {
  return tag === otherTag && attributes.class !== "token new" && JSON.stringify(attributes) === JSON.stringify(others);
}

class Player {
  /** Its owner sets `report(view)`, which tells the page where the player is, and which frames it wants. */
  constructor(parent, data) {
    this.frames = new Map();
    this.score = [0, 0];
    this.root = make("div", { class: "bpe player", tabindex: -1, role: "group", "aria-label": "Player" });
    this.stage = make("div", { class: "stage", onclick: (event) => this.clicked(event) });
    this.announcer = make("div", { class: "announcer", "aria-live": "polite", "aria-atomic": "true" });
    this.noun = data.noun;
    const [transport, options] = [this.transport(), this.options()];
    const rows = data.hasBeats ? [transport, options] : [transport];
    rows.at(-1).append(this.projectButton);
    this.root.append(...rows, this.stage, this.announcer);
    parent.append(this.root);
    this.onkey = (event) => this.pressed(event);
    document.addEventListener("keydown", this.onkey);
    addEventListener("bpe-report", (event) => {
      if (!this.root.isConnected || !(this.timer || this.resting)) return;
      event.preventDefault();
      this.stop();
      this.settle();
    });
    new ResizeObserver(() => requestAnimationFrame(() => this.resized())).observe(this.stage);
    new MutationObserver((_, observer) => {
      if (this.root.isConnected) this.publish("[data-follows]:empty");
      else observer.disconnect();
    }).observe(document.body, { childList: true, subtree: true });
  }

  button(name, content, action, classes = "") {
    const onclick = (event) => {
      action();
      // After a mouse click, the space bar should play and not press this button again.
      if (event.detail) this.root.focus({ preventScroll: true });
    };
    const icon = ICONS[content] && make("svg", { viewBox: "0 0 16 16", "aria-hidden": "true" }, make("path", { d: ICONS[content] }));
    const label = icon ? { "aria-label": name, title: name } : {};
    return make("button", { type: "button", class: classes, onclick, ...label }, icon || name);
  }

  transport() {
    const byHand = (move) => () => (this.stop(), move());
    this.back = [
      this.button("First step", "first", byHand(() => this.go(0))),
      this.button(`Previous ${this.noun}`, "previous", byHand(() => this.go(this.step - 1))),
    ];
    this.on = [
      this.button(`Next ${this.noun}`, "next", byHand(() => this.go(this.step + 1)), "main"),
      this.button("Last step", "last", byHand(() => this.go(this.last))),
    ];
    this.playButton = this.button("Play", "", () => this.toggle());
    this.playButton.style.width = "4.2em";
    this.speed = make("select", { "aria-label": "Speed, in steps a second", onchange: () => this.timer && this.play() },
      ...SPEEDS.map((value) => make("option", { value }, `${value}×`)));
    this.speed.value = 1;
    this.scrubber = make("input", { type: "range", min: 0, "aria-label": "Step", oninput: byHand(() => this.go(+this.scrubber.value)) });
    this.counter = make("span", { class: "counter" });
    return make("div", { class: "controls" }, ...this.back, ...this.on, this.playButton, this.speed, this.scrubber, this.counter);
  }

  options() {
    const check = (name, title) => {
      const box = make("input", { type: "checkbox", onchange: () => this.go(this.step) });
      box.onclick = (event) => event.detail && this.root.focus({ preventScroll: true });
      return [box, make("label", { title }, box, name)];
    };
    const [slowly, slowLabel] = check("Beat by beat", "The keys and Play go one beat at a time");
    const [predict, predictLabel] = check("Predict the merge", "Hide the winner until you have chosen");
    Object.assign(this, { slowly, predict, tally: make("b") });
    this.beats = Object.entries(BEATS).map(([beat, name]) =>
      [beat, this.button(name, "", () => (this.stop(), this.toBeat(beat)))]);
    this.projectButton = this.button("Projector", "", () => this.project(!this.projector), "project");
    return make("div", { class: "controls options" }, ...this.beats.map(([, button]) => button), slowLabel, predictLabel, this.tally);
  }

  /** Take a window of frames. The page moves the player only by changing `revision`. */
  receive(data) {
    const newFilm = data.film !== this.film;
    const moved = data.revision !== this.revision;
    if (newFilm || this.frames.size > MOST_FRAMES) this.frames.clear();
    Object.assign(this, { film: data.film, revision: data.revision, last: data.last, size: data.size });
    data.frames.forEach((frame, i) => this.frames.set(data.start + i, { ...frame, nodes: data.nodes }));
    if (newFilm || this.wanted === data.start) this.wanted = null;
    this.scrubber.max = this.last;
    if (moved) {
      // The page may have built the player anew, in which case it goes on where it was.
      const before = globalThis.bpeLastView;
      const view = before?.film === data.film && before.revision === data.revision ? before.view : data.view;
      const { step = 0, pick = "", beat, predict, slowly, projector } = view;
      this.stop();
      this.predict.checked = predict;
      this.slowly.checked = slowly;
      this.project(projector, false);
      Object.assign(this, { step, picked: pick, beat: beat ?? "all", rested: view });
      if (predict) this.beat = "guess";
    }
    this.step = Math.min(this.step, this.last);
    if (newFilm || moved || this.drawn !== this.step) this.draw(false);
    if (newFilm) this.resized();
    this.fetch();
  }

  go(step, beat) {
    const to = Math.max(0, Math.min(step, this.last));
    if (to === this.step && step !== to) return;
    const forward = to === this.step + 1;
    this.step = to;
    this.picked = "";
    this.beat = beat ?? (this.predict.checked ? "guess" : this.slowly.checked ? "count" : "all");
    this.draw(forward);
    this.fetch();
    this.rest();
  }

  toBeat(beat) {
    if (beat === "merge") this.go(this.step + 1, beat);
    else this.go(this.step, beat);
  }

  /** What the keys and Play do: a whole step, or one beat of it. */
  advance(by) {
    if (!this.slowly.checked || this.predict.checked) return this.go(this.step + by);
    const order = ["merge", "count", "pick"];
    const place = Math.max(1, this.step * 3 + order.indexOf(this.beat === "all" ? "pick" : this.beat) + by);
    this.go(Math.floor(place / 3), order[place % 3]);
  }

  draw(forward) {
    const frame = this.frames.get(this.step);
    const counter = `${this.noun[0].toUpperCase()}${this.noun.slice(1)} ${this.step.toLocaleString("en")} of ${this.last.toLocaleString("en")}`;
    Object.assign(this.root.dataset, { step: this.step, beat: this.beat });
    this.counter.textContent = counter;
    this.scrubber.value = this.step;
    this.scrubber.setAttribute("aria-valuetext", counter);
    for (const button of this.back) button.setAttribute("aria-disabled", this.step === 0);
    for (const button of this.on) button.setAttribute("aria-disabled", this.step === this.last);
    for (const [beat, button] of this.beats) button.setAttribute("aria-pressed", beat === this.beat);
    this.stage.setAttribute("aria-busy", !frame);
    this.drawn = frame ? this.step : null;
    if (!frame) return;

    this.root.classList.remove("guessed");
    this.stage.classList.toggle("forward", forward && !(this.timer && this.speed.value > 2));
    fill(this.stage, frame.nodes, [frame.stage]);
    this.pick(this.picked || (["all", "pick"].includes(this.beat) ? frame.picked : ""));
    this.fit(false);
    const told = this.beat === "all" ? frame.say : this.stage.querySelector(".story")?.innerText;
    this.announcer.textContent = this.timer && this.speed.value > 1 ? "" : `${counter}. ${told}`;
    requestAnimationFrame(() => setTimeout(() => this.publish("[data-follows]"), 20)); // after the paint
  }

  /** Panels are parts of a frame that stand elsewhere on the page, as [data-follows="name"]. */
  publish(holders) {
    const frame = this.frames.get(this.step);
    for (const holder of document.querySelectorAll(holders)) {
      const row = frame?.panels[holder.dataset.follows];
      if (row !== undefined) fill(holder, frame.nodes, [row]);
    }
  }

  pick(key) {
    for (const element of this.stage.querySelectorAll("[data-pair], button[data-pick], [data-picked-by]")) {
      const { pair, pick, pickedBy } = element.dataset;
      if (pair) element.classList.toggle("marked", pair === key);
      else element.classList.toggle("picked", (pick ?? pickedBy) === key);
    }
  }

  clicked(event) {
    const key = event.target.closest("[data-pick]")?.dataset.pick;
    if (!key || this.drawn !== this.step) return;
    this.stop();
    if (this.beat === "merge") this.go(this.step, "count");
    if (this.beat === "guess") {
      const right = this.stage.querySelector(`[data-right][data-pick="${CSS.escape(key)}"]`);
      this.score = [this.score[0] + (right ? 1 : 0), this.score[1] + 1];
      this.tally.textContent = `${this.score[0]} of ${this.score[1]} right`;
      this.root.dataset.beat = this.beat = "pick";
      this.root.classList.add("guessed");
      this.on[0].focus({ preventScroll: true });
    }
    this.picked = key;
    this.rest();
    this.pick(key);
    this.fit(false);
    this.announcer.textContent = this.stage.querySelector(".sums")?.innerText ?? "";
  }

  /** The stage takes what is left of the first screen. */
  resized() {
    let above = this.stage.getBoundingClientRect().top;
    for (let box = this.root; box; box = box.parentElement) above += box.scrollTop;
    if (!this.projector) this.stage.style.setProperty("--above", `${Math.round(above)}px`);
    this.fit(true);
  }

  /** Use the largest type that fits. It only shrinks within a film, so that words stay put. */
  fit(afresh) {
    const box = this.stage.querySelector(".fit");
    if (!box) return;
    const narrow = this.root.clientWidth < 640;
    if (afresh || this.zoom === undefined) this.zoom = narrow ? ZOOMS.indexOf(1.2) : 0;
    for (; ; this.zoom++) {
      this.stage.style.setProperty("--zoom", ZOOMS[this.zoom]);
      const fits = box.scrollHeight <= box.clientHeight && box.scrollWidth <= box.clientWidth;
      if (fits || this.zoom === ZOOMS.length - 1 || (narrow && ZOOMS[this.zoom] < 1)) return;
    }
  }

  toggle() {
    if (this.timer) return this.stop();
    if (this.step === this.last) this.go(0);
    this.play();
  }

  play() {
    clearInterval(this.timer);
    this.playButton.textContent = "Pause";
    this.timer = setInterval(() => {
      if (this.step === this.last || !this.root.isConnected) this.stop();
      else if (this.frames.has(this.step + 1)) this.advance(1);
      else this.fetch();
    }, 1000 / this.speed.value);
  }

  stop() {
    if (!this.timer) return;
    clearInterval(this.timer);
    this.timer = null;
    this.playButton.textContent = "Play";
    this.rest();
  }

  project(on, byUser = true) {
    this.projector = Boolean(on);
    this.root.classList.toggle("projector", this.projector);
    this.projectButton.textContent = on ? "Leave projector" : "Projector";
    if (byUser) this.rest();
  }

  pressed(event) {
    if (!this.root.isConnected) return document.removeEventListener("keydown", this.onkey);
    if (event.altKey || event.ctrlKey || event.metaKey || event.defaultPrevented) return;
    const target = event.composedPath()[0];
    const inside = this.root.contains(target);
    const typing = "input, textarea, select, canvas, [contenteditable], [role=slider], [role=radio], [role=tab], [role=option], [role=menuitem]";
    const clicker = this.projector && { PageDown: 1, PageUp: -1 }[event.key];
    if (!clicker && target.closest?.(inside ? "select" : typing)) return;
    const by = clicker || { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (by) this.stop(), this.advance(by);
    else if (event.key === " " && !target.closest?.("button, summary, a, [type=checkbox]")) this.toggle();
    else if (event.key === "Home" && inside) this.stop(), this.go(0);
    else if (event.key === "End" && inside) this.stop(), this.go(this.last);
    else if (event.key === "Escape" && this.projector) this.project(false);
    else return;
    event.preventDefault();
  }

  /** Ask for the window that is missing nearest to here, before the user gets there. */
  fetch() {
    const near = [0, this.size * 0.75, -this.size / 4].map((by) => Math.max(0, Math.min(this.step + by, this.last)));
    const missing = near.find((step) => !this.frames.has(step));
    if (missing === undefined) return;
    const start = missing - (missing % this.size);
    if (this.wanted != null && Date.now() - this.askedAt < RETRY_MS) return;
    Object.assign(this, { wanted: start, askedAt: Date.now() });
    this.tell();
    setTimeout(() => this.root.isConnected && this.fetch(), RETRY_MS + 50);
  }

  rest() {
    clearTimeout(this.resting);
    this.resting = setTimeout(() => this.settle(), PAUSE_MS);
    if (this.timer && !(Date.now() - this.toldAt < 400)) {
      this.toldAt = Date.now();
      dispatchEvent(new CustomEvent("bpe-step", { detail: this.step }));
    }
  }

  settle() {
    clearTimeout(this.resting);
    this.resting = null;
    if (this.timer || !this.root.isConnected) return;
    const beat = this.beat === "guess" ? "all" : this.beat;
    const pick = this.predict.checked ? "" : this.picked;
    this.rested = { step: this.step, pick, beat, predict: this.predict.checked, slowly: this.slowly.checked, projector: this.projector };
    this.tell();
  }

  tell() {
    globalThis.bpeLastView = { film: this.film, revision: this.revision, view: this.rested };
    this.report({ ...this.rested, revision: this.revision, wanted: this.wanted ?? null, sent: Date.now() });
  }
}

const players = new WeakMap();

export default function mount({ parentElement, data, setStateValue }) {
  if (!players.get(parentElement)?.root.isConnected) players.set(parentElement, new Player(parentElement, data));
  const player = players.get(parentElement);
  player.report = (view) => setStateValue?.("view", view);
  player.receive(data.window ? { ...data, ...JSON.parse(data.window) } : data);
}
