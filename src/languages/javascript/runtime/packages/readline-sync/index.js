// Stands in for the common calls of the package readline-sync, and reads standard input where that reads the terminal.
const readLine = require("../../read-line.cjs");

function question(prompt, options) {
  return (readLine(prompt) ?? "").trim() || (options?.defaultInput ?? "");
}

/** Asks until it gets a number. */
function askNumber(prompt, parse) {
  for (let line = readLine(prompt); line !== null; line = readLine(prompt)) {
    if (!Number.isNaN(parse(line))) return parse(line);
  }
  throw new Error("EOFError: the input ended before a number was given");
}

exports.question = question;
exports.prompt = (options) => question(options?.prompt ?? "> ", options);
exports.questionInt = (prompt) => askNumber(prompt, (line) => Number.parseInt(line, 10));
exports.questionFloat = (prompt) => askNumber(prompt, Number.parseFloat);
exports.keyIn = (prompt) => question(prompt).slice(0, 1);
exports.keyInYN = (prompt) => ({ y: true, n: false })[question(`${prompt} [y/n]: `).slice(0, 1).toLowerCase()] ?? "";
exports.keyInYNStrict = (prompt) => exports.keyInYN(prompt) === true;
exports.keyInPause = () => {};
exports.setDefaultOptions = () => ({});
