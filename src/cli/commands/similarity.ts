import { openDownload } from "../../1-intake/download.js";
import { jsonOf, oneLine } from "../../7-publish/formats/safe-text.js";
import { cautionText, pairLine, similarPairsText } from "../../7-publish/formats/text/similar-pairs.js";
import { packageRoot } from "../../model/installation.js";
import { type ReadWork, readWorks } from "../../pipeline/read-works.js";
import { readStarter } from "../../pipeline/starter.js";
import { everyPair, type ScoredPair } from "../../similarity/every-pair.js";
import { similarPairs } from "../../similarity/similar-pairs.js";
import { complain, exitStatus, say } from "../output.js";

interface Flags {
  starter?: string[];
  json?: boolean;
  all?: boolean;
}

const pairsAtOnce = 5000;

/** Prints pairs in batches, and waits for a slow reader, since millions would not fit in memory as text. */
async function inBatches(pairs: Iterable<ScoredPair>, print: (batch: ScoredPair[]) => void): Promise<void> {
  const batch: ScoredPair[] = [];
  for (const pair of pairs) {
    if (batch.push(pair) < pairsAtOnce) continue;
    print(batch.splice(0));
    // The callback comes when all before it is written, or with an error if the reader has left.
    if (await new Promise((written) => process.stdout.write("", written))) return;
  }
  if (batch.length > 0) print(batch);
}

async function printAsJson(pairs: Iterable<ScoredPair>, works: ReadWork[]): Promise<void> {
  const quoted = new Map(works.map(({ id }) => [id, jsonOf(id).trim()]));
  let separator = "";
  process.stdout.write('{\n  "pairs": [');
  await inBatches(pairs, (batch) => {
    const lines = batch.map(
      ({ a, b, score }) => `\n    { "a": ${quoted.get(a)}, "b": ${quoted.get(b)}, "score": ${score} }`,
    );
    process.stdout.write(separator + lines.join(","));
    separator = ",";
  });
  process.stdout.write("\n  ]\n}\n");
}

export default async function similarity(classPath: string, flags: Flags): Promise<number> {
  const starter = await readStarter(flags.starter);
  const download = await openDownload(classPath, [packageRoot]);
  const works = await readWorks(download.deliveries).finally(download.close);
  for (const { id, reason } of works) if (reason) complain(oneLine(`${id} was not compared. ${reason}`));
  const names = new Map(works.flatMap(({ id, name, reason }) => (reason && !flags.all ? [] : [[id, name] as const])));

  if (!flags.all) {
    const pairs = await similarPairs(works, starter);
    if (flags.json) process.stdout.write(jsonOf({ pairs }));
    else say(similarPairsText(pairs, names));
  } else if (flags.json) {
    await printAsJson(await everyPair(works, starter), works);
  } else {
    await inBatches(await everyPair(works, starter), (batch) =>
      say(batch.map((pair) => pairLine(pair, names)).join("\n")),
    );
    say(`\n${cautionText()}`);
  }
  return exitStatus.done;
}
