// Buttons whose every click is the answer, with no Check: see quiz/pictures.py.
// The page draws them once. From then on it only listens, so a late reply undoes no click.

/** @param {Mounting<{picture: string}>} mounting */
export default function mount({ parentElement, data, setStateValue }) {
  const root = parentElement.querySelector(".practice") ?? create(parentElement, data.picture);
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
 * @param {string} markup From nodes.html, which escapes all text.
 */
function create(parentElement, markup) {
  const root = parentElement.appendChild(document.createElement("div"));
  root.className = "bpe practice";
  root.innerHTML = markup;
  return root;
}
