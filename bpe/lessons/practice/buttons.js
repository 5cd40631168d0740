// Makes a picture's buttons work: see quiz/pictures.py. It knows nothing of the questions.

const drawn = new WeakMap(); // for each picture on the page, what it was drawn from

export default function mount({ parentElement, data, setTriggerValue }) {
  const root = parentElement.querySelector(".practice") ?? create(parentElement);
  const [picture, status] = root.children;
  draw(picture, data.picture, data.about);
  draw(status, data.status);

  picture.onclick = ({ target }) => {
    const button = target.closest("button");
    if (!button) return;
    if (button.ariaPressed) button.ariaPressed = button.ariaPressed === "false";
    else setTriggerValue("sent", { value: button.dataset.send ?? switches(picture) });
  };
}

function create(parentElement) {
  const root = parentElement.appendChild(document.createElement("div"));
  root.className = "bpe practice";
  // The status stays in place, since a screen reader announces only changes to one that exists.
  root.innerHTML = '<div></div><div role="status"></div>';
  return root;
}

function switches(picture) {
  const all = [...picture.querySelectorAll("[aria-pressed]")];
  return all.map((button) => Number(button.ariaPressed === "true")).join("");
}

// The markup comes from nodes.html, which escapes all text. The keyboard keeps its place.
function draw(element, markup, about = "") {
  if (drawn.get(element) === about + markup) return;
  const focused = element.contains(document.activeElement) && document.activeElement.textContent;
  drawn.set(element, about + markup);
  element.innerHTML = markup;
  if (focused === false) return;
  const buttons = [...element.querySelectorAll("button")];
  (buttons.find((button) => button.textContent === focused) ?? buttons[0])?.focus();
}
