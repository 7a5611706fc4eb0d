import { expect, test } from "vitest";
import { pickedBy } from "../../../src/authoring/import/picked-tests.js";

const of = (framework, ...tests) =>
  tests.map(([path, name, title = name, tags], id) => ({ framework, path, name, title, tags, id }));
const python = of(
  "pytest",
  ["t/one/test_a.py", "test_add"],
  ["t/two/test_b.py", "test_add#1"],
  ["t/two/test_b.py", "test_Mul"],
);
const java = of(
  "junit5",
  ["src/test/java/ATest.java", "ATest.add"],
  ["src/test/java/ATest.java", "ATest.mul"],
  ["BTest.java", "BTest.add"],
);
const jest = of(
  "jest",
  ["a.test.js", "-", "sum > adds"],
  ["a.test.js", "-", "sum > carries"],
  ["lib/b.test.js", "-", "adds"],
);
const catch2 = of("catch2", ["a.cpp", "-", "adds", "[one][sum]"], ["a.cpp", "-", "carries", "[two]"]);
const google = of("googletest", ["a.cc", "Sum.Adds"], ["a.cc", "Product.Carries"]);
const files = { "package.json": Buffer.from('{ "scripts": { "test": "CI=1 jest --verbose", "b": "jest lib/" } }') };

test.each([
  ["pytest t/two", python, [1, 2]],
  ['pytest -k "add and not test_b or mul"', python, [0, 2]],
  ["python3 -m pytest -q --tb=short t/two/test_b.py::test_add", python, [1]],
  ["./gradlew test --tests 'ATest.m*'", java, [1]],
  ["mvn -q -Dtest=ATest#add,BTest test", java, [0, 2]],
  ["npm test", jest, [0, 1, 2]],
  ['npm test -- -t "sum adds"', jest, [0]],
  ["npm run b", jest, [2]],
  ["npx jest a.test.js", jest, [0, 1]],
  ['make tests && ./tests "[two]"', catch2, [1]],
  ["make test", catch2, [0, 1]],
  ["./run_tests '--gtest_filter=Sum.*'", google, [0]],
  ["python3 main.py", python, undefined],
])("%s picks its own tests", (line, tests, ids) => {
  expect(pickedBy(line, false, tests, files)?.map(({ id }) => id)).toEqual(ids);
});
