// Moves a student's classes into the package in which a driver looks for them.
import type { Node } from "web-tree-sitter";
import { groupBy } from "../../model/group-by.js";
import type { Repair, Source } from "../../model/project.js";
import type { Adaptation, Pairing } from "../adaptation.js";
import { replacingNode, withTree } from "../syntax.js";
import { insertion } from "../trials.js";

const packageOf = ({ outline }: Source): string => outline.namespace ?? "";
const library =
  /^(javax?|junit|acm|org\.(junit|hamcrest|assertj|mockito|apache)|com\.(gradescope|google)|edu\.princeton)\b/;

/** Where a driver takes a type from: the package that it names for it, one that it imports whole, or else its own. */
function packageWanted(type: string, { driver, given, own, used, assignment }: Pairing): string {
  const imports = driver.outline.imports.map(({ name }) => name);
  const named = imports.find((name) => `${name}.`.includes(`.${type}.`));
  if (named) return named.slice(0, `${named}.`.indexOf(`.${type}.`));
  const present = [...given, ...own].map(packageOf);
  const missing = imports.filter((name) => !/(^|\.)[A-Z]/.test(name) && !library.test(name) && !present.includes(name));
  const solutions = missing.find((name) => assignment.solutionTexts?.some((text) => text.includes(`package ${name};`)));
  // Any other missing package may be a library's, so it is no reason to move a type that the driver can see.
  const seen = used.find(({ outline }) => outline.defines.includes(type));
  return solutions ?? (seen ? packageOf(seen) : (missing[0] ?? packageOf(driver)));
}

/** The new name of each of the student's packages whose types the driver all takes from one other. */
function movesOf(pairing: Pairing): Map<string, string> {
  const { driver, given, own } = pairing;
  const provided = new Set(given.flatMap(({ outline }) => outline.defines));
  const moves = new Map<string, string>();
  for (const [from, sources] of groupBy(own, packageOf)) {
    const types = sources
      .flatMap(({ outline }) => outline.defines)
      .filter((type) => driver.outline.names.has(type) && !provided.has(type));
    const [to, rival] = new Set(
      types.map((type) => packageWanted(type, pairing)).filter((name) => !library.test(name)),
    );
    if (to === undefined || to === from || rival !== undefined) continue;
    // Of two copies in different packages, the one that moves would be a guess.
    if (!types.some((type) => own.some((each) => packageOf(each) !== from && each.outline.defines.includes(type))))
      moves.set(from, to);
  }
  return moves;
}

function repairsOf(root: Node, source: Source, moves: Map<string, string>, types: Set<string>): Repair[] {
  const to = moves.get(packageOf(source));
  const [declaration] = root.descendantsOfType("package_declaration");
  const line = to ? `package ${to}; ` : "";
  const ownPackage = to === undefined ? [] : [declaration ? replacingNode(declaration, line) : insertion(0, line)];
  const mentions = root
    .descendantsOfType(["import_declaration", "scoped_type_identifier", "field_access"])
    .flatMap((node) => {
      const isImport = node.type === "import_declaration";
      const [, name = "", last = ""] = /^(?:import\s+(?:static\s+)?)?([\w.]+?)\.([A-Z]\w*|\*)/.exec(node.text) ?? [];
      const target = moves.get(name);
      if (target === undefined || !(last === "*" || types.has(last))) return [];
      // Nothing can be imported from the default package.
      if (isImport)
        return replacingNode(node, target ? node.text.replace(`${name}.`, `${target}.`).replaceAll("\n", " ") : "");
      return node.text === `${name}.${last}` ? replacingNode(node, target ? `${target}.${last}` : last) : [];
    });
  return [...ownPackage, ...mentions];
}

export const movePackages: Adaptation = async (pairing) => {
  const moves = movesOf(pairing);
  if (moves.size === 0) return {};
  // The default package is out of sight of all others, so they go with a package that moves there.
  if ([...moves.values()].includes(""))
    for (const name of pairing.own.map(packageOf))
      if ([...moves.keys()].some((moved) => moved.split(".")[0] === name.split(".")[0]))
        moves.set(name, moves.get(name) ?? "");
  const types = new Set(pairing.own.flatMap(({ outline }) => outline.defines));
  const changes = await Promise.all(
    pairing.own.map(async (source) => ({
      source,
      repairs: await withTree("java", source.text, (root) => repairsOf(root, source, moves, types)),
    })),
  );
  const where = (name: string): string => (name ? `the package ${name}` : "no package");
  return {
    changes: changes.filter(({ repairs }) => repairs.length > 0),
    notes: [...moves].map(
      ([from, to]) =>
        `The tests expect your classes in ${where(to)}, so those in ${where(from)} were graded as if they were.`,
    ),
  };
};
