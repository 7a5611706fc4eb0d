// Lets an instructor's function judge an output as a Kattis validator would.
const { readFileSync, writeFileSync } = require("node:fs");

module.exports = async (check) => {
  const [inputFile, answerFile, feedback] = process.argv.slice(2);
  const [input, expected, actual] = [inputFile, answerFile, 0].map((file) => readFileSync(file, "utf8"));
  const ruling = await check({ input, expected, actual });
  if (typeof ruling === "string") writeFileSync(`${feedback}judgemessage.txt`, ruling);
  else if (typeof ruling !== "boolean") throw new Error(`it returned ${ruling}, and not true, false or a reason`);
  process.exit(ruling === true ? 42 : 43);
};
