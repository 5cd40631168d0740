// The address follows the page and its player, and the page follows Back and Forward.

import { server } from "./server.js";

const THROTTLE_MS = 350; // Safari refuses more than 100 changes of address in 30 seconds

let drawn = { path: "", query: "", touched: false };
let isDue = false;

/**
 * @param {string} query The address of what the server has just drawn.
 * @param {boolean} touched If not, the link that was opened stays as it was written.
 */
export function addressDrawn(query, touched) {
  drawn = { path: location.pathname, query, touched };
  setAddress();
}

export function followAddress() {
  keepHistoryToPages();
  addEventListener("popstate", () => server.send({ address: location.search.slice(1) }));
  addEventListener("bpe-view", () => {
    if (isDue) return;
    isDue = true;
    setTimeout(() => {
      isDue = false;
      if (!server.awaited) setAddress();
    }, THROTTLE_MS);
  });
}

/**
 * Before `st.switch_page` leaves a page, it adds that page to the history again with no query. Back
 * would stop there, and show the page emptied. A page that was never drawn needs no entry at all.
 */
function keepHistoryToPages() {
  const push = history.pushState.bind(history);
  history.pushState = (state, title, url) => {
    if (new URL(url ?? "", location.href).pathname === location.pathname) return;
    if (drawn.path) push(state, title, url);
    else history.replaceState(state, title, url);
  };
}

/** `st.query_params` would add to the history at every change, and Back would never leave. */
function setAddress() {
  if (drawn.path !== location.pathname || !(drawn.touched || server.view)) return;
  const parameters = new URLSearchParams(drawn.query);
  for (const [name, value] of Object.entries(server.view ?? {})) {
    if (parameters.has(name))
      parameters.set(name, `${typeof value === "boolean" ? +value : value}`);
  }
  history.replaceState(history.state, "", `?${server.view ? parameters : drawn.query}`);
}
