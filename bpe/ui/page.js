// The two things that a page needs from the browser, apart from the player.

// Streamlit trims the attributes of what it is given, so " the" comes in brackets as well.
function restoreSpaces() {
  for (const chip of document.querySelectorAll("[data-untrimmed]")) {
    chip.dataset.token = chip.dataset.untrimmed.slice(1, -1);
    delete chip.dataset.untrimmed;
  }
}
new MutationObserver(restoreSpaces).observe(document.body, { childList: true, subtree: true });
restoreSpaces();

// The address follows the page. `st.query_params` would add an entry to the history for every
// change, and the Back button would never leave the page.
export default function ({ data }) {
  if (data.query) history.replaceState(history.state, "", `?${data.query}`);
}
