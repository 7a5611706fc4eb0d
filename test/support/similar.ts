// Model-written Python programs for the tests of similarity.

/** A function of 14 lines, whose code depends on the seed alone. */
export function functionOf(seed, prefix = "v") {
  let state = seed * 7919 + 1;
  const pick = (choices) => {
    state = (state * 48271) % 2147483647;
    return choices[state % choices.length];
  };
  const name = () => prefix + pick(["a", "b", "c"]);
  const term = () => pick([name(), pick([1, 2, 10]), `len(${name()})`, `${name()}[${name()}]`]);
  const sum = () => `${term()} ${pick(["+", "-", "*", "%"])} ${term()}`;
  const block = () =>
    `    ${pick(["if", "while"])} ${sum()} ${pick(["<", "=="])} ${term()}:\n        ${name()} = ${sum()}\n`;
  return `def ${prefix}${seed}(${prefix}a, ${prefix}b):\n${Array.from({ length: 6 }, block).join("")}    return ${sum()}\n`;
}

export const programOf = (seed) => functionOf(2 * seed) + functionOf(2 * seed + 1);

/** The same program, renamed, commented, and with its functions in the other order. */
export const disguised = (seed, prefix = "mine") =>
  `# My own work\n${functionOf(2 * seed + 1, prefix)}\n${functionOf(2 * seed, prefix)}`;
