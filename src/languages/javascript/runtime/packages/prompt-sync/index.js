// Stands in for the package prompt-sync, and reads standard input where that reads the terminal.
const readLine = require("../../read-line.cjs");

module.exports = () => {
  const prompt = (ask, fallback) => {
    const options = typeof ask === "object" && ask !== null ? ask : { ask, value: fallback };
    const line = readLine(options.ask);
    return line === "" && typeof options.value === "string" ? options.value : line;
  };
  return Object.assign(prompt, { hide: prompt });
};
