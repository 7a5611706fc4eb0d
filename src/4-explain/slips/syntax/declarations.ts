import { insertion } from "../../../languages/trials.js";
import type { Remedy } from "../../../languages/typos.js";
import type { Repair } from "../../../model/project.js";
import { startOfLine } from "../../copy.js";
import type { SlipKind } from "../patch.js";
import { mentionsOf } from "./names.js";
import { linesIn, type RepairRule, replacement, type Site } from "./site.js";

/** An empty change at the unknown name, so that the hint is on the line that needs it. */
function pointer({ name = "", tokens, lines: [line] }: Site): Repair[] {
  return mentionsOf(name, tokens)
    .flatMap((mention) => (mention.line === line ? insertion(mention.start, "") : []))
    .slice(0, 1);
}

export const missingImport: RepairRule = {
  title: "A missing import or include",
  advice: "This line uses a name from a library. Look at the top of the file: is that library brought in?",
  *edits(site) {
    const { name = "", text, typos } = site;
    // A name that only the tests use is one that the student was to write.
    if (pointer(site).length === 0) return;
    const last = [...text.matchAll(typos.importsAfter)].at(-1);
    for (const line of typos.imports.get(name) ?? [])
      if (!text.includes(line))
        yield [
          ...pointer(site),
          last ? insertion(last.index + last[0].length, `\n${line}`) : insertion(0, `${line}\n`),
        ];
  },
};

const declarationWords: SlipKind = {
  title: "A missing or wrong declaration",
  advice:
    "Find where each name on this line is declared and gets its first value. Has that happened by here, and only once?",
};

export const missingDeclaration: RepairRule = {
  ...declarationWords,
  isAmbiguous: true,
  *edits(site) {
    const {
      name,
      tokens,
      typos,
      text,
      within,
      heads,
      lines: [line],
    } = site;
    if (name === undefined || line === undefined) return;
    const isPython = typos.comment === "#";
    const head = heads.find((each) => each.name === name);
    if (head) {
      if (within && !isPython) yield [...pointer(site), insertion(within.start, `${head.text}; `)];
      return;
    }
    const places = tokens.flatMap((token, at) =>
      token.text === name && token.start >= (within?.start ?? 0) ? at : [],
    );
    const [first = -1] = places;
    const [before, token, after] = [tokens[first - 1], tokens[first], tokens[first + 1]];
    if (!token || before?.text === "." || after?.text === "(") return;
    // A counter that several loops share is declared once for all of them.
    const isShared = places.filter((at) => tokens[at - 2]?.text === "for" && tokens[at + 1]?.text === "=").length > 1;
    if (!isPython && !isShared && /^(=|of|in|:)$/.test(after?.text ?? "") && before?.kind !== "word")
      for (const type of typos.declarations) yield [insertion(token.start, `${type} `)];

    // It is used after the block that declares it, or is never declared.
    const inner =
      !isPython && before?.kind === "word" && after?.text === "=" && /^[;{(]$/.test(tokens[first - 2]?.text ?? "")
        ? before
        : undefined;
    const outermost = linesIn(text).findLast(
      ({ start, text }) => start <= token.start && /^(?!else|elif)\w/.test(text),
    );
    const at = within?.body ?? outermost?.start ?? 0;
    const indent = text.slice(startOfLine(text, at), at).replace(/\S/g, " ");
    const declared = (type: string, value: string): Repair =>
      insertion(at, isPython ? `${name} = ${value}\n${indent}` : `${type} ${name} = ${value}; `);
    if (/^[A-Z][A-Z_]+$/.test(name) && before?.text === "[" && typos.keywords.includes("define"))
      yield [...pointer(site), insertion(0, `#define ${name} 1000\n`)];
    else if (inner)
      yield [
        ...pointer(site),
        declared(inner.text.replace("const", "let"), inner.text === "String" ? '""' : "0"),
        replacement(inner, ""),
      ];
    else
      for (const type of typos.declarations)
        for (const value of /^(let)?$/.test(type) ? ["0", '""', "[]"] : [type === "String" ? '""' : "0"])
          yield [...pointer(site), declared(type, value)];
  },
};

export const missingReturn: RepairRule = {
  title: "A missing return",
  advice: "Follow each way through the function that ends here. Does every one of them end in a return?",
  isAmbiguous: true,
  *edits({ problem, rows: [row = []], tokens, within }) {
    const end = row.findLast(({ text }) => text === "}");
    if (!end || !/missing return statement/.test(problem.error ?? "")) return;
    const set = tokens.filter(
      ({ start }, at) => start > (within?.start ?? 0) && start < end.start && tokens[at + 1]?.text === "=",
    );
    for (const value of [...set.map(({ text }) => text), "false", "true", "0", "-1", '""'])
      yield [insertion(end.start, `return ${value}; `)];
  },
};

function* remediesOf(kind: Remedy["kind"], { typos, problem, text, lines: [line] }: Site): Iterable<Repair[]> {
  const own = linesIn(text)[(line ?? 0) - 1];
  for (const { error, find, put, where } of typos.remedies.filter((remedy) => remedy.kind === kind)) {
    const [isMet, name = ""] = error.exec(problem.error ?? "") ?? [];
    const scope = where ? { text, start: 0 } : own;
    if (!isMet || !scope) continue;
    const pattern = find.source.replaceAll("NAME", name);
    for (const template of put.map((each) => each.replaceAll("NAME", name))) {
      const changes = [...scope.text.matchAll(new RegExp(pattern, "gm"))].map(({ 0: found, index }) => {
        const here = Object.assign(new RegExp(pattern, "my"), { lastIndex: index });
        const whole = scope.text.replace(here, template);
        const start = scope.start + index;
        return replacement(
          { start, end: start + found.length },
          whole.slice(index, whole.length - scope.text.length + index + found.length),
        );
      });
      if (where === "all") yield changes;
      else for (const change of changes) yield [change];
    }
  }
}

const remedyWords: Record<Remedy["kind"], SlipKind> = {
  declaration: declarationWords,
  spelling: { title: "Another language's words", advice: "Look up how this language writes what this line is to say." },
  type: {
    title: "A value of the wrong type",
    advice: "Say which type each value on this line has, and which type is needed there.",
  },
  call: {
    title: "A call that is written wrongly",
    advice: "Look up how the function or the property on this line is used in this language.",
  },
};

/** The answers to errors that only one language has. */
export const remedies: RepairRule[] = Object.entries(remedyWords).map(([kind, { title, advice }]) => ({
  title,
  advice,
  isAmbiguous: kind === "type",
  edits: (site) => remediesOf(kind as Remedy["kind"], site),
}));
