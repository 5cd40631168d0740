// Pointing at a token, or focusing it, lights up all its occurrences.

const CHIP = "[data-token]";
const FOCUSABLE_CHIP = `${CHIP}:not(button *, a *)`;
const GROUP = "section, .bpe";
const LIT =
  "outline: 3px solid #e8368f !important; outline-offset: 0; position: relative; z-index: 1";

export function lightUpTokens() {
  const sheet = document.head.appendChild(document.createElement("style"));

  /** @param {EventTarget | null} target */
  function light(target) {
    const token = target instanceof Element && target.closest(CHIP)?.getAttribute("data-token");
    const rule = token ? `.bpe .chip[data-token="${CSS.escape(token)}"] { ${LIT} }` : "";
    if (sheet.textContent !== rule) sheet.textContent = rule;
  }

  addEventListener("pointerover", (event) => light(event.target));
  addEventListener("focusin", (event) => light(event.target));
  addEventListener("focusout", () => light(null));
  addEventListener("keydown", moveAmongChips);
  new MutationObserver(makeFocusable).observe(document.body, { childList: true, subtree: true });
  makeFocusable();
}

/**
 * The chips that share one stop of the Tab key with this one.
 * @param {Element} chip
 */
function groupOf(chip) {
  const chips = chip.closest(GROUP)?.querySelectorAll(FOCUSABLE_CHIP) ?? [];
  return /** @type {HTMLElement[]} */ ([...chips]);
}

/** Tab stops at the first chip of each group, which changes when a list shifts. */
function makeFocusable() {
  const firsts = new Set();
  for (const group of document.querySelectorAll(GROUP)) {
    const chip = group.querySelector(FOCUSABLE_CHIP);
    if (chip?.closest(GROUP) === group) firsts.add(chip);
  }
  const unsettled = document.querySelectorAll(`${FOCUSABLE_CHIP}:not([tabindex="-1"])`);
  for (const chip of [...unsettled, ...firsts]) {
    const index = firsts.has(chip) ? "0" : "-1";
    if (chip.getAttribute("tabindex") !== index) chip.setAttribute("tabindex", index);
  }
}

/**
 * Down and Up go from chip to chip, since Left and Right are the player's.
 * @param {KeyboardEvent} event
 */
function moveAmongChips(event) {
  const { target, key } = event;
  if (!(target instanceof HTMLElement && target.matches(CHIP))) return;
  if (key !== "ArrowDown" && key !== "ArrowUp") return;
  const chips = groupOf(target);
  chips[chips.indexOf(target) + (key === "ArrowDown" ? 1 : -1)]?.focus();
  event.preventDefault();
}
