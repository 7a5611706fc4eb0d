import type { Node } from "web-tree-sitter";
import { calleeOf, calls, characters, numbers, strings } from "../../4-explain/nodes.js";
import { isKey } from "../../4-explain/stored-answers.js";
import { parseValue } from "../../calls/parse.js";
import type { Clues } from "../../derive/domains/clues.js";
import { shipped } from "../../languages/index.js";
import { withTree } from "../../languages/syntax.js";
import type { Signature } from "../../model/calls.js";
import { handedIn, type Source } from "../../model/project.js";

/** The assertions of a source, and the conditions on which it throws. */
export function guardsIn(root: Node): Node[] {
  const asserts = root
    .descendantsOfType(calls)
    .filter((call) => /^(assert|ok)$/.test(calleeOf(call)?.text ?? "") && !/\((0|false)\)$/.test(call.text));
  const throwing = root
    .descendantsOfType("if_statement")
    .filter((node) => /^\W*(raise|throw)\b/.test(node.childForFieldName("consequence")?.text ?? ""));
  const statements = root.tree.language.idForNodeType("assert_statement", true)
    ? root.descendantsOfType("assert_statement")
    : [];
  return [...statements, ...asserts, ...throwing];
}

const isRuledOut = ({ parent }: Node): boolean => !!parent?.children.some(({ type }) => /^!==?$/.test(type));

function cluesWithin(root: Node, text: string, start: number, end: number, others: Signature[]): Clues {
  const isOwn = ({ startIndex }: Node): boolean => startIndex >= start && startIndex < end;
  // Constants and helpers may stand anywhere but in another function that is tested.
  const isShared = (node: Node): boolean =>
    isOwn(node) || !others.some((each) => node.startIndex >= each.start && node.startIndex < each.end);
  const lines = text.split("\n");
  const keys = root.descendantsOfType([...strings, ...characters]).flatMap((node) => {
    const value =
      node.isNamed &&
      isShared(node) &&
      (isKey(node) || isRuledOut(node) || /^(set|subscript)/.test(node.parent?.type ?? ""))
        ? parseValue(node.text)
        : undefined;
    return value?.kind === "text" && !/^__main__$|\p{Cc}/u.test(value.value)
      ? { text: value.value, line: lines[node.startPosition.row] ?? "" }
      : [];
  });
  const signed = (node: Node): number =>
    Number.parseFloat(node.text.replaceAll("_", "")) *
    (/^unary/.test(node.parent?.type ?? "") && node.parent?.text.startsWith("-") ? -1 : 1);
  const defined = [...text.matchAll(/^\s*#\s*define\s+\w+\s+\(?(-?[\d.]+)/gm)].map(([, number]) => Number(number));
  return {
    source: text.slice(start, end),
    assertions: guardsIn(root)
      .filter(isOwn)
      .map((node) =>
        node.childForFieldName("condition") ? `if ${node.childForFieldName("condition")?.text}` : node.text,
      ),
    numbers: [...new Set([...root.descendantsOfType(numbers).filter(isShared).map(signed), ...defined])].filter(
      Number.isFinite,
    ),
    limits: root
      .descendantsOfType(numbers)
      .filter(isShared)
      .flatMap((node) => {
        const sign = (node.previousSibling ?? node.nextSibling)?.text ?? "";
        const isDivisor = /^(\/\/?|%)=?$/.test(node.previousSibling?.text ?? "") && /^\d+$/.test(node.text);
        return isDivisor || /^[<>]=?$/.test(sign)
          ? { number: signed(node), isDivisor, line: lines[node.startPosition.row] ?? "" }
          : [];
      }),
    keys,
  };
}

/** What a source says of one function's inputs, or without one, of the whole program's. `tested` are all that are tested. */
export async function cluesOf(sources: Source[], own?: Signature, tested: Signature[] = []): Promise<Clues> {
  const all: Clues[] = [];
  for (const source of sources.filter((each) => !own || handedIn(each).path === own.file)) {
    const { text } = source;
    const others = tested.filter((each) => each.file === own?.file && each !== own && !each.isConstructor);
    // Its comment stands above it, and that of the file above the first.
    const start = own ? Math.max(0, ...others.flatMap(({ end }) => (end <= own.start ? end : []))) : 0;
    const grammar = shipped(source)?.grammar;
    if (grammar)
      all.push(
        await withTree(grammar, text, (root) => cluesWithin(root, text, start, own?.end ?? text.length, others)),
      );
  }
  return {
    source: all.map(({ source }) => source).join("\n"),
    assertions: all.flatMap(({ assertions }) => assertions),
    numbers: all.flatMap((each) => each.numbers),
    limits: all.flatMap(({ limits }) => limits),
    keys: all.flatMap(({ keys }) => keys),
  };
}
