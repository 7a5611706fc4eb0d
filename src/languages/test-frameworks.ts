import type { Framework } from "../model/start.js";
import type { SourceFile } from "../model/submission.js";

interface TestFramework {
  name: string;
  debianPackages: string[];
  /** What a Gradescope pack takes from Maven Central, where Ubuntu's package is too old. */
  jars?: string[];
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
  junit5: {
    name: "JUnit 5",
    // Its tests often take their assertions from JUnit 4 and Hamcrest.
    debianPackages: ["junit4"],
    jars: [
      ...["api", "engine", "params"].map((part) => `org.junit.jupiter:junit-jupiter-${part}:5.14.4`),
      ...["commons", "engine", "launcher"].map((part) => `org.junit.platform:junit-platform-${part}:1.14.4`),
      "org.opentest4j:opentest4j:1.3.0",
      "org.apiguardian:apiguardian-api:1.1.2",
      "com.univocity:univocity-parsers:2.9.1",
    ],
    sample: inJava("org.junit.jupiter.api.Test"),
  },
};
