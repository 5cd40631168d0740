// Asking the server for something with no rerun of the page. routes.py is the other end.

/**
 * The server's answer. If there is none, the error's message says why in words for the user.
 * @param {string} address
 * @param {unknown} question
 */
export async function ask(address, question = null) {
  const request = { method: "POST", body: JSON.stringify(question) };
  const response = await fetch(address, request).catch(() => {
    throw new Error(bpeLabels.noAnswer);
  });
  // Once a visit is gone, the server no longer knows its language.
  if (response.status === 404) throw new Error(bpeLabels.gone);
  if (!response.ok) throw new Error(await response.text());
  return response;
}
