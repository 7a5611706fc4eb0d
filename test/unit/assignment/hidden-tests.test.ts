import { expect, test } from "vitest";
import { loadAssignment } from "../../../src/assignment/load.js";
import { findUnitTests } from "../../../src/assignment/unit-tests.js";
import { importTests } from "../../../src/authoring/import/import-tests.js";
import { publicAssignment } from "../../../src/pack/public-assignment.js";
import { withoutSolutions } from "../../../src/pack/solutions.js";
import { assignmentOf } from "../../support/assignments.js";
import { folder } from "../../support/files.js";

const withTests = (name, text, more = {}, yaml = "") =>
  loadAssignment(folder({ "assignment.yaml": `unitTests: [${name}]\n${yaml}`, [name]: text, ...more }));
const packOf = async (loaded) => (await publicAssignment(withoutSolutions(loaded).safe, 1, false)).files;
const bytesOf = (files) => Object.fromEntries(Object.entries(files).map(([path, text]) => [path, Buffer.from(text)]));

/** In these files, what must go holds 777, and each number that starts with 100 must stay. */
async function expectCut(name, text) {
  const open = String((await packOf(await withTests(name, text)))[name]);
  expect(open).not.toContain("777");
  expect(open.match(/100\d+/g)).toEqual(text.match(/100\d+/g));
  expect(open.split("\n").length).toBe(text.split("\n").length);
}

test("Python: what only hidden tests use is cut with them", async () => {
  await expectCut(
    "test_tax.py",
    `import random, unittest, pytest, tax
random.seed(1001)
RATE = 1002
# 777 is the edge
rows = [(777, RATE)]  # and 777 again
rows.append((777, 1))
for n in range(777):
    rows.append((n, n))
def oracle(n): return n * 777
def both(): return Contestant(1003)
class Contestant:
    def income(self): return 1009
@pytest.fixture
def big(): return oracle(777)
@pytest.fixture
def small(): return 1004
@pytest.fixture(autouse=True)
def reset(): tax.reset(1005)
def test_open(small):
    rows = [both()]
    for n in rows: assert tax.of(n) == RATE
@pytest.mark.parametrize("row", rows)
def test_hidden(row, big, reset): assert both().income() and random.random()
class Mixed(unittest.TestCase):
    # 777
    EDGE = 777
    def setUp(self):
        self.payer = tax.Payer(1006)
        self.table = {1: 777}
        self.low = 1007
    def check(self): return self.EDGE + 777
    def test_a(self): self.assertTrue(self.low)
    def test_secret(self): self.assertEqual(self.check(), self.table[self.payer])
class HiddenOnes(unittest.TestCase):
    """Tries 777."""
    def setUp(self): self.one = tax.Payer(777)
    def test_b(self): pass
class Base(unittest.TestCase):
    def test_shared(self): self.assertTrue(self.size)
class Heir(Base):
    size = 1008
    def test_hidden_more(self): self.assertEqual(self.size, 777)
`,
  );
});

test("Java: what only hidden tests use is cut with them", async () => {
  await expectCut(
    "TaxTest.java",
    `import org.junit.jupiter.api.*;
class TaxTest {
  static final int RATE = 1001;
  /** Up to 777. */
  static final int[] EDGES = {777, RATE};
  static final Map<Integer, Integer> TABLE = new HashMap<>();
  static { TABLE.put(777, 1); }
  record Row(int n) { Row() { this(777); } }
  Payer payer; int top;
  @BeforeEach void fill() { payer = new Payer(1002); top = 777; }
  static int[] large() { return new int[] {777}; }
  static int[] small() { return new int[] {1003}; }
  @ParameterizedTest @MethodSource("small") void open(int n) { assertEquals(RATE, n); }
  @ParameterizedTest @MethodSource("large") void hidden(int n) { check(EDGES, TABLE, new Row(), payer, top); }
  @Nested class Secret { Payer rich = new Payer(777); @Test void one() { new Spy().paid(); } }
  @Test void listens() { payer.tell(new Spy()); }
}
class Spy implements Listener { public int paid() { return 1004; } }`,
  );
});

test("data and helpers that only hidden tests name reach no visible run and no pack", async () => {
  const tests = `def test_a(): assert load("open.csv") and load(f"day{1}.csv")
def test_hidden():
    import testutil_big
    assert load("large.csv") and load("day2.csv") and load("rates.txt")`;
  const names = ["day2.csv", "large.csv", "open.csv", "rates.txt", "unnamed.txt"];
  const loaded = await withTests(
    "test_a.py",
    tests,
    {
      ...Object.fromEntries(names.map((name) => [`files/${name}`, name === "large.csv" ? "777" : "1"])),
      "given/testutil_big.py": "N = 777",
      "solution.py": 'open("rates.txt")',
    },
    "solution: solution.py\nprovided: [given]",
  );
  const [open, hidden] = loaded.fixedCases;
  expect([Object.keys(open.files), open.start.withheld]).toEqual([names.toSpliced(1, 1), ["testutil_big.py"]]);
  expect([Object.keys(hidden.files), hidden.start.withheld]).toEqual([names, undefined]);
  expect(Object.values(await packOf(loaded)).join()).not.toContain("777");
});

test("an answer among the shared files stays out of the pack, and data that a case names stays in", async () => {
  const cases = { a: ["answers.csv\n", "1\n"], hidden: ["2\n", "777 7\n"] };
  const files = {
    "files/copy.txt": "777  7\r\n",
    "files/b.out.txt": "777",
    "files/answers.csv": "x",
    "files/map.txt": "y",
  };
  const pack = await packOf(await loadAssignment(assignmentOf(cases, "", files)));
  expect(Object.values(pack).join()).not.toContain("777");
  expect(Object.keys(pack)).toEqual(expect.arrayContaining(["cases/a/answers.csv", "cases/a/map.txt"]));
});

test("init leaves out what is named as an answer or equals one, unless the solution reads it", async () => {
  const answers = { "b_out.txt": "5", "result3.txt": "6", "copy.txt": "4\r\n" };
  const tests = bytesOf({
    "a.in": "2",
    "a.out": "4\n",
    "results.csv": "x",
    "layout.txt": "y",
    "key.txt": "z",
    ...answers,
  });
  const { notImported, dataFiles } = await importTests(tests, "t", {
    solution: bytesOf({ "s.py": 'open("key.txt")' }),
  });
  expect(notImported.map(({ path }) => path)).toEqual(Object.keys(answers));
  expect(dataFiles).toEqual(["results.csv", "layout.txt", "key.txt"]);
});

const python = (mark) => ["test_a.py", `${mark}\ndef test_late(): assert 777\ndef test_open(): pass`];
const java = (mark) => ["ATest.java", `class ATest { @Test ${mark} void late() { f(777); } @Test void open() {} }`];

test.each([
  python('@visibility("after_due_date")'),
  python("@decorators.hide_errors()"),
  python("@pytest.mark.hidden"),
  java('@GradedTest(name = "x", visibility = "after_published")'),
  java("@GradedTest(visibility = Visibility.HIDDEN)"),
])("a mark for another grader hides a test of unitTests: %s %s", async (name, text) => {
  const loaded = await withTests(name, text);
  expect(loaded.fixedCases.map(({ hidden }) => hidden)).toEqual([true, false]);
  expect(Object.values(await packOf(loaded)).join()).not.toContain("777");
});

test.each([
  python('@visibility("visible")'),
  python('@pytest.mark.parametrize("word", ("hidden"))'),
  java("@GradedTest(visibility = Visibility.VISIBLE)"),
  java('@DisplayName("hidden")'),
])("any other mark hides nothing: %s %s", async (name, text) => {
  expect((await findUnitTests(name, text)).tests.map(({ isMarkedHidden }) => isMarkedHidden)).toEqual([false, false]);
});
