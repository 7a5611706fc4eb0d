import { idiomsOfC, type Language } from "../language.js";
import { camelCase, pascalCase, upperCase } from "../naming.js";
import { builder } from "./build.js";
import { calls } from "./calls.js";
import { missing } from "./missing.js";
import { outline, uses } from "./outline.js";
import { movePackages } from "./packages.js";
import { findIndependentTests } from "./static-state.js";
import { suites } from "./suites.js";
import { find, oldestVersion } from "./toolchain.js";
import { trials } from "./trials.js";
import { typos } from "./typos.js";
import { unitTestsIn } from "./unit-tests.js";

export const java: Language = {
  name: "Java",
  extensions: ["java"],
  family: "java",
  grammar: "java",
  outline,
  uses,
  missing,
  unitTestsIn,
  idOfTest: (name) => name.replaceAll("$", "."),
  suites,
  adaptations: [movePackages, findIndependentTests],
  calls,
  trials,
  typos,
  idioms: { ...idiomsOfC, equals: "equals", print: "println" },
  hasOverloads: true,
  naming: {
    declarations: {
      class_declaration: ["name", "type"],
      interface_declaration: ["name", "type"],
      record_declaration: ["name", "type"],
      enum_declaration: ["name", "type"],
      method_declaration: ["name", "function"],
      variable_declarator: ["name", "variable"],
      formal_parameter: ["name", "variable"],
      enhanced_for_statement: ["name", "variable"],
    },
    styles: { type: [pascalCase], function: [camelCase], variable: [camelCase], constant: [camelCase, upperCase] },
    advice: "ClassName, methodName, variableName and CONSTANT_NAME",
  },
  find,
  builder,
  install: `a JDK, version ${oldestVersion} or later, from adoptium.net or with your package manager (default-jdk)`,
  // The default on Gradescope's Ubuntu 22.04 is Java 11, which has no records or text blocks.
  debianPackages: ["openjdk-21-jdk-headless"],
  sample: {
    path: "Main.java",
    text: "class Main { public static void main(String[] a) { System.out.println(2 * new java.util.Scanner(System.in).nextInt()); } }",
  },
};
