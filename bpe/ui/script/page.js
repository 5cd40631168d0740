// What a page needs from its browser tab, apart from the player. tab.py is the other end.

import { lightUpTokens } from "../../render/highlight.js";
import { addressDrawn, followAddress, followPlayer } from "./address.js";
import { backupParts, offerBackup, saveBackup, watchConnection } from "./backup.js";
import { keepBodyClasses } from "./body_classes.js";
import { listenToClicker } from "./clicker.js";
import { listenToCopyButtons } from "./copy.js";
import { saveOnce } from "./download.js";
import { fieldsDrawn, hasTyped, watchFields } from "./fields.js";
import { holdBackClicks } from "./hold_back.js";
import { commitAtPauses } from "./pause.js";
import { addSaveMenus } from "./save_menu.js";
import { server } from "./server.js";
import { listenToStep } from "./step.js";
import { closeMenuOnChoice, keepMenuNamed } from "./streamlit.js";

/**
 * A run of a page mounts this three times: first to listen, and last with the backup's two parts.
 * While the script is still being fetched, the three can arrive in any order.
 * @typedef {object} Told
 * @property {"listen" | "large" | "small"} role
 * @property {string} session
 * @property {boolean} wantsBackup The server draws nothing until it has the backup.
 * @property {string} language
 * @property {Labels} labels
 * @property {string} languageToRemember The one that was chosen in the menu, if any.
 * @property {string} lastMessage The ID of the last message that the server has read.
 * @property {string} part
 * @property {string} query
 * @property {boolean} touched
 * @property {string} download The key of a file that has just been made, if any.
 * @property {boolean} unsaved Whether closing the tab would lose work that no file holds.
 */

const YEAR = 365 * 24 * 3600; // seconds

/** @type {Told | undefined} The end of the latest run, until it has been acted on. */
let ending;
let drawnSession = "";
let hasUnsavedWork = false;
let rememberedLanguage = "";

/** @param {Mounting<Told>} mounting */
export default function mount({ data, setTriggerValue }) {
  if (data.role === "listen") followLanguage(data);
  if (data.role === "listen") listen(data, setTriggerValue);
  else backupParts[data.role] = data.part;
  if (data.role === "small") ending = data;

  const isAnswered = !server.awaited || ending?.lastMessage === server.awaited;
  if (ending?.session === server.session && isAnswered) {
    server.answered();
    addressDrawn(ending.query, ending.touched);
    fieldsDrawn();
    if (ending.download) saveOnce(ending.download);
    hasUnsavedWork = ending.unsaved;
    drawnSession = ending.session;
    ending = undefined;
  }
  if (drawnSession === server.session && data.session === server.session && !server.awaited) {
    saveBackup();
  }
}

/**
 * @param {Told} told
 * @param {Mounting<Told>["setTriggerValue"]} trigger
 */
function listen({ session, wantsBackup }, trigger) {
  const before = server.session;
  server.session = session;
  server.post = (message) => trigger("message", message);
  if (!before) start();
  // A link to a lesson's stop may already have led to another page, and lost its query.
  const url = before ? location.href : performance.getEntriesByType("navigation")[0]?.name;
  if (before !== session && !server.awaited) offerBackup(wantsBackup, url);
}

/** @param {Told} told */
function followLanguage({ language, labels, languageToRemember }) {
  document.documentElement.lang = language;
  globalThis.bpeLabels = labels;
  dispatchEvent(new Event("bpe-language"));
  if (languageToRemember && languageToRemember !== rememberedLanguage) {
    rememberedLanguage = languageToRemember;
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store needs https
    document.cookie = `bpe-lab-lang=${languageToRemember}; max-age=${YEAR}; samesite=lax`;
  }
}

function start() {
  new MutationObserver(restoreSpaces).observe(document.body, { childList: true, subtree: true });
  restoreSpaces();
  keepBodyClasses();
  lightUpTokens();
  addSaveMenus();
  followAddress();
  followPlayer();
  watchConnection();
  watchFields();
  holdBackClicks();
  commitAtPauses();
  listenToClicker();
  listenToCopyButtons();
  listenToStep();
  keepMenuNamed();
  closeMenuOnChoice();
  addEventListener("beforeunload", warnOfUnsavedWork);
}

/** @param {BeforeUnloadEvent} event */
function warnOfUnsavedWork(event) {
  const isAnswering = hasTyped() && document.querySelector(".homework-number");
  if (hasUnsavedWork || isAnswering) event.preventDefault();
}

/** Streamlit trims the attributes of what it is given, so " the" comes in brackets as well. */
function restoreSpaces() {
  for (const chip of document.querySelectorAll("[data-untrimmed]")) {
    chip.setAttribute("data-token", chip.getAttribute("data-untrimmed")?.slice(1, -1) ?? "");
    chip.removeAttribute("data-untrimmed");
  }
}
