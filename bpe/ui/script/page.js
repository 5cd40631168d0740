// What a page needs from its browser tab, apart from the player. tab.py is the other end.

import { lightUpTokens } from "../../render/highlight.js";
import { addressDrawn, followAddress, followPlayer } from "./address.js";
import { backupParts, offerBackup, saveBackup, watchConnection } from "./backup.js";
import { keepBodyClasses } from "./body_classes.js";
import { listenToClicker } from "./clicker.js";
import { holdBackClicks, typingDrawn } from "./hold_back.js";
import { commitAtPauses } from "./pause.js";
import { server } from "./server.js";

/**
 * A run of a page mounts this three times: first to listen, and last with the backup's two parts.
 * @typedef {object} Told
 * @property {"listen" | "large" | "small"} role
 * @property {string} session
 * @property {string} heard The ID of the last message that the server has read.
 * @property {string} part
 * @property {string} query
 * @property {boolean} touched
 */

/** @param {Mounting<Told>} mounting */
export default function mount({ data, setTriggerValue }) {
  if (data.role === "listen") {
    const before = server.session;
    server.session = data.session;
    server.post = (message) => setTriggerValue("message", message);
    if (!before) start();
    // A link to a lesson's stop may already have led to another page, and lost its query.
    const url = before ? location.href : performance.getEntriesByType("navigation")[0]?.name;
    if (before !== data.session && !server.awaited) offerBackup(false, url);
    return;
  }
  backupParts[data.role] = data.part;
  if (data.role !== "small" || data.session !== server.session) return;
  if (server.awaited && data.heard !== server.awaited) return;
  server.answered();
  addressDrawn(data.query, data.touched);
  typingDrawn();
  saveBackup();
}

function start() {
  new MutationObserver(restoreSpaces).observe(document.body, { childList: true, subtree: true });
  restoreSpaces();
  keepBodyClasses();
  lightUpTokens();
  followAddress();
  followPlayer();
  watchConnection();
  holdBackClicks();
  commitAtPauses();
  listenToClicker();
}

/** Streamlit trims the attributes of what it is given, so " the" comes in brackets as well. */
function restoreSpaces() {
  for (const chip of document.querySelectorAll("[data-untrimmed]")) {
    chip.setAttribute("data-token", chip.getAttribute("data-untrimmed")?.slice(1, -1) ?? "");
    chip.removeAttribute("data-untrimmed");
  }
}
