import { nativeBuilder } from "../c/build.js";
import { cppCalls } from "../c/calls.js";
import type { Dialects } from "../c/compile.js";
import { c } from "../c/index.js";
import { outline } from "../c/outline.js";
import { findCompilers, whereToGetIt } from "../c/toolchain.js";
import { cppTypos } from "../c/typos.js";
import type { Language } from "../language.js";
import { suites } from "./suites.js";

const dialects: Dialects = {
  id: "cpp",
  // Newer compilers make a function crash that ends without returning its value, even where nobody uses the value.
  flags: ["-fno-unreachable-traps", "-fno-strict-return"],
  standards: [
    // C++17, 20, 23 and 26, by the names that old compilers know too.
    { flags: ["-std=gnu++1z"] },
    { flags: ["-std=gnu++2a"], isNewer: true },
    { flags: ["-std=gnu++2b"], isNewer: true },
    { flags: ["-std=gnu++2c"], isNewer: true },
    // A program's own byte, size or data clashes with the names that C++17 added to std.
    { flags: ["-std=gnu++14"] },
    {
      flags: ["-std=gnu++1z", "-include", "visual-studio.h"],
      note: "It was given the headers that Visual Studio includes unasked, such as <cmath> and <cstring>.",
    },
  ],
};

/** It shares C's launcher and C's way of building. */
export const cpp: Language = {
  ...c,
  name: "C++",
  extensions: ["cpp", "cc", "cxx", "c++"],
  headerExtensions: ["h", "hh", "hpp", "hxx", "tpp", "ipp", "inl"],
  grammar: "cpp",
  hasOverloads: true,
  trials: { ...c.trials, buildCost: 150 },
  typos: cppTypos,
  calls: cppCalls,
  suites,
  outline: (root) => outline(root, true),
  find: (host) => findCompilers(["g++", "clang++", "c++"], host),
  builder: (toolchain, machine) => nativeBuilder(dialects, toolchain, machine),
  install: `a C++ compiler, g++ or clang++ (${whereToGetIt})`,
  debianPackages: ["g++"],
  sample: { path: "main.cpp", text: "#include <iostream>\nint main() { int n; std::cin >> n; std::cout << 2 * n; }" },
};
