// Tokens that follow each key. live.py is the other end.
//
// The field is Streamlit's own and is only listened to, so no key is lost and the caret stays put.

import { all, make, mark } from "../../render/player/script/dom.js";
import { redraw } from "../../render/player/script/redraw.js";
import { ask } from "../../ui/script/ask.js";

const FIELD = ".st-key-text-live textarea";

/**
 * @typedef {{address: string, text: string, settings: string, marks: Marks, labels: Labels}} Given
 * @typedef {{root: number, nodes: FlatNode[]}} Packed
 * @typedef {Packed & {ids: number[], words: string[], cursor: number, isWhole: boolean}} Drawn
 */

const views = /** @type {WeakMap<HTMLElement, LiveTokens>} */ (new WeakMap());

/** @param {Mounting<Given>} mounting */
export default function mount({ parentElement, data, setTriggerValue }) {
  let view = views.get(parentElement);
  if (!view?.root.isConnected) view = new LiveTokens(parentElement, data);
  views.set(parentElement, view);
  view.lead = (where) => setTriggerValue("lead", where);
  mark(view.root, data.marks);
  view.receive(data);
}

class LiveTokens {
  picture = make("div", { class: "live-picture" });
  card = make("div", { class: "token-card" });
  problem = make("p", { role: "alert" });
  waiting = make("p", { role: "status" });
  root = make(
    "div",
    { class: "bpe live-tokens" },
    this.waiting,
    this.picture,
    this.card,
    this.problem,
  );
  /** @type {string | null} What is in the field, until the page has heard of it. */
  typed = null;
  cursor = 0;
  /** @type {Drawn | undefined} */
  drawn;
  isAsking = false;
  isOutdated = false;
  /** @type {{id: number, word: string} | undefined} The token on the card. */
  pointed;
  isHeld = false;
  /** @type {(where: object) => void} */
  lead = () => {};

  /**
   * @param {HTMLElement} parent
   * @param {Given} given
   */
  constructor(parent, given) {
    this.given = given;
    parent.append(this.root);
    const lifetime = new AbortController();
    /** @param {Event} event */
    const noticed = (event) => (this.root.isConnected ? this.follow(event) : lifetime.abort());
    for (const type of ["input", "selectionchange"]) {
      addEventListener(type, noticed, { capture: true, signal: lifetime.signal });
    }
    this.picture.onpointerover = ({ target }) => this.isHeld || this.point(target);
    this.picture.onclick = ({ target }) => this.hold(target);
    this.picture.addEventListener("focusin", ({ target }) => this.point(target));
    this.card.onclick = ({ target }) => {
      const page = target instanceof HTMLElement && target.dataset.leads;
      if (page) this.lead({ page, ...this.pointed });
    };
  }

  /** @param {Given} given */
  receive(given) {
    const isEcho = given.text === this.typed && given.settings === this.given.settings;
    if (given.text === this.typed || !document.activeElement?.matches(FIELD)) this.typed = null;
    this.given = given;
    const isDrawn = !(this.isAsking || this.waiting.textContent || this.problem.textContent);
    if (isEcho && isDrawn) return;
    this.clearCard();
    this.refresh();
  }

  /** @param {Event} event A key, or a move of the cursor. */
  follow({ type }) {
    const field = document.activeElement;
    if (!(field instanceof HTMLTextAreaElement && field.matches(FIELD))) return;
    const hasMoved = field.selectionEnd !== this.cursor;
    this.cursor = field.selectionEnd;
    if (type === "input") {
      this.typed = field.value === this.given.text ? null : field.value;
      if (this.pointed) this.clearCard();
    }
    if (type === "input" || (hasMoved && this.drawn?.isWhole === false)) this.refresh();
  }

  /** One question is out at a time, so that quick typing never builds a queue. */
  async refresh() {
    this.isOutdated = true;
    if (this.isAsking) return;
    this.isAsking = true;
    this.picture.ariaBusy = "true";
    while (this.isOutdated) {
      this.isOutdated = false;
      const text = this.typed ?? this.given.text;
      const question = { text, cursor: [...text.slice(0, this.cursor)].length }; // as Python counts
      try {
        const answer = await (await ask(this.given.address, question)).json();
        this.waiting.textContent = answer.isWaiting ? this.given.labels.waiting : "";
        if (!answer.isWaiting) this.draw(answer);
      } catch (error) {
        this.waiting.textContent = "";
        this.problem.textContent = /** @type {Error} */ (error).message;
      }
    }
    this.isAsking = false;
    this.picture.ariaBusy = "false";
  }

  /** @param {Drawn} drawn */
  draw(drawn) {
    this.drawn = drawn;
    this.problem.textContent = "";
    redraw(this.picture, drawn.nodes, drawn.root);
    const [box] = all(this.picture, ".token-lines");
    const chip = this.chips()[Math.min(drawn.cursor, drawn.ids.length - 1)];
    if (!chip) return;
    const [inner, outer] = [chip.getBoundingClientRect(), box.getBoundingClientRect()];
    const isInView = inner.top >= outer.top && inner.bottom <= outer.bottom;
    if (!isInView) box.scrollTop += inner.top - outer.top - outer.height / 2;
  }

  chips() {
    return all(this.picture, "[data-token]");
  }

  /** @param {EventTarget | null} target */
  hold(target) {
    this.isHeld = target instanceof Element && target.closest("[data-token]") !== null;
    this.point(target);
  }

  /** @param {EventTarget | null} target */
  async point(target) {
    const chip = target instanceof Element && target.closest("[data-token]");
    if (!(chip instanceof HTMLElement && this.drawn)) return;
    const place = this.chips().indexOf(chip);
    const pointed = { id: this.drawn.ids[place], word: this.drawn.words[place] };
    this.pointed = pointed;
    this.markId(place);
    const response = await ask(this.given.address, { id: pointed.id }).catch(() => null);
    /** @type {Packed | undefined} */
    const card = await response?.json();
    if (card && this.pointed === pointed) redraw(this.card, card.nodes, card.root);
  }

  /** @param {number} place */
  markId(place) {
    const list = all(this.picture, ".token-ids")[0];
    const ids = this.drawn?.ids ?? [];
    if (!list.firstChild) return;
    const end = ids.slice(0, place + 1).join(" ").length;
    const range = new Range();
    range.setStart(list.firstChild, end - `${ids[place]}`.length);
    range.setEnd(list.firstChild, end);
    CSS.highlights?.set("pointed-id", new Highlight(range));
    list.scrollTop += range.getBoundingClientRect().top - list.getBoundingClientRect().top - 4;
  }

  clearCard() {
    this.pointed = undefined;
    this.isHeld = false;
    this.card.textContent = this.given.labels.hint;
    CSS.highlights?.delete("pointed-id");
  }
}
