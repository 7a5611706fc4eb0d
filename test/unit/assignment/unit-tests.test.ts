import { expect, test } from "vitest";
import { findUnitTests, testsThatRun } from "../../../src/assignment/unit-tests.js";

async function found(path, text) {
  const file = await findUnitTests(path, text);
  return [file.framework, ...testsThatRun(file).map(({ name }) => name)];
}

test("unittest: inherited tests count, and helpers and skipped ones do not", async () => {
  const text = `import unittest
def test_data(): pass
DATA = test_data()
class Shared:
    def test_shared(self): pass
class Small(Shared, unittest.TestCase):
    def helper(self): pass
    @unittest.skip("later")
    def test_later(self): pass
    @patch("builtins.input")
    def test_own(self, _): pass
`;
  expect(await found("t.py", text)).toEqual(["unittest", "Small.test_shared", "Small.test_own"]);
  expect(await found("t.py", `${text}def test_plain(): pass`)).toEqual([
    "pytest",
    "Small.test_shared",
    "Small.test_own",
    "test_plain",
  ]);
});

test("pytest: functions and plain classes count once, whatever their parameters", async () => {
  const text = `import pytest
@pytest.fixture
def test_bag(): pass
@pytest.mark.parametrize("n", [1, 2])
def test_one(n): pass
class TestMore:
    def test_two(self): pass
`;
  expect(await found("t.py", text)).toEqual(["pytest", "test_one", "TestMore.test_two"]);
});

test("JUnit: nested and inherited tests count, and disabled ones do not", async () => {
  const text = `import org.junit.jupiter.api.*;
abstract class Base { @Test void shared() {} }
class BagTest extends Base {
  @BeforeEach void fill() {}
  @Disabled @Test void later() {}
  @Nested class Empty { @ParameterizedTest @ValueSource(ints = 1) void size(int n) {} }
}`;
  expect(await found("BagTest.java", text)).toEqual(["junit5", "BagTest.shared", "BagTest$Empty.size"]);
  expect(await found("T.java", "class T extends TestCase { void testOld() {} }")).toEqual(["junit4", "T.testOld"]);
});
