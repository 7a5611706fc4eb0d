// Lets a driver import a module whose main program has no `if __name__ == "__main__":` round it.
import { readFileSync } from "node:fs";
import { posix } from "node:path";
import type { Node } from "web-tree-sitter";
import { cellAt, lineWords } from "../../model/cells.js";
import { installed } from "../../model/installation.js";
import { handedIn, type Repair, type Source } from "../../model/project.js";
import type { Adaptation, Pairing, SourceChange } from "../adaptation.js";
import { cleanPath } from "../resolve.js";
import { fieldText, hasAny, liesWithin, textsOf, withTree, words } from "../syntax.js";
import { insertion } from "../trials.js";
import { definitionsIn } from "./modules.js";

const helper = "gridgrade_import";
const reading = /^(input|getpass)$|\b(stdin|fileinput|getpass)\b/;
const otherConsoleUse = /^(print|pprint|exit|quit|exec|sys\.exit)$|\bstdout\.|, print\)$/;
const onlyDefine = words("function_definition decorated_definition import_statement import_from_statement comment");

/** The part of a file that talks to the console as it is imported. */
interface MainProgram {
  /** Where its statements start. */
  lines: number[];
  /** The functions and classes of the file that the driver uses. */
  tested: string[];
  /** Its texts, and whether it reads input, as far as the driver does not come to them by itself. */
  texts: string[];
  reads: boolean;
}

function calledIn(nodes: Node[]): string[] {
  return nodes.flatMap((node) => [
    ...node.descendantsOfType("call").map((call) => fieldText(call, "function")),
    ...node.descendantsOfType(["for_statement", "for_in_clause"]).map((loop) => fieldText(loop, "right")),
  ]);
}

function mainProgramIn(root: Node, driver: Source): MainProgram {
  const definitions = definitionsIn(root);
  /** Some code, with the definitions that it may come to. */
  const reachOf = (start: Node[]): Node[] => {
    const reached = new Set(start);
    for (const node of reached) {
      const names = textsOf(node, "identifier");
      for (const each of definitions) if (names.has(fieldText(each, "name"))) reached.add(each);
    }
    return [...reached];
  };
  const statements = root.namedChildren.filter((each) => {
    const isGuarded = fieldText(each, "condition").includes("__name__");
    if (isGuarded || onlyDefine.includes(each.type) || definitions.some(({ id }) => id === each.id)) return false;
    const runsNow = each.descendantsOfType("call").some((call) => !liesWithin(call, "lambda", "function_definition"));
    return runsNow && calledIn(reachOf([each])).some((name) => reading.test(name) || otherConsoleUse.test(name));
  });
  const tested = definitions.filter((each) => hasAny(driver.outline.names, [fieldText(each, "name")]));
  const driven = reachOf(tested);
  const reads = (nodes: Node[]): boolean => calledIn(nodes).some((name) => reading.test(name));
  const own = reachOf(statements).filter((each) => !driven.includes(each));
  return {
    lines: statements.map(({ startPosition }) => startPosition.row + 1),
    tested: tested.map((each) => fieldText(each, "name")),
    texts: own.flatMap((each) => [...textsOf(each, "string_content")]),
    reads: reads(own) && !reads(driven),
  };
}

function mainProgramOf(text: string, driver: Source): Promise<MainProgram> {
  return withTree("python", text, (root) => mainProgramIn(root, driver));
}

/** Whether a driver's expected output holds what the import prints. The solution says so, or else a case may show it. */
async function expectsMainProgram(mains: MainProgram[], { start, assignment, driver }: Pairing): Promise<boolean> {
  if (start.unitTests) return false;
  const solution = await Promise.all((assignment.solutionTexts ?? []).map((text) => mainProgramOf(text, driver)));
  const modules = solution.filter(({ tested }) => tested.length > 0);
  if (modules.length > 0) return modules.some(({ lines }) => lines.length > 0);
  const { input = [], expected = "" } = start.sample ?? {};
  if (input.length > 0 && !driver.outline.traits.has("reads-input") && mains.some(({ reads }) => reads)) return true;
  return mains
    .flatMap(({ texts }) => texts.flatMap((text) => text.split("\\n")))
    .map((text) => text.trim())
    .some((text) => text.length > 2 && expected.includes(text) && !driver.text.includes(text));
}

/** The driver's imports of some modules, but for those that it has set up the console for, or patched something for. */
function plainImportsIn(root: Node, modules: string[]): Node[] {
  const setUpAt = [
    ...root
      .descendantsOfType("assignment")
      .filter((each) => /\.(stdin|stdout|input|print)$/.test(fieldText(each, "left"))),
    ...root.descendantsOfType("call").filter((each) => /(\.start|\bsetattr)$/.test(fieldText(each, "function"))),
  ];
  return root.descendantsOfType(["import_statement", "import_from_statement"]).filter((each) => {
    const isInFunction = liesWithin(each, "function_definition");
    const isSetUp = setUpAt.some(
      (node) => isInFunction || (node.startIndex < each.startIndex && !liesWithin(node, "function_definition")),
    );
    const startsLine =
      root.text
        .slice(0, each.startIndex - root.startIndex)
        .replace(/[\s\S]*\n/, "")
        .trim() === "";
    const isPatched = liesWithin(each, "with_statement") || (isInFunction && textsOf(root, "identifier").has("patch"));
    return startsLine && !isSetUp && !isPatched && hasAny(textsOf(each, "identifier"), modules);
  });
}

function noteOn(source: Source, [line = 1]: number[]): string {
  const { path, cells } = handedIn(source);
  return `${path} has code that can read or print as soon as the tests import it, at ${lineWords(line, cellAt(cells, line))}. That code got no input, and anything that it printed was ignored. Put your main program under if __name__ == "__main__": so that it runs only when you start the file yourself.`;
}

/** A driver that uses none of the student's functions or classes is a test of the main program itself. */
export const quietImports: Adaptation = async (pairing) => {
  const { used, helpers } = pairing;
  const importers = [pairing.driver, ...helpers];
  // A fixture may be what uses the student's code.
  const names = new Set(importers.flatMap(({ outline }) => [...outline.names]));
  const driver = { ...pairing.driver, outline: { ...pairing.driver.outline, names } };
  if (!used.some(({ outline }) => outline.traits.has("may-start"))) return {};
  const mains = await Promise.all(
    used.map(async (source) => ({ source, ...(await mainProgramOf(source.text, driver)) })),
  );
  const isImported = ({ stem }: Source): boolean => driver.outline.names.has(stem);
  const noisy = mains.filter(
    ({ source, lines, tested }) => lines.length > 0 && (tested.length > 0 || !isImported(source)),
  );
  const isTested = mains.some(({ tested }) => tested.length > 0);
  if (noisy.length === 0 || !isTested || (await expectsMainProgram(noisy, pairing))) return {};

  const lines = Object.fromEntries(noisy.map(({ source, lines }) => [posix.basename(cleanPath(source)), lines]));
  const opening = `with __import__("${helper}").Quiet(${JSON.stringify(lines)}): `;
  const modules = used.map(({ stem }) => stem);
  const changes: SourceChange[] = [];
  for (const source of importers) {
    const repairs: Repair[] = await withTree("python", source.text, (root) =>
      plainImportsIn(root, modules).map(({ startIndex }) => insertion(startIndex, opening)),
    );
    if (repairs.length > 0) changes.push({ source, repairs });
  }
  if (changes.length === 0) return {};
  return {
    changes,
    files: [{ path: `${helper}.py`, bytes: readFileSync(installed("dist", "runtime", "python", `${helper}.py`)) }],
    notes: noisy.map(({ source, lines }) => noteOn(source, lines)),
  };
};
