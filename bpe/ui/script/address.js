// The address follows the page, and the page follows Back and Forward.

import { server } from "./server.js";

let drawnQuery = "";

/**
 * @param {string} query The address of what the server has just drawn.
 * @param {boolean} touched If not, the link that was opened stays as it was written.
 */
export function addressDrawn(query, touched) {
  drawnQuery = query;
  if (touched) setAddress(query);
}

export function followAddress() {
  addEventListener("popstate", () => server.send({ address: location.search.slice(1) }));

  // While it plays, the player reports nothing, but the address should still hold its step.
  addEventListener("bpe-step", ({ detail }) => {
    if (server.awaited || !drawnQuery) return;
    const parameters = new URLSearchParams(drawnQuery);
    parameters.set("step", `${detail}`);
    setAddress(`${parameters}`);
  });
}

/**
 * `st.query_params` would add to the history at every change, and Back would never leave the page.
 * @param {string} query
 */
function setAddress(query) {
  history.replaceState(history.state, "", `?${query}`);
}
