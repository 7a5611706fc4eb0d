// What the stand-in packages share.
const fs = require("node:fs");

/** Prints a prompt and returns the next line without its ending, or null at the end of the input. */
module.exports = function readLine(prompt) {
  if (prompt) process.stdout.write(String(prompt));
  const bytes = [];
  const byte = Buffer.alloc(1);
  while (fs.readSync(0, byte, 0, 1) === 1) {
    if (byte[0] === 10) return Buffer.from(bytes).toString();
    bytes.push(byte[0]);
  }
  return bytes.length > 0 ? Buffer.from(bytes).toString() : null;
};
