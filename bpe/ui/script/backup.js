// The tab keeps a copy of the visitor's state, for a reload or a restart of the server.

import { server } from "./server.js";

const STORAGE = "bpe-lab";

export const backupParts = { small: "", large: "" };

export function saveBackup() {
  try {
    sessionStorage.setItem(STORAGE, JSON.stringify({ session: server.session, ...backupParts }));
  } catch {
    // Storage can be switched off. The address alone then restores the screen.
  }
}

/**
 * Offer the server this tab's backup, unless it is the server's own.
 * @param {boolean} always
 * @param {string} url The screen to show.
 */
export function offerBackup(always, url = location.href) {
  const stored = storedBackup();
  if (!always && (!stored || stored.session === server.session)) return;
  server.send({
    backup: stored ? [stored.small, stored.large] : [],
    session: stored?.session ?? server.session,
    address: new URL(url).search.slice(1),
  });
}

/** After a restart, Streamlit connects again to a server that remembers nothing. */
export function watchConnection() {
  const state = "data-test-connection-state";
  const app = document.querySelector(`[${state}]`);
  if (!app) return;
  const changed = () => app.getAttribute(state) === "CONNECTED" && offerBackup(true);
  new MutationObserver(changed).observe(app, { attributeFilter: [state] });
}

function storedBackup() {
  try {
    return JSON.parse(sessionStorage.getItem(STORAGE) ?? "null");
  } catch {
    return null;
  }
}
