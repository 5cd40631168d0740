// A download, or a move to another page, waits until the server knows all that is on screen.

import { server } from "./server.js";

const HELD_BACK = [
  '[data-testid="stDownloadButton"] button',
  'a[data-testid="stPageLink-NavLink"]',
  'a[data-testid="stTopNavLink"]',
  'a[data-testid="stTopNavDropdownLink"]',
  'a[data-testid="stSidebarNavLink"]',
].join();
const COMMIT_MS = 50; // a field tells Streamlit its value a moment after it is left

let hasTyped = false; // since the page was last drawn
let isReplaying = false;

export function holdBackClicks() {
  addEventListener("click", holdBack, true);
  addEventListener("input", noteTyping, true);
}

export function typingDrawn() {
  if (!document.activeElement?.matches("input, textarea")) hasTyped = false;
}

function noteTyping() {
  hasTyped = true;
}

/** @param {MouseEvent} event */
function holdBack(event) {
  if (!(event.target instanceof Element)) return;
  if (event.target.closest(".st-key-share")) dispatchEvent(new Event("bpe-report"));
  const target = event.target.closest(HELD_BACK);
  if (!target || isReplaying || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const hadStepped = !dispatchEvent(new Event("bpe-report", { cancelable: true }));
  if (target.matches("a") && !hadStepped && !hasTyped) return;
  event.preventDefault();
  event.stopPropagation();
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();

  const selector = selectorOf(target);
  const replay = () => {
    const again = target.isConnected ? target : document.querySelector(selector);
    isReplaying = true;
    if (again instanceof HTMLElement) again.click();
    isReplaying = false;
  };
  setTimeout(() => server.send({}, replay), COMMIT_MS);
}

/**
 * How to find a link or a button again, should the page be drawn anew.
 * @param {Element} target
 */
function selectorOf(target) {
  const href = target.getAttribute("href");
  if (href !== null) return `:is(${HELD_BACK})[href="${CSS.escape(href)}"]`;
  const classes = target.closest('[class*="st-key-download"]')?.classList ?? [];
  const key = [...classes].find((name) => name.startsWith("st-key-")) ?? "";
  return `.${CSS.escape(key)} button`;
}
