import { expect, test } from "vitest";
import { loadAssignment } from "../../../src/assignment/load.js";
import { solutionTexts } from "../../../src/assignment/solution-texts.js";
import { doubling } from "../../support/assignments.js";
import { projectOf } from "../../support/projects.js";

const perl = 'commands: { perl: { files: "*.pl", run: [perl, "{main}"] } }\n';
const parsed = async (files, yaml = perl) => projectOf(files, (await loadAssignment(doubling(yaml))).assignment);

test.each([
  ['{ perl: { files: "*.pl", run: "perl {main}" } }', "commands.perl.run: expected a list of words"],
  ['{ perl: { files: "*.pl", run: ["perl {main}"] } }', "each argument as a word of its own"],
  ['{ perl: { files: "*.pl", run: [] } }', "expected the name or the full path of a program"],
  ['{ perl: { files: "*.pl", run: [perl, {main}] } }', "run[1]: expected text; a word such as"],
  ['{ perl: { files: "*.pl", run: [perl, "{mian}"] } }', "expected {main} or {files}"],
  ['{ perl: { files: "src/*.pl", run: [perl] } }', "commands.perl.files: expected a pattern"],
  ["{ perl: { run: [perl] } }", "commands.perl.files"],
  ['{ "a b": { files: "*.pl", run: [perl] } }', "in one word"],
  ["{}\nlanguages: [python, perl]", "languages[1]: expected one of python"],
])("commands: %s is refused", async (block, words) => {
  await expect(loadAssignment(doubling(`commands: ${block}`))).rejects.toThrow(words);
});

test.each([[{ "a.pl": "1", "b.pl": "$a" }], [{ "main.pl": "1", "main.py": "print(input())" }]])(
  "a tie is not guessed: %j",
  (files) => expect(parsed(files)).rejects.toThrow("More than one file"),
);

test("a file loses a download's suffix where it is asked for without it, and keeps a name that is asked for", async () => {
  const { files } = await parsed({
    "main (1).pl": 'require "./my lib.pl"; use util;',
    "my lib.pl": "1",
    "util-2.pl": "2",
  });
  expect([...files.keys()].sort()).toEqual(["main.pl", "my lib.pl", "util.pl"]);
});

test("a solution's text is known, so that packs leave out its copies", async () => {
  const { folder, settings } = await loadAssignment(doubling(`${perl}solution: s.pl`, { "s.pl": "print 4" }));
  expect(solutionTexts(folder, settings)).toEqual(["print 4"]);
});
