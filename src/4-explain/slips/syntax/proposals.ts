import type { Node } from "web-tree-sitter";
import { withTree } from "../../../languages/syntax.js";
import { type Project, repaired } from "../../../model/project.js";
import type { Problem } from "../../../model/transcript.js";
import { type EditedFile, ownFilesOf } from "../../copy.js";
import { functions, partsOf } from "../../nodes.js";
import type { Patch } from "../patch.js";
import { tokensIn } from "../tokens.js";
import { brace, bracesBeforeElse, bracket, unmatchedLine } from "./brackets.js";
import { missingDeclaration, missingImport, missingReturn, remedies } from "./declarations.js";
import { indentation } from "./indentation.js";
import { misspeltKeyword, misspeltName, wrongName } from "./names.js";
import { colon, forHead, otherSign, semicolon, strayEnd, strayKey, wrongSign } from "./punctuation.js";
import { otherQuotes, quote, typesetSign } from "./quotes.js";
import type { RepairRule, Site } from "./site.js";

export interface Proposal extends Patch {
  kind: RepairRule;
}

/** Those that know what they answer come first, and the blind ones last. */
const repairRules: RepairRule[] = [
  ...[
    typesetSign,
    quote,
    missingImport,
    missingReturn,
    ...remedies,
    misspeltName,
    bracket,
    brace,
    strayEnd,
    forHead,
    bracesBeforeElse,
    otherQuotes,
  ],
  ...[indentation, misspeltKeyword, strayKey, semicolon, colon, missingDeclaration, wrongName, wrongSign, otherSign],
];

/** A function that the tests call and do not find may be misspelt. Anything else would be writing it for the student. */
function rulesFor({ cause }: Problem): RepairRule[] {
  return cause === "missing-function" ? [misspeltName] : cause === "wrong-parameters" ? [] : repairRules;
}

/** Each blind edit is parsed, which for a long file takes as long as a run. */
const maxParsedCharacters = 500_000;
const maxDoubtful = 8;
const aboutSyntax = /expected|syntax|illegal|missing|not a statement|called object/i;

export function unknownNameIn({ error = "", cause }: Problem, project: Project): string | undefined {
  if (cause === "missing-function") return error;
  const patterns = ownFilesOf(project)[0]?.language.typos.unknownName ?? [];
  return patterns.flatMap((pattern) => pattern.exec(error)?.[1] ?? [])[0];
}

/** The lines on which the parser gives up or makes something up. */
function flawsIn(node: Node): number[] {
  if (node.isError || node.isMissing)
    return [node.startPosition.row + 1, ...node.children.filter(({ hasError }) => hasError).flatMap(flawsIn)];
  return node.hasError ? node.children.flatMap(flawsIn) : [];
}

function withoutNames(file: EditedFile, ownNames: string[]): EditedFile {
  const { names, imports, remedies } = file.language.typos;
  const isFree = (name: string): boolean => !ownNames.includes(name);
  const typos = {
    ...file.language.typos,
    names: names.filter(isFree),
    imports: new Map([...imports].filter(([name]) => isFree(name))),
    remedies: remedies.filter(({ put }) => ownNames.length === 0 || !put.includes("Math.$&")),
  };
  return { ...file, language: { ...file.language, typos } };
}

function siteIn(root: Node, { text, language, source }: EditedFile, problem: Problem, name?: string): Site {
  const { typos } = language;
  const tokens = tokensIn(text, typos);
  const named = problem.file === undefined ? tokens.find((token) => token.text === name)?.line : undefined;
  const line = problem.file === source.handedInAs ? (problem.line ?? tokens.at(-1)?.line) : (named ?? flawsIn(root)[0]);
  const before = tokens.findLast((token) => token.line < (line ?? 0))?.line;
  const lines =
    line === undefined
      ? []
      : [...new Set([line, before, unmatchedLine(tokens), flawsIn(root)[0]].flatMap((each) => each ?? []))];
  const all = root.descendantsOfType(functions);
  const holder = all.find(
    ({ startPosition, endPosition }) => startPosition.row < (line ?? 0) && (line ?? 0) <= endPosition.row + 1,
  );
  const [body] = partsOf(holder?.childForFieldName("body"));
  const heads = all.map((node) => {
    const head = text.slice(node.startIndex, node.childForFieldName("body")?.startIndex).trim();
    return { name: /(\w+)\s*\(/.exec(head)?.[1] ?? "", text: head.replace(/\s+/g, " "), start: node.startIndex };
  });
  const rows = lines.map((each) => tokens.filter((token) => token.line === each));
  return {
    text,
    typos,
    tokens,
    problem,
    name,
    lines,
    rows,
    heads,
    within: holder && body && { start: holder.startIndex, body: body.startIndex },
  };
}

/** A parser that has lost its way counts wildly, so an edit may also be the better for putting its first doubt off. */
function verdictOn(flaws: number[], before: number[], { lines }: Site): "clears" | "helps" | "fails" {
  const [first = Infinity, earlier = Infinity] = [flaws[0], before[0]];
  const isLater = first > earlier && first > (lines[0] ?? 0);
  if (flaws.length === 0 || (flaws.length < before.length && isLater)) return "clears";
  return flaws.length < before.length || isLater ? "helps" : "fails";
}

/** The edits that may remove an error, the likeliest first. None takes one of `ownNames` from a library. */
export async function* proposalsFor(
  project: Project,
  problem: Problem,
  ownNames: string[] = [],
): AsyncIterable<Proposal> {
  const files = ownFilesOf(project);
  const own = files.filter(({ source }) => source.handedInAs === problem.file);
  const name = unknownNameIn(problem, project);
  let room = maxParsedCharacters;
  // A name may be misspelt where it is declared, and an error in the instructor's code comes from the student's.
  for (const file of [
    ...own,
    ...files.filter((each) => !own.includes(each) && (name !== undefined || own.length === 0)),
  ]) {
    const { text, language } = file;
    const [site, flaws] = await withTree(
      language.grammar,
      text,
      (root) => [siteIn(root, withoutNames(file, ownNames), problem, name), flawsIn(root)] as const,
    );
    const seen = new Set([text]);
    const doubtful: { proposal: Proposal; flaws: number }[] = [];
    // Where the tree is sound and the error is about a name or a type, no bracket or semicolon is to blame.
    const isAboutMeaning = flaws.length === 0 && !aboutSyntax.test(problem.error ?? "");
    for (const kind of rulesFor(problem)) {
      if (isAboutMeaning && (kind === semicolon || kind === colon)) continue;
      for (const edit of kind.edits(site)) {
        const edited = repaired(text, edit);
        if (seen.has(edited)) continue;
        seen.add(edited);
        room -= kind.isBlind ? text.length : 0;
        if (room < 0 && kind.isBlind) break;
        const left = kind.isBlind ? await withTree(language.grammar, edited, flawsIn) : [];
        const verdict = verdictOn(left, flaws, site);
        const proposal: Proposal = { file, finding: "syntax-slip", kind, edits: [edit] };
        if (verdict === "clears") yield proposal;
        if (verdict === "helps") doubtful.push({ proposal, flaws: left.length });
      }
    }
    for (const { proposal } of doubtful.sort((a, b) => a.flaws - b.flaws).slice(0, maxDoubtful)) yield proposal;
  }
}
