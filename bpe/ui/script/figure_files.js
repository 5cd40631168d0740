// A figure as a file: its title, its picture or chart, and a line on how it was made.

import { all, make } from "../../render/player/script/dom.js";
import { shape, trace } from "./trace.js";

const PAGE_MARGIN = 20;
const WIDEST = 8000; // pixels, up to which a picture that scrolls sideways is widened
const WIDER_FONTS = 1.1; // than the page's, so that few lines break elsewhere
const PNG_SCALE = 2;
const BARRED_BY_XML = /[^\t\n\r -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

/**
 * A copy of the figure is laid out as for paper (see save_menu.css), traced and removed. The browser
 * paints nothing meanwhile.
 * @param {HTMLElement} figure
 * @param {string} step Empty, unless the figure follows a player.
 * @param {string} chart The SVG that goes under it, if any.
 */
export function svgOf(figure, step, chart) {
  const { title, madeWith } = figure.dataset;
  const drawnChart = chart ? parseChart(chart) : null;
  const [width, height] = ["width", "height"].map((side) => drawnChart?.getAttribute(side));
  const room = make("div");
  room.style.height = `${height ?? 0}px`;
  const copy = /** @type {HTMLElement} */ (figure.cloneNode(true));
  copy.removeAttribute("data-figure");
  const foot = make("p", { class: "credit" }, [step, madeWith].filter(Boolean).join(" · "));
  const head = make("p", { class: "finding" }, title ?? "");
  const paper = make("div", { class: "on-paper" }, head, copy, room, foot);
  paper.style.width = `${width ?? figure.offsetWidth * WIDER_FONTS}px`;
  figure.after(paper);
  try {
    unroll(paper);
    const picture = shape("g", {});
    for (const each of trace(paper)) picture.append(each, "\n");
    if (drawnChart) {
      const { x, y } = room.getBoundingClientRect();
      picture.append(shape("g", { transform: `translate(${x} ${y})` }, ...drawnChart.childNodes));
    }
    paper.append(shape("svg", {}, picture)); // only what is on the page can be measured
    const name = title || (copy.querySelector(".finding")?.textContent ?? "");
    return svgFile(/** @type {SVGGElement} */ (picture), name);
  } finally {
    paper.remove();
  }
}

/** @param {string} markup */
function parseChart(markup) {
  return new DOMParser().parseFromString(legalXml(markup), "image/svg+xml").documentElement;
}

/** @param {string} markup */
function legalXml(markup) {
  const code = (/** @type {string} */ barred) => barred.charCodeAt(0).toString(16).toUpperCase();
  return markup.replace(BARRED_BY_XML, (barred) => `‹U+${code(barred).padStart(4, "0")}›`);
}

/**
 * A file cannot scroll, so whatever scrolls on the page is given the room to show everything.
 * @param {HTMLElement} paper
 */
function unroll(paper) {
  const scrollers = (/** @type {"overflowX" | "overflowY"} */ way) =>
    all(paper, "*").filter((box) => ["auto", "scroll"].includes(getComputedStyle(box)[way]));
  const sideways = scrollers("overflowX");
  while (paper.offsetWidth < WIDEST) {
    const hidden = Math.max(0, ...sideways.map((box) => box.scrollWidth - box.clientWidth));
    if (hidden <= 1) break;
    paper.style.width = `${paper.offsetWidth + hidden + PAGE_MARGIN}px`;
  }
  const tall = scrollers("overflowY").filter((box) => box.scrollHeight > box.clientHeight + 1);
  for (const box of tall) box.style.minHeight = `${box.scrollHeight + 2}px`;
}

/**
 * The picture on white, with a margin around what it draws.
 * @param {SVGGElement} picture
 * @param {string} title
 */
function svgFile(picture, title) {
  const box = picture.getBBox();
  const [width, height] = [box.width, box.height].map((side) => Math.ceil(side + 2 * PAGE_MARGIN));
  picture.setAttribute("transform", `translate(${PAGE_MARGIN - box.x} ${PAGE_MARGIN - box.y})`);
  const svg = shape(
    "svg",
    { width, height, viewBox: `0 0 ${width} ${height}`, lang: document.documentElement.lang },
    shape("title", {}, title),
    shape("rect", { width, height, fill: "#ffffff" }),
    picture,
  );
  const markup = legalXml(new XMLSerializer().serializeToString(svg));
  return new Blob([markup], { type: "image/svg+xml" });
}

/**
 * The browser draws it, since a server may have no fonts.
 * @param {Blob} svg
 * @returns {Promise<Blob>}
 */
export async function pngOf(svg) {
  const image = new Image();
  image.src = URL.createObjectURL(svg);
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const size = { width: image.width * PNG_SCALE, height: image.height * PNG_SCALE };
  const canvas = make("canvas", size);
  canvas.getContext("2d")?.drawImage(image, 0, 0, size.width, size.height);
  return new Promise((done, fail) =>
    canvas.toBlob((png) => (png ? done(png) : fail(new Error(bpeLabels.tooLargeForPng)))),
  );
}
