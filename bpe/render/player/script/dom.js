// Building elements. A string always becomes text, and never markup.

const SVG_TAGS = new Set("svg g path polyline circle text title rect line".split(" "));

/** For each element of a frame, the row of the table that it was built from. */
const sources = /** @type {WeakMap<Node, Row>} */ (new WeakMap());

/**
 * @template {string} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 * @returns {Tag extends keyof HTMLElementTagNameMap ? HTMLElementTagNameMap[Tag] : Element}
 */
export function make(tag, attributes = {}, ...children) {
  const element = SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return /** @type {any} */ (element);
}

/**
 * @param {ParentNode} parent
 * @param {string} selector
 */
export function all(parent, selector) {
  return /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);
}

/**
 * Give `parent` these children. Most of a frame is as in the last one, and is left alone.
 * @param {Node} parent
 * @param {Row[]} table
 * @param {(string | number)[]} children
 */
export function fill(parent, table, children) {
  const present = [...parent.childNodes];
  children.forEach((child, i) => {
    const old = present[i];
    if (!old) parent.appendChild(build(table, child));
    else if (!update(old, table, child)) old.replaceWith(build(table, child));
  });
  for (const extra of present.slice(children.length)) extra.remove();
}

/**
 * Make `old` show `child`, and return whether it could.
 * @param {Node} old
 * @param {Row[]} table
 * @param {string | number} child
 */
function update(old, table, child) {
  const source = sources.get(old);
  if (typeof child === "string") return !source && old.textContent === child;
  if (table[child] === source) return true;
  const [tag, attributes, ...children] = table[child];
  const isAlike = source?.[0] === tag && JSON.stringify(source[1]) === JSON.stringify(attributes);
  // A new token is always built afresh, so that its animation starts.
  if (!isAlike || attributes.class === "token new") return false;
  sources.set(old, table[child]);
  fill(old, table, children);
  return true;
}

/**
 * @param {Row[]} table
 * @param {string | number} child
 * @returns {Node}
 */
function build(table, child) {
  if (typeof child === "string") return document.createTextNode(child);
  const [tag, attributes, ...children] = table[child];
  const element = make(tag, attributes, ...children.map((each) => build(table, each)));
  sources.set(element, table[child]);
  return element;
}
