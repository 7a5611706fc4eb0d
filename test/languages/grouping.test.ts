import { expect, test } from "vitest";
import { doubling } from "../support/assignments.js";
import { folder } from "../support/files.js";
import { groupsOf } from "../support/results.js";
import { lacks } from "../support/tools.js";
import { gradeWithoutHints } from "../support/without-hints.js";

test.skipIf(lacks("python3", "gcc"))("a missing file and a segmentation fault are two groups", async () => {
  const { results } = await gradeWithoutHints(doubling(), {
    "file.py": "open('numbers.txt')",
    "fileToo.py": "print('Opening')\nopen('data (1).csv')",
    "memory.c": "int main() { return *(volatile int *)0; }",
    "memoryToo.c": '#include <stdio.h>\nint main() {\n  int n = 0;\n  scanf("%d", n);\n}',
    "name.py": "print(total)",
  });
  expect(groupsOf(results)).toEqual([["file", "fileToo"], ["memory", "memoryToo"], ["name"]]);
});

test.skipIf(lacks("python3"))("programs that fail one unit test are grouped by what they return", async () => {
  const tests =
    "import unittest, sums\nclass T(unittest.TestCase):\n    def test_a(self): self.assertEqual(sums.twice(3), 6)\n";
  const { results } = await gradeWithoutHints(
    folder({ "assignment.yaml": "unitTests: [test_sums.py]", "test_sums.py": tests }),
    {
      "power/sums.py": "def twice(n): return n ** 2",
      "product/sums.py": "\n\ndef twice(m):\n    print(m)\n    return m * m",
      "sum/sums.py": "def twice(n): return n + 2",
    },
  );
  expect(groupsOf(results)).toEqual([["power", "product"], ["sum"]]);
});
