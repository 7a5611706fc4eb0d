// Says why a call could not be made, in the words of the student's language.
import { signatureFor } from "../calls/notation.js";
import { literalOf, partsOf, plainName } from "../calls/values.js";
import { languages, shipped } from "../languages/index.js";
import { nearNames } from "../languages/spelling.js";
import type { Call, Replies, Reply, Signature, Step } from "../model/calls.js";
import type { Problem } from "../model/transcript.js";

const counted = (count: number, thing: string): string =>
  `${count === 0 ? "no" : count} ${thing}${count === 1 ? "" : "s"}`;

/** A few letters off, or the same name with a word more or less. */
function nearestTo(name: string, others: Signature[]): Signature | undefined {
  const plain = plainName(name).toLowerCase();
  const plainOf = (each: Signature): string => plainName(each.name).toLowerCase();
  const [near] = [plain, ...nearNames(plain, others.map(plainOf), Math.ceil(plain.length / 3))].filter((each) =>
    others.map(plainOf).includes(each),
  );
  const isKin = (each: Signature): boolean =>
    Math.min(plain.length, each.name.length) > 2 && (plainOf(each).includes(plain) || plain.includes(plainOf(each)));
  return others.find((each) => plainOf(each) === near) ?? others.find(isKin);
}

/** No value of the test is quoted, since it may be a hidden one. */
export async function refusalOf(
  reply: Reply,
  steps: Step[],
  at: number,
  calls: Replies,
  wanted: string[] = [],
): Promise<Problem> {
  const name = "name" in reply ? reply.name : (reply.misfit ?? "");
  const { notation } = (shipped(calls) ?? languages.python).calls;
  const signatures = await calls.signatures();
  const parts = steps.slice(at, at + 1).flatMap(({ expression }) => partsOf(expression));
  const call = parts.find((part): part is Call => part.kind === "call" && part.name === name);
  const isField = parts.some((part) => part.kind === "field" && part.name === name);
  const own = signatureFor(name, call?.args.length ?? 0, signatures);
  const place = (signature?: Signature): Pick<Problem, "file" | "line"> =>
    signature ? { file: signature.file, line: signature.line } : {};
  if (reply.kind === "missing") {
    const spelt = notation.nameOf(name);
    const thing = isField
      ? "an attribute"
      : call?.target
        ? "a method"
        : /^\p{Lu}/u.test(name)
          ? "a class"
          : "a function";
    const isFree = (each: Signature): boolean =>
      each.name !== "main" && !wanted.some((other) => plainName(other) === plainName(each.name));
    const near = nearestTo(name, signatures.filter(isFree));
    const message = own
      ? `The test needs ${thing} ${spelt}, and cannot reach yours. Check where it is defined, and that its name is not given to something else.`
      : `The test needs ${thing} called ${spelt}, and your code has none.${near ? ` The nearest name that you have is ${near.name}.` : " Check the name against the handout."}`;
    return { message, cause: "missing-function", error: spelt, ...place(own ?? near) };
  }
  const given = call?.args ?? [];
  const kinds = given
    .map((each) => literalOf(each, steps))
    .map((value) =>
      value?.kind === "real"
        ? "a number with decimals"
        : value && value.kind !== "object"
          ? notation.kinds[value.kind]
          : "an object",
    );
  const args = given.map((each) => literalOf(each, steps));
  const count = notation.argumentsOf?.(kinds, args).length ?? given.length;
  const lengths = count > given.length ? ", with a length after each array" : "";
  const title = own?.name ?? notation.nameOf(name);
  const self = calls.language === "python" && (own?.owner || own?.isConstructor) ? " besides self" : "";
  const gives = `The test gives ${title} ${counted(count, "argument")}${kinds.length > 0 ? ` (${kinds.join(", ")}${lengths})` : ""}`;
  const takes =
    own && ![count, given.length].includes(own.parameters.length)
      ? `yours has ${counted(own.parameters.length, "parameter")}${self}`
      : own?.parameters.some(({ type }) => type)
        ? `your parameters (${own.parameters.map(({ type }) => type).join(", ")}) cannot take that`
        : "your parameters cannot take that";
  return { message: `${gives}, but ${takes}.`, cause: "wrong-parameters", ...place(own) };
}
