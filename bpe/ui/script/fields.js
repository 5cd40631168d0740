// Fields that the user has typed in, and that the server may not have heard of yet.
// `typed_in` in controls.py is the other end.

import { FIELD } from "./streamlit.js";

const FIELD_BYTES = 11 * 2 ** 20; // as in limits.py
const SHORT_INPUT = 100; // characters; a key is not worth measuring the page for
const WIDGET = '[class*="st-key-widget-"]';

/** @type {Set<HTMLInputElement | HTMLTextAreaElement>} */
const typedIn = new Set();

export function watchFields() {
  // To a tokenizer, a capital that a phone adds makes another word.
  for (const event of ["pointerdown", "focusin"]) {
    addEventListener(event, ({ target }) => isField(target) && keepCase(target), true);
  }
  addEventListener("beforeinput", refuseTooLong, true);
  addEventListener("beforeinput", translateMarks, true);
  addEventListener("input", ({ target }) => isField(target) && typedIn.add(target), true);
}

/** @param {HTMLElement} field */
function keepCase(field) {
  field.setAttribute("autocapitalize", "none");
}

export function hasTyped() {
  return typedIn.size > 0;
}

/** The page has been drawn, so the server knows every field but the one still in use. */
export function fieldsDrawn() {
  for (const field of typedIn) if (field !== document.activeElement) typedIn.delete(field);
}

/** What those fields hold now, by the place in the state that ends each widget's name. */
export function typedFields() {
  const fields = /** @type {Record<string, string>} */ ({});
  for (const field of typedIn) {
    const place = field.closest(WIDGET)?.className.match(/st-key-widget-\S+-([0-9a-f]+)(?:\s|$)/);
    const isBadNumber = field.type === "number" && (!field.value || isOutOfRange(field));
    if (place && field.isConnected && !isBadNumber) fields[place[1]] = field.value;
  }
  return fields;
}

/** @param {HTMLInputElement | HTMLTextAreaElement} field */
function isOutOfRange({ validity }) {
  return validity.rangeOverflow || validity.rangeUnderflow;
}

/**
 * Streamlit would drop the connection, and the text with it.
 * @param {InputEvent} event
 */
function refuseTooLong(event) {
  const field = event.target;
  if (!isField(field)) return;
  const added = event.data ?? event.dataTransfer?.getData("text/plain") ?? "";
  const holder = field.closest(WIDGET);
  holder?.removeAttribute("data-refusal");
  if (added.length <= SHORT_INPUT) return;
  const selected = field.value.slice(field.selectionStart ?? 0, field.selectionEnd ?? 0);
  const texts = [...document.querySelectorAll(FIELD)].filter(isField).map((each) => each.value);
  if (new Blob([...texts, added]).size - new Blob([selected]).size <= FIELD_BYTES) return;
  event.preventDefault();
  holder?.setAttribute("data-refusal", bpeLabels.tooLongToPaste);
}

/**
 * A browser's number field does not follow the page's language. It would take the point in a
 * Portuguese 1.000 for a decimal point, and make 25 of 2,5.
 * @param {InputEvent} event
 */
function translateMarks(event) {
  if (!isField(event.target) || event.target.type !== "number") return;
  const [thousands, decimal] = [1e6, 1.5].map((sample) =>
    sample.toLocaleString(document.documentElement.lang).charAt(1),
  );
  const typed = event.data ?? "";
  const plain = typed.replaceAll(thousands, "").replaceAll(decimal, ".");
  if (plain === typed) return;
  event.preventDefault();
  if (plain) document.execCommand("insertText", false, plain);
}

/**
 * @param {EventTarget | null} target
 * @returns {target is HTMLInputElement | HTMLTextAreaElement}
 */
function isField(target) {
  return target instanceof Element && target.matches(FIELD);
}
