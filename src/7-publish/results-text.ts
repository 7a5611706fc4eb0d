// Turns the text of results.json into values, however large it is.
import { closeSync, createReadStream, existsSync, openSync, readFileSync, readSync } from "node:fs";
import { pipeline } from "node:stream";
import iconv from "iconv-lite";
import type Assembler from "stream-json/assembler.js";
import type { Token } from "stream-json/parser.js";
import { fieldsOf } from "../files/fields.js";
import { decodeFile, textOfFile } from "../files/text.js";
import { UsageError } from "../model/errors.js";
import { megabyte } from "../model/limits.js";

/** Reading a file whole takes five times its size in memory. */
export const mostReadWhole: number = 48 * megabyte;

/** It gets each submission as soon as that is read, and returns what is to stand in its place. */
export type Keeper = (submission: unknown, at: number) => unknown;

function readWhole(file: string, keep: Keeper): unknown {
  const data = fieldsOf(JSON.parse(textOfFile(readFileSync(file))));
  return Array.isArray(data.submissions) ? { ...data, submissions: data.submissions.map(keep) } : data;
}

/** gridgrade writes UTF-8, and PowerShell turns what `grade --json` prints into UTF-16. */
function encodingOf(file: string): string {
  const [start, handle] = [Buffer.alloc(64), openSync(file, "r")];
  readSync(handle, start);
  closeSync(handle);
  return decodeFile(start).encoding === "UTF-16" ? "UTF-16" : "UTF-8";
}

/** As `resultsJson` lays a file out, a line with just this on it ends a submission, and the next starts another. */
const [listStart, between] = ['\n  "submissions": [\n    {', "\n    },\n    {"];

/** A file that is still as it was written can be cut between its submissions, and each parsed whole. Undefined for any other. */
async function readBySubmission(file: string, keep: Keeper): Promise<unknown> {
  const submissions: unknown[] = [];
  let [head, rest]: [string | undefined, string] = [undefined, ""];
  for await (const chunk of createReadStream(file, { encoding: "utf8", highWaterMark: megabyte })) {
    rest += chunk;
    if (head === undefined) {
      const at = rest.indexOf(listStart);
      if (at < 0 && (rest.length > mostReadWhole || !rest.startsWith('{\n  "'))) return undefined;
      if (at < 0) continue;
      [head, rest] = [rest.slice(0, at), rest.slice(at + listStart.length)];
    }
    // What follows the list may have the same layout.
    const end = rest.indexOf("\n  ]");
    const whole = (end < 0 ? rest : rest.slice(0, end)).split(between).slice(0, -1);
    for (const text of whole) submissions.push(keep(JSON.parse(`{${text}}`), submissions.length));
    rest = rest.slice(whole.reduce((sum, text) => sum + text.length + between.length, 0));
  }
  if (head === undefined) return undefined;
  const data = fieldsOf(JSON.parse(head + listStart + rest));
  const last = [data.submissions].flat().map((each, at) => keep(each, submissions.length + at));
  return { ...data, submissions: [...submissions, ...last] };
}

async function tokensOf(file: string): Promise<{ assembler: Assembler; tokens: AsyncIterable<Token> }> {
  const [{ parser }, { default: Assembler }] = await Promise.all([
    import("stream-json/parser.js"),
    import("stream-json/assembler.js"),
  ]);
  const text = iconv.decodeStream(encodingOf(file));
  // An error reaches whoever reads the tokens.
  const tokens = pipeline(createReadStream(file), text, parser.asStream({ streamValues: false }), () => {});
  return { assembler: new Assembler(), tokens };
}

/** It takes ten times as long as the other ways. */
async function readInPieces(file: string, keep: Keeper): Promise<unknown> {
  const { assembler, tokens } = await tokensOf(file);
  for await (const token of tokens) {
    const { current } = assembler.consume(token);
    const endsSubmission = token.name === "endObject" && assembler.depth === 2 && assembler.path[0] === "submissions";
    if (endsSubmission && Array.isArray(current)) current.push(keep(current.pop(), current.length));
  }
  return assembler.current;
}

/** What stands before the submissions, which takes no time to read. */
export async function readHead(file: string): Promise<unknown> {
  const { assembler, tokens } = await tokensOf(file);
  for await (const token of tokens)
    if (assembler.consume(token).depth === 1 && token.name === "keyValue" && token.value === "submissions") break;
  return assembler.current;
}

/** Any JSON is read, in whichever way is quickest for it. */
export async function readSubmissions(file: string, keep: Keeper, isLarge: boolean): Promise<unknown> {
  if (!existsSync(file))
    throw new UsageError(
      `There is no results file at ${file}. Name the folder that gridgrade grade wrote, which is under reports by default.`,
    );
  return isLarge ? ((await readBySubmission(file, keep)) ?? readInPieces(file, keep)) : readWhole(file, keep);
}
