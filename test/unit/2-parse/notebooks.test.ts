import { expect, test } from "vitest";
import { notebook, prose } from "../../support/notebooks.js";
import { projectOf } from "../../support/projects.js";

const work = "def area(side):\n    return side * side\nprint(area(int(input())))";

test.each([
  ["%matplotlib inline\n!pip install x\npip install y\nlen?", "\n\n\n"],
  ["for n in []:\n    !ls\n%time total = 1", "for n in []:\n    pass\ntotal = 1"],
  ["%%time\nn = 1", "\nn = 1"],
  ["%%bash\necho 'a", "\n"],
  ["  n = 1\n  if n:\n    n = 2", "n = 1\nif n:\n  n = 2"],
  ["from IPython.display import (\n  clear_output)\nclear_output(wait=True)", "pass \\\n\nNone"],
  ...['s = """\n%d\n!a\n"""', "n = (7\n%k)", "n = 7 \\\n%k", "done = !ready", "def display(): pass\ndisplay()"].map(
    (text) => [text, text],
  ),
])("the cell %j is run as %j", async (cell, script) => {
  expect((await projectOf({ "a.ipynb": notebook([prose, cell]) })).entry.text).toBe(`${script}\n`);
});

test("a script that no notebook made is left as it is", async () => {
  const text = "display(1)\ntry:\n    get_ipython()\nexcept NameError:\n    print(7\n%k)\n";
  expect((await projectOf({ "a.py": text })).entry.text).toBe(text);
});

test.each([
  ["an empty starter", { "area.py": "side = int(input())\n" }, "area.ipynb"],
  ["a starter of another name", { "hw.py": "def area(side):\n    return 0\nprint(area(int(input())))" }, "area.ipynb"],
  ["its export", { "hw.py": `# In[1]:\n\n${work}\n` }, "area.ipynb"],
  ["a script with other work", { "area.py": "print(int(input()) ** 2)" }, "area.py"],
  ["a program of another name", { "hw.py": "print(int(input()) ** 2)" }, "hw.py"],
  ["a broken notebook", { "old.ipynb": "{" }, "area.ipynb"],
])("a notebook beside %s", async (_, files, graded) => {
  expect((await projectOf({ "area.ipynb": notebook([work]), ...files })).entry.handedInAs).toBe(graded);
});

test("a script stays the program beside a notebook that adds scratch work to it", async () => {
  const { entry, notes } = await projectOf({ "area.ipynb": notebook([work, "print(area(0))"]), "area.py": work });
  expect([entry.handedInAs, notes]).toEqual(["area.py", [expect.stringContaining("area.ipynb was not")]]);
});

test.each([
  [notebook(["x <- 1"], { kernelspec: { name: "ir", language: "R" } }), "is in R"],
  [notebook([work]).slice(0, 80), "JSON is broken"],
  ['{"worksheets": []}', "no list of cells"],
  [notebook([prose]), "no code"],
])("a notebook that cannot be used is not graded by its starter: %#", async (text, cause) => {
  await expect(projectOf({ "area.ipynb": text, "area.py": "pass" })).rejects.toThrow(cause);
});
