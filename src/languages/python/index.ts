import type { Language } from "../language.js";
import { pascalCase, snakeCase, upperCase } from "../naming.js";
import { builder } from "./build.js";
import { calls } from "./calls.js";
import { missing } from "./missing.js";
import { driverFolder, leaveOutShadows, renameModule } from "./modules.js";
import { notebooks } from "./notebooks.js";
import { outline, uses } from "./outline.js";
import { suites } from "./suites.js";
import { find } from "./toolchain.js";
import { trials } from "./trials.js";
import { typos } from "./typos.js";
import { quietImports } from "./unguarded.js";
import { unitTestsIn } from "./unit-tests.js";

export const python: Language = {
  name: "Python",
  extensions: ["py", "pyw"],
  interpreters: ["python", "python3"],
  family: "python",
  grammar: "python",
  outline,
  uses,
  missing,
  unitTestsIn,
  suites,
  driverFolder,
  adaptations: [renameModule, leaveOutShadows, quietImports],
  notebooks,
  calls,
  trials,
  typos,
  idioms: {
    terminator: "",
    filler: "pass",
    elseIf: "elif",
    not: "not ",
    or: "or",
    print: "print",
    hasFloorDivision: true,
    conversions: ["int", "int"],
  },
  printsSets: true,
  naming: {
    declarations: {
      class_definition: ["name", "type"],
      function_definition: ["name", "function"],
      default_parameter: ["name", "variable"],
      assignment: ["left", "variable"],
      for_statement: ["left", "variable"],
    },
    styles: {
      type: [pascalCase],
      function: [snakeCase],
      variable: [snakeCase, upperCase],
      constant: [snakeCase, upperCase],
    },
    advice: "ClassName, function_name, variable_name and CONSTANT_NAME",
  },
  find,
  builder,
  install: "Python 3.8 or later, from python.org or with your package manager (python3)",
  debianPackages: ["python3"],
  sample: { path: "main.py", text: "print(2 * int(input()))" },
};
