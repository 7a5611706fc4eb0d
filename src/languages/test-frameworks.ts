import type { Framework } from "../model/start.js";
import type { SourceFile } from "../model/submission.js";

interface TestFramework {
  name: string;
  /** The one command that installs it. Absent for one that comes with its language. */
  install?: string;
  /** What a Gradescope pack installs. */
  debianPackages?: string[];
  npmPackage?: string;
  /** What such a pack takes from Maven Central, where Ubuntu's package is too old. */
  jars?: string[];
  /** The header by which an installation is found. */
  header?: string;
  /** A file of tests that holds this would reach into others in the same process. */
  needsOwnProcess?: RegExp;
  /** How long it takes to start, in runs of a plain program. */
  startCost: number;
  /** For `doctor`: a file with one test. */
  sample?: SourceFile;
}

const inJava = (annotation: string): SourceFile => ({
  path: "TestIt.java",
  text: `public class TestIt { @${annotation} public void test() {} }`,
});

const inJavaScript = (imports: string): SourceFile => ({
  path: "it.test.js",
  text: `${imports}\ntest("it", () => {});`,
});

const fromDebian = (...debianPackages: string[]): Pick<TestFramework, "install" | "debianPackages"> => ({
  debianPackages,
  install: `apt-get install ${debianPackages.join(" ")}`,
});

const fromNpm = (npmPackage: string): Pick<TestFramework, "install" | "npmPackage"> => ({
  npmPackage,
  install: `npm install --global ${npmPackage}`,
});

export const testFrameworks: Record<Framework, TestFramework> = {
  unittest: {
    name: "unittest",
    startCost: 5,
    sample: { path: "test_it.py", text: "import unittest\nclass TestIt(unittest.TestCase):\n  def test(self): pass" },
  },
  pytest: {
    name: "pytest",
    ...fromDebian("python3-pytest"),
    install: "python3 -m pip install pytest",
    startCost: 30,
    sample: { path: "test_it.py", text: "class TestIt:\n  def test(self): pass" },
  },
  junit4: { name: "JUnit 4", ...fromDebian("junit4"), startCost: 100, sample: inJava("org.junit.Test") },
  junit5: {
    name: "JUnit 5",
    install: "apt-get install junit5",
    // Its tests often take their assertions from JUnit 4 and Hamcrest.
    debianPackages: ["junit4"],
    jars: [
      ...["api", "engine", "params"].map((part) => `org.junit.jupiter:junit-jupiter-${part}:5.14.4`),
      ...["commons", "engine", "launcher"].map((part) => `org.junit.platform:junit-platform-${part}:1.14.4`),
      "org.opentest4j:opentest4j:1.3.0",
      "org.apiguardian:apiguardian-api:1.1.2",
      "com.univocity:univocity-parsers:2.9.1",
    ],
    startCost: 140,
    sample: inJava("org.junit.jupiter.api.Test"),
  },
  jest: { name: "Jest", ...fromNpm("jest"), startCost: 100, sample: inJavaScript("") },
  vitest: {
    name: "Vitest",
    ...fromNpm("vitest"),
    startCost: 100,
    sample: inJavaScript('import { test } from "vitest";'),
  },
  "node-test": {
    name: "node:test",
    needsOwnProcess: /^\S*\b(before|after)(Each)?\(|\bmock\b/m,
    startCost: 20,
    sample: inJavaScript('const test = require("node:test");'),
  },
  catch2: { name: "Catch2", ...fromDebian("catch2"), header: "catch2/catch.hpp", startCost: 100 },
  googletest: {
    name: "GoogleTest",
    ...fromDebian("libgtest-dev", "libgmock-dev"),
    header: "gtest/gtest.h",
    startCost: 100,
  },
  doctest: { name: "doctest", ...fromDebian("doctest-dev"), header: "doctest/doctest.h", startCost: 50 },
  command: { name: "the suite's command", startCost: 140 },
};
