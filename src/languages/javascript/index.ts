import { idiomsOfC, type Language } from "../language.js";
import { camelCase, pascalCase, upperCase } from "../naming.js";
import { builder } from "./build.js";
import { calls } from "./calls.js";
import { missing } from "./missing.js";
import { outline, uses } from "./outline.js";
import { renameOnlyModule, suites } from "./suites.js";
import { find } from "./toolchain.js";
import { trials } from "./trials.js";
import { typos } from "./typos.js";

export const javascript: Language = {
  name: "JavaScript",
  extensions: ["js", "mjs", "cjs"],
  interpreters: ["node"],
  family: "javascript",
  grammar: "javascript",
  outline,
  uses,
  missing,
  calls,
  suites,
  adaptations: [renameOnlyModule],
  trials,
  typos,
  idioms: { ...idiomsOfC, print: "log", conversions: ["Math.floor", "Number"] },
  naming: {
    declarations: {
      class_declaration: ["name", "type"],
      interface_declaration: ["name", "type"],
      enum_declaration: ["name", "type"],
      method_definition: ["name", "function"],
      function_declaration: ["name", "function"],
      variable_declarator: ["name", "variable"],
      required_parameter: ["pattern", "variable"],
    },
    styles: {
      type: [pascalCase],
      function: [camelCase],
      variable: [camelCase],
      constant: [camelCase, upperCase, pascalCase],
    },
    advice: "ClassName, methodName, variableName and CONSTANT_NAME",
  },
  find,
  builder,
  install: "Node.js in a place that every user can read, such as /usr/local",
  debianPackages: [],
  sample: { path: "main.js", text: 'process.stdin.once("data", (n) => console.log(2 * Number(String(n))));' },
};
