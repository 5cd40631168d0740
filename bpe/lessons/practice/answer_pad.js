// Buttons whose every click is the answer, with no Check: see quiz/pictures.py.
// The page draws them once, and again in another language. Otherwise it only listens, so a late
// reply undoes no click.

/** @typedef {{picture: string, language: string}} Pad */

/** @param {Mounting<Pad>} mounting */
export default function mount({ parentElement, data, setStateValue }) {
  parentElement.querySelector(`.practice:not([lang="${data.language}"])`)?.remove();
  const root = parentElement.querySelector(".practice") ?? create(parentElement, data);
  const switches = [...root.querySelectorAll("[aria-pressed]")];

  /** @type {HTMLElement} */ (root).onclick = ({ target }) => {
    const button = target instanceof Element && target.closest("button");
    if (!button) return;
    if (button.ariaPressed) button.ariaPressed = `${button.ariaPressed === "false"}`;
    else for (const each of switches) each.ariaPressed = "false";
    const bits = switches.map((each) => Number(each.ariaPressed === "true"));
    const answer = button.dataset.send ?? bits.join("");
    for (const each of root.querySelectorAll("[data-send]")) {
      each.ariaCurrent = `${each.getAttribute("data-send") === answer}`;
    }
    setStateValue("answer", answer);
  };
}

/**
 * @param {Element} parentElement
 * @param {Pad} pad Its picture is from nodes.html, which escapes all text.
 */
function create(parentElement, { picture, language }) {
  const root = parentElement.appendChild(document.createElement("div"));
  root.className = "bpe practice";
  root.lang = language;
  root.innerHTML = picture;
  return root;
}
