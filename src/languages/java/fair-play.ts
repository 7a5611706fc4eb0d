// Edits that keep a student's classes from deciding how a unit test judges. Every line stays where it was.
import { posix } from "node:path";
import type { Node } from "web-tree-sitter";
import { allSources, type Project, type ProjectSource, type Repair, repaired } from "../../model/project.js";
import { fieldText, withTree, words } from "../syntax.js";
import { insertion } from "../trials.js";

/** The classes that tests judge with, by package. */
const judges: Record<string, string[]> = {
  "org.junit": words("Assert Test"),
  "org.junit.jupiter.api": words("Assertions Test"),
  "org.hamcrest": words("MatcherAssert Matchers CoreMatchers"),
  "junit.framework": words("Assert TestCase"),
};

/** A class of the test's own package goes before one that is imported with a *, though not before one that is named. */
function namedImports(root: Node, ownTypes: string[]): Repair[] {
  const imports = root.descendantsOfType("import_declaration");
  const pathOf = (declaration: Node): string => declaration.namedChildren[0]?.text ?? "";
  const taken = new Set(imports.map((each) => pathOf(each).split(".").at(-1)));
  return imports.flatMap((declaration) =>
    (judges[pathOf(declaration)] ?? [])
      .filter((name) => ownTypes.includes(name) && !taken.has(name))
      .map((name) => insertion(declaration.endIndex, ` import ${pathOf(declaration)}.${name};`)),
  );
}

/** Each equals first shows its object to runtime/Equality.java. */
function watchedEquals(root: Node, givenFiles: string): Repair[] {
  return root.descendantsOfType("method_declaration").flatMap((method) => {
    const [body, parameters] = [method.childForFieldName("body"), method.childForFieldName("parameters")];
    const [other, ...more] = parameters?.descendantsOfType("formal_parameter") ?? [];
    const isEquals = fieldText(method, "name") === "equals" && /\bObject$/.test(fieldText(other, "type"));
    const isStatic = method.children.some(({ type, text }) => type === "modifiers" && /\bstatic\b/.test(text));
    if (!body || !isEquals || isStatic || more.length > 0) return [];
    const call = `gridgrade.Equality.watch(this, ${fieldText(other, "name")}, ${JSON.stringify(givenFiles)});`;
    return insertion(body.startIndex + 1, call);
  });
}

/** The same program with those edits, or undefined if it needs none. */
export async function withFairPlay(project: Project): Promise<Project | undefined> {
  const all = allSources(project);
  const givenFiles = `/${all.flatMap(({ isGiven, path }) => (isGiven ? posix.basename(path) : [])).join("/")}/`;
  const ownTypes = all.flatMap(({ isGiven, outline }) => (isGiven ? [] : outline.defines));
  const edited = new Map<ProjectSource, ProjectSource>();
  for (const source of all) {
    const repairs = await withTree("java", source.text, (root) =>
      source.isGiven ? namedImports(root, ownTypes) : watchedEquals(root, givenFiles),
    );
    if (repairs.length > 0) edited.set(source, { ...source, text: repaired(source.text, repairs) });
  }
  if (edited.size === 0) return undefined;
  const current = (source: ProjectSource): ProjectSource => edited.get(source) ?? source;
  const files = [...edited.values()].map(({ path, text }): [string, Buffer] => [path, Buffer.from(text)]);
  return {
    ...project,
    entry: current(project.entry),
    sources: project.sources.map(current),
    others: project.others.map(current),
    files: new Map([...project.files, ...files]),
  };
}
