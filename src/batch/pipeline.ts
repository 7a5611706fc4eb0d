import type { LoadedAssignment } from "../assignment/load.js";
import type { Delivery } from "../intake/entry.js";
import { projectOf } from "../intake/project.js";
import { unpack } from "../intake/unpack.js";
import { messageOf, Ungradable } from "../model/errors.js";
import { hashOf } from "../model/hash.js";
import { buildId } from "../model/installation.js";
import type { SubmissionResult } from "../model/results.js";
import type { Assessor } from "./assessment.js";
import { type Handed, resultOf } from "./result.js";
import type { Store } from "./store.js";

export interface Pipeline {
  loaded: LoadedAssignment;
  assessor: Assessor;
  store?: Store;
  /** Whether stored assessments may be used. New ones are stored either way. */
  reuse: boolean;
  /** The seed and the flags that a stored assessment must have been made with. */
  conditions: string;
  lanes: number;
}

/** The stages that a submission passes: unpack, find the program, assess it unless that is stored, and score. */
export async function gradeDelivery(
  delivery: Delivery,
  pipeline: Pipeline,
): Promise<{ result: SubmissionResult; ran: boolean }> {
  const { loaded, assessor, store } = pipeline;
  const { entries, ...who } = delivery;
  const handed: Handed = { ...who, fingerprint: hashOf(entries.map(({ path, size }) => `${path} ${size}`)) };
  try {
    const files = await unpack(entries);
    handed.fingerprint = hashOf(files.flatMap(({ path, bytes, size }) => [path, bytes, String(size)]));
    handed.project = projectOf(files, loaded.assignment);
  } catch (error) {
    const graderFault = !(error instanceof Ungradable) || undefined;
    const reason = graderFault ? `Its files could not be read: ${messageOf(error)}.` : messageOf(error);
    return { result: resultOf(handed, { status: "not-graded", reason, graderFault }, loaded), ran: false };
  }
  const conditions = [buildId(), loaded.fingerprint, pipeline.conditions, await assessor.conditions(handed.project)];
  const key = hashOf([...conditions, handed.fingerprint]);
  const stored = pipeline.reuse ? store?.get(key) : undefined;
  const assessment = stored ?? (await assessor.assess(handed.project, pipeline.lanes));
  if (!stored) store?.put(key, assessment);
  return { result: resultOf(handed, assessment, loaded), ran: !stored };
}

/** Maps with at most `limit` at work. After an error no more are started, and those at work are let finish. */
export async function mapLimited<T, R>(items: T[], limit: number, work: (item: T) => Promise<R>): Promise<R[]> {
  const results: R[] = [];
  const queue = [...items.entries()].reverse();
  const errors: unknown[] = [];
  const worker = async (): Promise<void> => {
    for (let next = queue.pop(); next && errors.length === 0; next = queue.pop())
      results[next[0]] = await work(next[1]);
  };
  await Promise.all(Array.from({ length: limit }, () => worker().catch((error: unknown) => errors.push(error))));
  if (errors.length > 0) throw errors[0];
  return results;
}
