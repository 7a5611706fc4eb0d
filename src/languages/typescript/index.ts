import { builder } from "../javascript/build.js";
import { javascript } from "../javascript/index.js";
import type { Language } from "../language.js";
import { transpile } from "./transpile.js";

/** It runs as JavaScript, once its types are stripped. They are not checked. */
export const typescript: Language = {
  ...javascript,
  name: "TypeScript",
  extensions: ["ts", "mts", "cts"],
  interpreters: [],
  compilesTo: "javascript",
  grammar: "typescript",
  builder: (toolchain, machine) => builder(toolchain, machine, transpile),
  sample: { path: "main.ts", text: 'process.stdin.once("data", (n: Buffer) => console.log(2 * Number(String(n))));' },
};
