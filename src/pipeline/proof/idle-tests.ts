// Finds the tests whose result does not depend on what a student hands in.
import type { Node } from "web-tree-sitter";
import { sameText } from "../../compare/text.js";
import { textOfFile } from "../../files/text.js";
import { descriptorOf } from "../../languages/index.js";
import { fieldText, withTree, words } from "../../languages/syntax.js";
import { comparisonIn, type NamedCase } from "../../model/case.js";
import type { Flaw, Proof } from "../../model/proof.js";
import { casesByProgram } from "./decoys.js";

/** The names with which code prints, asserts and starts, and which reach nothing of a student's. */
const harmless = new Set(
  words(`print printf puts println System out String args console log std cout endl argc argv
    self fail Test DisplayName Assert Assertions Exception __name__`),
);
const unlikeOutputs = ["", "?", "0 x\n-1.5 y"];

function usesOnlyItself(root: Node): boolean {
  const isDefinedHere = (name: Node): boolean =>
    /^(function|method|class)_(definition|declaration|declarator)$/.test(name.parent?.type ?? "") &&
    (name.parent?.type !== "function_declarator" || name.parent.parent?.type === "function_definition");
  const names = root.descendantsOfType(words("identifier type_identifier field_identifier property_identifier"));
  const variables = new Set(root.descendantsOfType("assignment").map((each) => fieldText(each, "left")));
  const includesOwnFile = root.descendantsOfType("preproc_include").some(({ text }) => text.includes('"'));
  const imports = root.descendantsOfType("import_statement").length > 0;
  return (
    !includesOwnFile &&
    !imports &&
    names.every(
      (name) =>
        harmless.has(name.text) || /^assert[A-Z]/.test(name.text) || isDefinedHere(name) || variables.has(name.text),
    )
  );
}

/** A Python test that compares and then does nothing with the result, for want of `assert`. */
function forgetsToAssert(root: Node): boolean {
  const compares = root
    .descendantsOfType("comparison_operator")
    .some(({ parent }) => parent?.type === "expression_statement");
  return compares && !/assert|raise|fail|check|expect|verify/i.test(root.text);
}

/** An empty driver, one that only prints, or a test that only says `pass` or asserts a constant. */
async function ignoresTheProgram({ start, test }: NamedCase): Promise<boolean> {
  const drivers = start?.drivers ?? [];
  for (const { path, bytes } of drivers) {
    const { grammar } = descriptorOf(path);
    const text = test?.source ?? textOfFile(bytes);
    // A test that is made as its file runs has no source to go by.
    if (!grammar || text.length > 2000 || test?.source === "") return false;
    // A test that only loads its file can still be there to see that the student's code loads.
    if (/import|compil|load|build|syntax/i.test(test?.name ?? "")) return false;
    const isIdle = (root: Node): boolean => usesOnlyItself(root) || (test !== undefined && forgetsToAssert(root));
    if (!(await withTree(grammar, text, isIdle))) return false;
  }
  return drivers.length > 0;
}

const checksOnlyOutput = ({ exitStatus, stderr, writes }: NamedCase): boolean =>
  (exitStatus ?? stderr ?? writes) === undefined;

function acceptsAnything(kase: NamedCase): boolean {
  const comparison = comparisonIn(kase);
  const isSearched = comparison.mode === "contains" || comparison.mode === "pattern";
  // A driver can still fail by crashing, as on an assertion.
  const judgesByText = isSearched && checksOnlyOutput(kase) && !kase.start?.drivers;
  return judgesByText && unlikeOutputs.every((output) => sameText(output, kase.expected ?? "", comparison));
}

const expectsNothing = (kase: NamedCase): boolean =>
  checksOnlyOutput(kase) && !kase.start?.drivers && comparisonIn(kase).mode !== "checker" && !kase.expected?.trim();

export async function idleTests(cases: NamedCase[]): Promise<Proof["broken"]> {
  // Printing nothing may be the right answer in some tests. Where it is in all, no work is asked for.
  const silent = new Set(casesByProgram(cases).flatMap((own) => (own.every(expectsNothing) ? own : [])));
  const flawOf = async (kase: NamedCase): Promise<Flaw | undefined> => {
    if (await ignoresTheProgram(kase)) return "ignores-the-program";
    if (acceptsAnything(kase)) return "accepts-anything";
    return silent.has(kase) ? "expects-nothing" : undefined;
  };
  const broken: Proof["broken"] = [];
  for (const kase of cases) {
    const flaw = await flawOf(kase);
    if (flaw) broken.push({ id: kase.id, flaw });
  }
  return broken;
}
