// `gridgrade similarity` on a generated class, in which some programs are renamed and reordered copies of others.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";

const count = 2000;
const copyEvery = 100;

/** Ten functions of 15 lines each. The seed decides the code, and `prefix` only the names. */
function functionsOf(seed, prefix) {
  let state = seed * 7919 + 1;
  const pick = (choices) => {
    state = (state * 48271) % 2147483647;
    return choices[state % choices.length];
  };
  const name = () => prefix + pick(["a", "b", "c", "d"]);
  const term = () =>
    pick([name, name, () => pick([0, 1, 2, 10]), () => `len(${name()})`, () => `${name()}[${name()}]`])();
  const sum = () => `${term()} ${pick(["+", "-", "*", "//", "%"])} ${term()}`;
  const step = () =>
    pick([`${name()} = ${sum()}`, `${name()} += ${term()}`, `print(${sum()})`, `${name()}.append(${term()})`]);
  const test = () => `${sum()} ${pick(["<", "==", ">="])} ${term()}`;
  const head = () => pick([`if ${test()}`, `while ${test()}`, `for ${name()} in range(${sum()})`]);
  const block = () => `    ${head()}:\n        ${step()}\n        ${step()}\n    ${step()}\n`;
  return Array.from(
    { length: 10 },
    (_, index) =>
      `def ${prefix}${index}(${prefix}a, ${prefix}b):\n${block()}${block()}${block()}    return ${sum()}\n\n`,
  );
}

function writeClass(folder) {
  for (let index = 0; index < count; index++) {
    const isCopy = index % copyEvery === 1;
    const functions = isCopy ? functionsOf(index - 1, "mine").reverse() : functionsOf(index, "v");
    mkdirSync(join(folder, `s${index}`), { recursive: true });
    writeFileSync(join(folder, `s${index}`, "main.py"), `${functions.join("")}print(input())\n`);
  }
  return folder;
}

export function similarity({ work, bin, report }) {
  const [folder, peakFile] = [writeClass(join(work, "similarity")), join(work, "peak")];
  const args = ["--require", resolve("bench/peak-memory.cjs"), bin, "similarity", folder, "--json"];
  const began = performance.now();
  const { pairs } = JSON.parse(execFileSync(process.execPath, args, { env: { ...process.env, PEAK_FILE: peakFile } }));
  const seconds = (performance.now() - began) / 1000;
  const planted = pairs.filter(({ a, b }) => a.slice(1) % copyEvery === 0 && b.slice(1) - a.slice(1) === 1);
  if (planted.length !== count / copyEvery || pairs.length !== planted.length)
    throw new Error(`${pairs.length} pairs were shown, with ${planted.length} of the ${count / copyEvery} copies`);
  const megabytes = Number(readFileSync(peakFile, "utf8")) / 1024;
  report("`similarity`, 2,000 x 150 lines", `${seconds.toFixed(0)} s, ${megabytes.toFixed(0)} MB`, "under 60 s");
}
