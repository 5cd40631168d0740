// What a page needs from its browser tab, apart from the player. tab.py is the other end.

const STORAGE = "bpe-lab";
const HELD_BACK = [
  '[data-testid="stDownloadButton"] button',
  'a[data-testid="stPageLink-NavLink"]',
  'a[data-testid="stTopNavLink"]',
  'a[data-testid="stTopNavDropdownLink"]',
  'a[data-testid="stSidebarNavLink"]',
].join();

let sendMessage = (_message) => {};
let session = ""; // the server's name for this visit
let awaited = null; // the last message, until the page has been drawn in answer to it
let whenAnswered = () => {};
let query = ""; // the address of what the server last drew
let replaying = false;
const parts = {};

function send(message) {
  awaited = `${Date.now()} ${Math.random()}`;
  sendMessage({ ...message, id: awaited });
}

// The address follows the page. `st.query_params` would add an entry to the history for every
// change, and the Back button would never leave the page.
function setAddress(parameters) {
  history.replaceState(history.state, "", `?${parameters}`);
}

/** Offer the server this tab's backup, unless it is the server's own. */
function offerBackup(always) {
  let stored = null;
  try {
    stored = JSON.parse(sessionStorage.getItem(STORAGE));
  } catch {} // storage can be switched off; the address alone then restores the screen
  if (!always && (!stored || stored.session === session)) return;
  const backup = stored ? [stored.small, stored.large] : [];
  send({ backup, session: stored?.session ?? session, address: location.search.slice(1) });
}

function saveBackup() {
  try {
    sessionStorage.setItem(STORAGE, JSON.stringify({ session, ...parts }));
  } catch {}
}

/** A download, or a move to another page, waits until the server knows all that is on screen. */
function holdBack(event) {
  const target = event.target.closest?.(HELD_BACK);
  if (event.target.closest?.(".st-key-share")) dispatchEvent(new Event("bpe-report"));
  if (!target || replaying || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const pending = !dispatchEvent(new Event("bpe-report", { cancelable: true }));
  const isLink = target.matches("a");
  if (isLink && !pending && !typing) return;
  event.preventDefault();
  event.stopPropagation();
  const key = [...(target.closest('[class*="st-key-download"]')?.classList ?? [])].find((name) => name.startsWith("st-key-"));
  const find = isLink
    ? () => [...document.querySelectorAll(HELD_BACK)].find((link) => link.href === target.href)
    : () => document.querySelector(`.${CSS.escape(key)} button`);
  document.activeElement?.blur();
  whenAnswered = () => {
    replaying = true;
    (target.isConnected ? target : find())?.click();
    replaying = false;
  };
  setTimeout(() => send({}), 50); // a field tells Streamlit its value a moment after it is left
}

let typing = false; // since the page was last drawn

// Streamlit trims the attributes of what it is given, so " the" comes in brackets as well.
function restoreSpaces() {
  for (const chip of document.querySelectorAll("[data-untrimmed]")) {
    chip.dataset.token = chip.dataset.untrimmed.slice(1, -1);
    delete chip.dataset.untrimmed;
  }
}

function start() {
  new MutationObserver(restoreSpaces).observe(document.body, { childList: true, subtree: true });
  restoreSpaces();
  addEventListener("click", holdBack, true);
  addEventListener("input", () => { typing = true; }, true);
  addEventListener("popstate", () => send({ address: location.search.slice(1) }));

  // While it plays, the player reports nothing, but the address should still hold its step.
  addEventListener("bpe-step", ({ detail }) => {
    if (awaited || !query) return;
    const parameters = new URLSearchParams(query);
    parameters.set("step", detail);
    setAddress(parameters);
  });

  // After a restart, Streamlit connects again to a server that remembers nothing.
  const app = document.querySelector("[data-test-connection-state]");
  new MutationObserver(() => {
    if (app.dataset.testConnectionState === "CONNECTED") offerBackup(true);
  }).observe(app, { attributeFilter: ["data-test-connection-state"] });
}

export default function mount({ data, setTriggerValue }) {
  if (data.role === "listen") {
    sendMessage = (message) => setTriggerValue("message", message);
    const [first, changed] = [!session, session !== data.session];
    session = data.session;
    if (first) start();
    if (changed && !awaited) offerBackup(false);
    return;
  }
  parts[data.role] = data.part;
  if (data.role !== "small" || data.session !== session) return;
  if (awaited && data.heard !== awaited) return;
  [awaited, query] = [null, data.query];
  if (!document.activeElement?.matches("input, textarea")) typing = false;
  if (data.touched) setAddress(query);
  saveBackup();
  const answered = whenAnswered;
  whenAnswered = () => {};
  setTimeout(answered, 50); // once the rest of this run has been drawn
}
