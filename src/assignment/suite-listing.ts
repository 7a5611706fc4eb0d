// suite.json: the tests that the frameworks found in an assignment's suite.
import * as z from "zod";
import { textOfFile } from "../files/text.js";
import { messageOf, UsageError } from "../model/errors.js";
import { hashOf } from "../model/hash.js";
import { frameworkIds } from "../model/start.js";
import type { RawFile } from "../model/submission.js";
import type { Settings } from "./settings-schema.js";

export const listingFile = "suite.json";
/** It takes the place of a file of tests where a command runs them. */
export const commandFile = ".suite-command";

const testSchema = z.object({
  id: z.string(),
  /** As its runner names it. */
  name: z.string().regex(/^\S+$/),
  title: z.string(),
  points: z.number().min(0).optional(),
  hidden: z.boolean().optional(),
  /** The file that defines it, and its line or its `Class.method` there. */
  in: z.string().optional(),
  at: z.string().optional(),
});

const listingSchema = z.object({
  format: z.literal(1),
  fingerprint: z.string(),
  expects: z.array(z.string().regex(/^(?!\/|\.\.\/)/)),
  files: z.array(z.object({ path: z.string(), framework: z.enum(frameworkIds), tests: z.array(testSchema) })),
});

export type ListedTest = z.infer<typeof testSchema>;
export type Listing = z.infer<typeof listingSchema>;

/** Git may change line endings as it checks a suite out. */
export function suiteFingerprint(files: RawFile[], command: Settings["suiteCommand"]): string {
  const sorted = files.toSorted((a, b) => (a.path < b.path ? -1 : 1));
  const contents = sorted.flatMap(({ path, bytes }) => [
    path.normalize(),
    bytes.toString("latin1").replaceAll("\r", ""),
  ]);
  return hashOf([...contents, command?.run ?? "", command?.report ?? ""]);
}

export function listingText(listing: Listing): string {
  return `${JSON.stringify(listing, undefined, 2)}\n`;
}

export function parseListing(bytes: Buffer, path: string): Listing {
  try {
    return listingSchema.parse(JSON.parse(textOfFile(bytes)));
  } catch (error) {
    const why = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);
    throw new UsageError(`${path} cannot be read: ${why}\ngridgrade generate writes it again.`);
  }
}
