// A script has no words of its own. Python hands it messages, already in the visitor's language.

/**
 * A message with its numbers put in: "Step {number} of {last}" becomes "Step 3 of 1,200".
 * @param {string} message
 * @param {Record<string, number>} values
 */
export function fillIn(message, values) {
  // Spanish would not group four digits, though the numbers from Python do.
  const numbers = new Intl.NumberFormat(document.documentElement.lang, { useGrouping: true });
  return message.replace(/\{(\w+)\}/g, (_, name) => numbers.format(values[name]));
}
