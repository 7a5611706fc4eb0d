import { idiomsOfC, type Language } from "../language.js";
import { camelCase, pascalCase, snakeCase, upperCase } from "../naming.js";
import { nativeBuilder } from "./build.js";
import { calls } from "./calls.js";
import type { Dialects } from "./compile.js";
import { missing } from "./missing.js";
import { outline, uses } from "./outline.js";
import { findCompilers, whereToGetIt } from "./toolchain.js";
import { trials } from "./trials.js";
import { typos } from "./typos.js";

const dialects: Dialects = {
  id: "c",
  // What older compilers only warn of, newer ones refuse. These keep a program's fate the same on all of them.
  flags: ["-fcommon", "-fpermissive"].concat(
    ["implicit-function-declaration", "implicit-int", "int-conversion", "incompatible-pointer-types"]
      .concat("incompatible-function-pointer-types", "return-mismatch", "return-type")
      .map((warning) => `-Wno-error=${warning}`),
  ),
  standards: [
    // C17 only corrects C11, and the old MinGW that many students have knows it by the older name alone.
    { flags: ["-std=gnu11"] },
    // A program's own getline or index clashes with the system's, unless the headers keep to the standard.
    { flags: ["-std=c11"] },
    { flags: ["-std=gnu89"] },
    // C23 has bool without a header. Compilers that do not know C23 get that much of it.
    { flags: ["-std=gnu17", "-include", "stdbool.h"] },
    { flags: ["-std=gnu2x", "-include", "stdbool.h"], isNewer: true },
  ],
};

export const c: Language = {
  name: "C",
  extensions: ["c"],
  headerExtensions: ["h"],
  family: "c",
  grammar: "c",
  outline: (root) => outline(root, false),
  uses,
  missing,
  calls,
  trials,
  typos,
  idioms: { ...idiomsOfC, endOfInput: "EOF" },
  startsInBuildFolder: true,
  naming: {
    declarations: {
      function_definition: ["declarator", "function"],
      declaration: ["declarator", "variable"],
      parameter_declaration: ["declarator", "variable"],
    },
    styles: {
      type: [/./],
      function: [camelCase, snakeCase, pascalCase],
      variable: [camelCase, snakeCase, upperCase],
      constant: [camelCase, snakeCase, upperCase, pascalCase],
    },
    advice: "variableName or variable_name, and CONSTANT_NAME",
  },
  find: (host) => findCompilers(["gcc", "clang", "cc"], host),
  builder: (toolchain, machine) => nativeBuilder(dialects, toolchain, machine),
  optimising: ["-O2"],
  install: `a C compiler, gcc or clang (${whereToGetIt})`,
  debianPackages: ["gcc", "libc6-dev"],
  sample: {
    path: "main.c",
    text: '#include <stdio.h>\nint main(void) { int n; scanf("%d", &n); printf("%d", 2 * n); }',
  },
};
