import type { Framework } from "../model/start.js";
import type { SourceFile } from "../model/submission.js";

interface TestFramework {
  name: string;
  debianPackages: string[];
  /** For `doctor`: a file with the one test `sampleTest`, which passes. */
  sample: SourceFile;
}

export const sampleTest = "TestIt.test";

const inJava = (annotation: string): SourceFile => ({
  path: "TestIt.java",
  text: `public class TestIt { @${annotation} public void test() {} }`,
});

export const testFrameworks: Record<Framework, TestFramework> = {
  unittest: {
    name: "unittest",
    debianPackages: [],
    sample: { path: "test_it.py", text: "import unittest\nclass TestIt(unittest.TestCase):\n  def test(self): pass" },
  },
  pytest: {
    name: "pytest",
    debianPackages: ["python3-pytest"],
    sample: { path: "test_it.py", text: "class TestIt:\n  def test(self): pass" },
  },
  junit4: { name: "JUnit 4", debianPackages: ["junit4"], sample: inJava("org.junit.Test") },
  junit5: { name: "JUnit 5", debianPackages: ["junit5"], sample: inJava("org.junit.jupiter.api.Test") },
};
