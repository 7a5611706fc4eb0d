// A pack or a worker has no solution, so it is given the derived inputs with their answers, and the proof.
import { join } from "node:path";
import { type Fields, fieldsOf } from "../files/fields.js";
import { readIfThere } from "../files/read.js";
import { textOfFile } from "../files/text.js";
import type { FileSet } from "../files/write.js";
import { UsageError } from "../model/errors.js";
import { flaws, type Proof } from "../model/proof.js";

const derivedFile = "derived-cases.json";

/** A visible case with another input. It is only used to prove mends and hints, and is no test. */
export interface DerivedCase {
  /** The id of that case. */
  like: string;
  input: string[];
  /** The files that differ from that case's. */
  files: Record<string, string>;
  call?: { from: string; to: string };
  /** For a test of functions: its calls and their answers, as a file of calls has them. */
  calls?: string;
  expected: string;
}

/** By hand, since a schema library would take a `check` longer to load than all the rest. */
function isDerivedCase(value: unknown): value is DerivedCase {
  const { like, input, files, call = { from: "", to: "" }, calls = "", expected } = fieldsOf(value);
  const texts =
    Array.isArray(input) && typeof files === "object"
      ? [like, expected, calls, fieldsOf(call).from, fieldsOf(call).to, ...input, ...Object.values(fieldsOf(files))]
      : [null];
  return texts.every((text) => typeof text === "string");
}

function parsed(bytes: Buffer): Record<string, unknown> {
  try {
    return fieldsOf(JSON.parse(textOfFile(bytes)));
  } catch {
    return {};
  }
}

const isTexts = (value: unknown): boolean => Array.isArray(value) && value.every((each) => typeof each === "string");
const isListOf = (value: unknown, test: (fields: Fields) => boolean): boolean =>
  Array.isArray(value) && value.map(fieldsOf).every(test);

function isStarter(value: unknown): boolean {
  const { texts, isBroken, wrongOutputs } = fieldsOf(value);
  return (
    isTexts(texts) && typeof isBroken === "boolean" && isListOf(wrongOutputs, ({ id, hash }) => isTexts([id, hash]))
  );
}

function isProof(value: unknown): value is Proof {
  const {
    broken,
    disputed,
    turnedOff,
    leavesHalves = false,
    solutionLiterals = [],
    ownNames = [],
    printers = [],
    starter,
  } = fieldsOf(value);
  return (
    isListOf(broken, ({ id, flaw }) => isTexts([id]) && flaws.some((each) => each === flaw)) &&
    isListOf(
      turnedOff,
      ({ id, cases = [], decoy, percent }) => isTexts([id, decoy]) && isTexts(cases) && typeof percent === "number",
    ) &&
    [disputed, solutionLiterals, ownNames, printers].every(isTexts) &&
    (starter === undefined || isStarter(starter)) &&
    typeof leavesHalves === "boolean"
  );
}

/** What was worked out where the solution and the starter were at hand. */
export interface Brought {
  derived?: DerivedCase[];
  broughtProof?: Proof;
}

export function readDerived(folder: string): Brought {
  const bytes = readIfThere(join(folder, derivedFile));
  if (!bytes) return {};
  const { format, cases, proof } = parsed(bytes);
  if (format === 1 && Array.isArray(cases) && cases.every(isDerivedCase) && (proof === undefined || isProof(proof)))
    return { derived: cases, broughtProof: proof };
  throw new UsageError(
    `${join(folder, derivedFile)} is damaged or from a later release; delete it, or make the pack again.`,
  );
}

/** The file for a folder that has only some of the cases, and must name no other. */
export function derivedFiles({ derived = [], broughtProof }: Brought, has: (id: string) => boolean): FileSet {
  const { starter } = broughtProof ?? {};
  const proof = broughtProof && {
    ...broughtProof,
    starter: starter && { ...starter, wrongOutputs: starter.wrongOutputs.filter(({ id }) => has(id)) },
    broken: broughtProof.broken.filter(({ id }) => has(id)),
    disputed: broughtProof.disputed.filter(has),
    turnedOff: broughtProof.turnedOff.map((each) => ({ ...each, cases: each.cases?.filter(has) })),
  };
  return derived.length > 0 || proof ? { [derivedFile]: JSON.stringify({ format: 1, cases: derived, proof }) } : {};
}
