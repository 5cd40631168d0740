// Keeps the browser's address in step with the page. `st.query_params` would add an entry to the
// history for every change, and the Back button would never leave the page.
export default function ({ data }) {
  history.replaceState(history.state, "", `?${data.query}`);
}
