// A download, or a move to another page, waits until the server knows all that is on screen.

import { DOWNLOAD, downloaderOf } from "./download.js";
import { server } from "./server.js";

const PAGE_LINK = [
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
  if (!(event.target instanceof Element) || isReplaying) return;
  const button = event.target.closest(`${DOWNLOAD} button`);
  const isForNewTab = event.ctrlKey || event.metaKey || event.shiftKey;
  const link = isForNewTab ? null : event.target.closest(PAGE_LINK);
  const share = event.target.closest(".st-key-share");
  if (button || link || share) dispatchEvent(new Event("bpe-halt"));

  if (button) catchUp(event, downloaderOf(button));
  else if (link && (server.unheardView || hasTyped)) catchUp(event, () => follow(link));
  else if (share && server.unheardView) server.send({});
}

/**
 * @param {Event} click
 * @param {() => void} then
 */
function catchUp(click, then) {
  click.preventDefault();
  click.stopPropagation();
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  setTimeout(() => server.send({}, then), COMMIT_MS);
}

/**
 * Click a link again, or its like if the page has been drawn anew.
 * @param {Element} link
 */
function follow(link) {
  const like = `:is(${PAGE_LINK})[href="${CSS.escape(link.getAttribute("href") ?? "")}"]`;
  const again = link.isConnected ? link : document.querySelector(like);
  isReplaying = true;
  if (again instanceof HTMLElement) again.click();
  isReplaying = false;
}
