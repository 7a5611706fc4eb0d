// Makes a student's files carry out calls in place of their main program. Every line stays where it is.
import { readFileSync } from "node:fs";
import { posix } from "node:path";
import type { Node } from "web-tree-sitter";
import { plainName } from "../../calls/values.js";
import { installed } from "../../model/installation.js";
import { ownSources, type Project, type Repair, repaired } from "../../model/project.js";
import { fieldText, hasAny, textsOf, withTree, words } from "../syntax.js";
import { insertion } from "../trials.js";
import { calls, declarationsIn, isMap } from "./calls.js";

const consoleUse = words("stdin prompt question createInterface readFileSync exit argv setInterval");
const definitions =
  /declaration$|^(import_statement|export_statement|comment|hash_bang_line|empty_statement|function_signature)$/;

let runner: string | undefined;

const namesIn = (node: Node): Set<string> => textsOf(node, "identifier", "property_identifier");
const isFunction = ({ type }: Node): boolean => /function|class/.test(type);

function blanked({ startIndex, endIndex, text }: Node, filler: string): Repair {
  return { start: startIndex, end: endIndex, text: filler + text.replace(/[^\n]/g, "") };
}

/** Takes out what tries the functions out or talks to a person. An error in the rest may be the main program's too. */
function withoutMain(root: Node): Repair[] {
  const declarations = declarationsIn(root);
  const own = new Set(
    declarations
      .filter((each) => isFunction(each.childForFieldName("value") ?? each))
      .map((each) => fieldText(each, "name")),
  );
  const talking = consoleUse.filter((name) => !own.has(name));
  for (const name of talking)
    for (const each of declarations)
      if (namesIn(each).has(name) && !talking.includes(fieldText(each, "name"))) talking.push(fieldText(each, "name"));
  const talks = (node: Node): boolean =>
    hasAny(namesIn(node), talking) || node.descendantsOfType("await_expression").length > 0;
  const values = declarations.flatMap((each) => {
    const value = each.childForFieldName("value");
    if (!value || isFunction(value) || /^require\(/.test(value.text) || !/\(/.test(value.text)) return [];
    const nothing = each.childForFieldName("name")?.type === "identifier" ? "undefined" : "[]";
    // An object may hold the functions beside a main.
    if (talks(value) && value.type !== "object") return blanked(value, nothing);
    return [
      insertion(value.startIndex, "(() => { try { return ("),
      insertion(value.endIndex, `); } catch { return ${nothing}; } })()`),
    ];
  });
  const statements = root.namedChildren.flatMap((node) => {
    if (definitions.test(node.type) || /^(["']use strict|(module\.)?exports\b|namespace )/.test(node.text)) return [];
    const isMain = /^(console\.|main\()/.test(node.text) || (talks(node) && !/^[\w$.]+\s*=/.test(node.text));
    return isMain
      ? blanked(node, ";")
      : [insertion(node.startIndex, ";try { "), insertion(node.endIndex, " } catch {}")];
  });
  return [...values, ...statements];
}

/** A function counts though it is not exported, so each file hands over all that it declares. */
function offering(root: Node): string {
  const names = declarationsIn(root).flatMap((each) => {
    const name = each.childForFieldName("name");
    return name?.childCount === 0 ? `get ${name.text}() { return ${name.text}; }` : [];
  });
  const exported = 'get "the exports"() { return module.exports; }';
  return `\n;(globalThis.gridgradeScopes ??= []).unshift({ ${[...new Set(names), exported].join(", ")} });`;
}

export async function withCallRunner(project: Project): Promise<Project> {
  const { entry } = project;
  const files = new Map(project.files);
  const takesMap: string[] = [];
  for (const { path, language } of ownSources(project)) {
    const text = String(files.get(path));
    const changed = await withTree(language, text, (root) => {
      for (const { name, parameters } of calls.signaturesIn(root))
        takesMap.push(...parameters.flatMap(({ type }, at) => (isMap(type) ? `${plainName(name)} ${at}` : [])));
      return repaired(text, root.hasError ? [] : withoutMain(root)) + offering(root);
    });
    files.set(path, Buffer.from(changed));
  }
  const loading = (project.calls?.holders ?? [])
    .flatMap((name) => project.sources.find((each) => each.handedInAs === name && each !== entry)?.path ?? [])
    .map((path) => JSON.stringify(`./${posix.relative(posix.dirname(entry.path), path)}`))
    .map((path) => (entry.outline.traits.has("es-module") ? `import ${path};` : `require(${path});`));
  runner ??= readFileSync(installed("dist", "runtime", "javascript", "run-calls.cjs"), "utf8");
  const start = `globalThis.gridgradeCalls = [globalThis.gridgradeScopes, ${JSON.stringify(takesMap)}]; globalThis.eval(${JSON.stringify(runner)});`;
  files.set(entry.path, Buffer.from(`${files.get(entry.path)}\n${loading.join("")}${start}\n`));
  return { ...project, files };
}
