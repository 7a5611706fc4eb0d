import type { Check, Construct } from "../model/assignment.js";
import type { ItemSettings } from "./settings-schema.js";

const styleTitles = {
  indentation: "Indentation follows the nesting",
  naming: "Names follow the language's convention",
  comments: "The code has comments",
};

function importsCheck(item: string, bannedImports: string[]): Check<object> {
  const list = bannedImports.join(", ");
  const finding = {
    id: "banned-import",
    message: `This assignment does not allow ${list}. Remove the import, and write that part yourself.`,
  };
  return { id: `${item}-imports`, title: `Does not import ${list}`, source: { bannedImports }, finding };
}

/** The verb, what it is about, and a name for a check's id. */
function wordsOf(construct: Construct): [verb: string, thing: string, name: string] {
  if ("function" in construct) return ["define", `the function ${construct.function}`, construct.function];
  if ("call" in construct) return ["call", construct.call, `call-${construct.call}`];
  return ["use", construct.uses === "loops" ? "a loop" : "recursion", construct.uses];
}

/** The checks of a rubric item that look at the source. */
export function sourceChecksOf(item: ItemSettings): Check<object>[] {
  const { id, bannedImports = [], style = [], within } = item;
  const constructs = (["requires", "forbids"] as const).flatMap((key) =>
    (item[key] ?? []).map((given): Check<object> => {
      const construct: Construct = { ...(typeof given === "string" ? { uses: given } : given), within };
      const [verb, thing, name] = wordsOf(construct);
      const subject = within && verb !== "define" ? within : "The code";
      return key === "requires"
        ? { id: `${id}-${name}`, title: `${subject} ${verb}s ${thing}`, source: { requires: construct } }
        : { id: `${id}-no-${name}`, title: `${subject} does not ${verb} ${thing}`, source: { forbids: construct } };
    }),
  );
  return [
    ...(bannedImports.length > 0 ? [importsCheck(id, bannedImports)] : []),
    ...constructs,
    ...style.map((kind) => ({ id: `${id}-${kind}`, title: styleTitles[kind], source: { style: kind } })),
  ];
}
