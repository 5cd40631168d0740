// All that our scripts know of Streamlit's own markup, which it may change in any release.
// streamlit.css does the same for the styles, and a browser test looks for every name in both.
// Classes that begin "st-key-" are documented, and may be used anywhere.

const CONNECTION = "data-test-connection-state";
const RUNNING = '[data-test-script-state="running"], [data-test-script-state="rerunRequested"]';
const MENU_LINK = 'a[data-testid="stSidebarNavLink"]'; // only on a phone

export const DOWNLOAD = '[data-testid="stDownloadButton"]';
export const FIELD = [
  '[data-testid="stTextInput"] input',
  '[data-testid="stTextArea"] textarea',
  '[data-testid="stNumberInput"] input',
].join();
export const PAGE_LINK = [
  'a[data-testid="stPageLink-NavLink"]',
  'a[data-testid="stTopNavDropdownLink"]',
  MENU_LINK,
].join();

/** Whether the page is known to be running. If these names change, nothing waits for ever. */
export function isRunning() {
  return document.querySelector(RUNNING) !== null;
}

export function isDisconnected() {
  return document.querySelector(`[${CONNECTION}]:not([${CONNECTION}="CONNECTED"])`) !== null;
}

export function hasOpenMenu() {
  const open = '[data-testid="stPopoverBody"], [role="listbox"], [role="menu"]';
  return document.querySelector(open) !== null;
}

/** @param {() => void} then */
export function whenReconnected(then) {
  const app = document.querySelector(`[${CONNECTION}]`);
  const observer = new MutationObserver(() => !isDisconnected() && then());
  if (app) observer.observe(app, { attributeFilter: [CONNECTION] });
}

/** On a phone, the button that opens the side bar is the navigation. streamlit.css shows its name. */
export function keepMenuNamed() {
  const name = () => {
    const button = document.querySelector('[data-testid="stExpandSidebarButton"]');
    button?.setAttribute("aria-label", bpeLabels.menu);
  };
  new MutationObserver(name).observe(document.body, { childList: true, subtree: true });
  addEventListener("bpe-language", name);
  name();
}

/** That menu would stay open, and cover the page that was chosen in it. */
export function closeMenuOnChoice() {
  const close = () => {
    const button = document.querySelector('[data-testid="stSidebarCollapseButton"] button');
    if (button instanceof HTMLElement) button.click();
  };
  addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest(MENU_LINK)) close();
  });
}
