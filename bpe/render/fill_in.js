// A script has no words of its own. Python hands it messages, already in the visitor's language.

/**
 * A message with its numbers put in: "Step {number} of {last}" becomes "Step 3 of 1,200".
 * @param {string} message
 * @param {Record<string, number>} values
 */
export function fillIn(message, values) {
  const { lang } = document.documentElement;
  return message.replace(/\{(\w+)\}/g, (_, name) => values[name].toLocaleString(lang));
}
