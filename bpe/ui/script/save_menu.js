// The Save menu of each figure. save_menu.py is the other end.
//
// All figures share one menu, outside the page, so that it stays open when the page is drawn anew.

import { all, make } from "../../render/player/script/dom.js";
import { ask } from "./ask.js";
import { handOver } from "./download.js";
import { pngOf, svgOf } from "./figure_files.js";
import { server } from "./server.js";

export const FORMAT_BUTTON = ".save-menu button";
const ARROW = "M8 2v8M4.5 6.5 8 10l3.5-3.5M3 13.5h10";
const LOOK_AGAIN_MS = 50;

const saveMenu = make("div", { class: "save-menu", popover: "auto", role: "group" });

export function addSaveMenus() {
  document.body.append(saveMenu);
  new MutationObserver(addButtons).observe(document.body, { childList: true, subtree: true });
  addButtons();
  addEventListener("scroll", placeMenu, { capture: true, passive: true });
  addEventListener("resize", placeMenu);
  addEventListener("bpe-language", () => all(document, "[data-figure] .save").forEach(nameButton));
}

/** @param {HTMLElement} button */
function nameButton(button) {
  button.ariaLabel = bpeLabels.save;
  button.title = bpeLabels.save;
}

function addButtons() {
  for (const figure of document.querySelectorAll("[data-figure]")) {
    if (figure.querySelector(".save")) continue;
    const arrow = make("svg", { viewBox: "0 0 16 16" }, make("path", { d: ARROW }));
    const button = make("button", { type: "button", class: "save" }, arrow);
    nameButton(button);
    button.popoverTargetElement = saveMenu;
    button.onclick = (event) => toggleMenu(event, /** @type {HTMLElement} */ (figure));
    (figure.querySelector(".controls") ?? figure).append(button);
  }
}

/**
 * @param {MouseEvent} click
 * @param {HTMLElement} figure
 */
function toggleMenu(click, figure) {
  const isOpen = saveMenu.matches(":popover-open");
  if (isOpen && saveMenu.dataset.of === figure.dataset.figure) return; // the click closes it
  if (isOpen) click.preventDefault(); // it moves to this figure
  dispatchEvent(new Event("bpe-halt"));
  const formats = figure.dataset.csv ? ["SVG", "PNG", "CSV"] : ["SVG", "PNG"];
  const buttons = formats.map((format) => make("button", { type: "button" }, format));
  saveMenu.replaceChildren(...buttons, make("p", { role: "status" }));
  saveMenu.dataset.of = figure.dataset.figure;
  saveMenu.ariaLabel = bpeLabels.formats;
  const { colorScheme, fontFamily } = getComputedStyle(figure);
  Object.assign(saveMenu.style, { colorScheme, fontFamily });
  requestAnimationFrame(() => {
    placeMenu();
    buttons[0].focus({ preventScroll: true });
  });
}

/** Under its button, or above it at the foot of the window. */
function placeMenu() {
  if (!saveMenu.matches(":popover-open")) return;
  const button = saveButtonOf(saveMenu.dataset.of)?.getBoundingClientRect();
  if (!button) return;
  const { offsetWidth, offsetHeight } = saveMenu;
  const fitsBelow = button.bottom + offsetHeight < innerHeight;
  saveMenu.style.top = `${fitsBelow ? button.bottom : button.top - offsetHeight}px`;
  saveMenu.style.left = `${Math.max(0, button.right - offsetWidth)}px`;
}

function figureNamed(name = "") {
  const figure = document.querySelector(`[data-figure="${CSS.escape(name)}"]`);
  return /** @type {HTMLElement | null} */ (figure);
}

function saveButtonOf(name = "") {
  return /** @type {HTMLElement | null} */ (figureNamed(name)?.querySelector(".save"));
}

/**
 * A function that saves the menu's figure in this button's format, as it is drawn by then.
 * @param {Element} button
 */
export function saverOf(button) {
  const name = saveMenu.dataset.of ?? "";
  const status = /** @type {Element} */ (saveMenu.lastElementChild);
  const say = (/** @type {string} */ message) => {
    status.textContent = message;
    placeMenu();
  };
  say(bpeLabels.saving);
  return async () => {
    try {
      await saveFigure(await drawnFigure(name), button.textContent.toLowerCase());
      if (!status.isConnected || !saveMenu.matches(":popover-open")) return;
      saveMenu.hidePopover();
      saveButtonOf(name)?.focus({ preventScroll: true });
    } catch (error) {
      say(`⚠ ${/** @type {Error} */ (error).message}`);
    }
  };
}

/**
 * A player and the playground fetch what they draw, and are busy until it has come.
 * @param {string} name
 * @returns {Promise<HTMLElement>}
 */
async function drawnFigure(name) {
  const figure = figureNamed(name);
  if (!figure) throw new Error(bpeLabels.pictureGone);
  if (!figure.querySelector('[aria-busy="true"]')) return figure;
  await new Promise((then) => setTimeout(then, LOOK_AGAIN_MS));
  return drawnFigure(name);
}

/**
 * @param {HTMLElement} figure
 * @param {string} format
 */
async function saveFigure(figure, format) {
  const { csv = "", chart, figure: name } = figure.dataset;
  const fetchOffer = (/** @type {string} */ key) => ask(`ask/${server.session}/${key}`);
  if (format === "csv") return handOver(await (await fetchOffer(csv)).blob(), `${name}.csv`);

  // A frame, and a panel that follows it, say which step they show.
  const isOfStep = figure.matches(".player") || figure.querySelector("[data-follows]");
  const player = isOfStep ? document.querySelector(".player") : null;
  const step = player?.querySelector(".counter")?.textContent ?? "";
  const number = player ? `-step-${player.getAttribute("data-step")}` : "";
  const drawnChart = chart ? await (await fetchOffer(chart)).text() : "";
  const svg = svgOf(figure.isConnected ? figure : await drawnFigure(name ?? ""), step, drawnChart);
  handOver(format === "png" ? await pngOf(svg) : svg, `${name}${number}.${format}`);
}
