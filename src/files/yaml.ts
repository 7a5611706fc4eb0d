// Reads a YAML file that a person wrote, and says on which line it is wrong.
import { readFileSync } from "node:fs";
import { type Alias, type Document, isMap, isNode, isPair, isScalar, LineCounter, parseDocument, visit } from "yaml";
import type * as z from "zod";
import { UsageError } from "../model/errors.js";
import { textOfFile } from "./text.js";

export type KeyPath = PropertyKey[];

export interface YamlFile<Settings> {
  settings: Settings;
  /** An error that names the file, the line and the key. */
  errorAt(path: KeyPath, message: string): UsageError;
}

/** YAML reads `01` as the number 1, but a case or a student of that name is meant as it is written. */
function keepNamesAsText(document: Document, textKeys: string[]): void {
  visit(document, {
    Scalar(key, node, parents) {
      const [owner = "", outer] = parents
        .filter(isPair)
        .map((pair) => String(pair.key))
        .reverse();
      const isText = key === "key" || textKeys.includes(owner) || textKeys.includes(`${outer}.*`);
      if (typeof node.value === "number" && isText) node.value = node.source;
    },
  });
}

/** YAML reads a bare pattern such as *-large as an alias, and finds that out only once it builds the values. */
function strayAliasIn(document: Document): Alias | undefined {
  const stray: Alias[] = [];
  visit(document, {
    Alias(_, node) {
      if (!node.resolve(document)) stray.push(node);
    },
  });
  return stray[0];
}

function offsetOf(document: Document, path: KeyPath): number {
  for (let length = path.length; length > 0; length--) {
    const parent = document.getIn(path.slice(0, length - 1), true);
    const pair = isMap(parent)
      ? parent.items.find(({ key }) => isScalar(key) && key.value === path[length - 1])
      : undefined;
    const node = pair?.key ?? document.getIn(path.slice(0, length), true);
    if (isNode(node) && node.range) return node.range[0];
  }
  return 0;
}

function describe(issue: z.core.$ZodIssue): { path: KeyPath; message: string } {
  if (issue.code === "unrecognized_keys") {
    return { path: [...issue.path, issue.keys[0] ?? ""], message: `there is no such key; ${issue.message}` };
  }
  if (issue.code === "invalid_union") {
    // The choice that got further is the one that was meant.
    const [inner] = issue.errors
      .flat()
      .sort(
        (a, b) =>
          Number(a.code === "invalid_type" && a.path.length === 0) -
            Number(b.code === "invalid_type" && b.path.length === 0) || b.path.length - a.path.length,
      );
    if (inner) return describe({ ...inner, path: [...issue.path, ...inner.path] });
  }
  const message = issue.message
    .replace(/^(Invalid \w+|Too \w+): /, "")
    .replace(/^expected boolean\b/, "expected true or false")
    .replace(", received undefined", ", but it is missing");
  return { path: issue.path, message };
}

/** `textKeys` are the keys whose values are names. `KEY.*` stands for all the keys under one. */
export function readYaml<Settings>(file: string, schema: z.ZodType<Settings>, textKeys: string[]): YamlFile<Settings> {
  const lineCounter = new LineCounter();
  const document = parseDocument(textOfFile(readFileSync(file)), { lineCounter, prettyErrors: false });
  const at = (offset: number): string => `${file}:${lineCounter.linePos(offset).line || 1}`;
  const [syntaxError] = document.errors;
  const alias = strayAliasIn(document);
  if (alias) throw new UsageError(`${at(alias.range?.[0] ?? 0)}: a name that starts with * needs quotation marks.`);
  if (syntaxError)
    throw new UsageError(
      `${at(syntaxError.pos[0])}: this is not valid YAML: ${syntaxError.message}. Check the indentation and the quotation marks there.`,
    );
  keepNamesAsText(document, textKeys);

  const errorAt = (path: KeyPath, message: string): UsageError => {
    const key = path
      .map((part) => (typeof part === "number" ? `[${part}]` : `.${String(part)}`))
      .join("")
      .slice(1);
    return new UsageError(`${at(offsetOf(document, path))}: ${key ? `${key}: ` : ""}${message}.`);
  };
  const parsed = schema.safeParse(document.toJS() ?? {});
  if (parsed.success) return { settings: parsed.data, errorAt };
  // A misspelt key also makes the right one missing, and the spelling is the cause.
  const [issue] = parsed.error.issues.sort(
    (a, b) => Number(b.code === "unrecognized_keys") - Number(a.code === "unrecognized_keys"),
  );
  const { path, message } = issue ? describe(issue) : { path: [], message: "it is not valid" };
  throw errorAt(path, message);
}
