import { createInterface } from "node:readline";
import { wrap } from "../7-publish/formats/text/layout.js";
import { complain } from "./output.js";

/** Asks whether to run a class without a sandbox. With nobody at a terminal, the answer is no. */
export async function consentsToNoSandbox(situation: string): Promise<boolean> {
  if (!process.stdin.isTTY || !process.stderr.isTTY) return false;
  complain(wrap(situation).join("\n"));
  process.stderr.write("Run them unconfined? [y/N] ");
  const keyboard = createInterface({ input: process.stdin });
  const { value = "" } = await keyboard[Symbol.asyncIterator]().next();
  keyboard.close();
  return /^y(es)?$/i.test(value.trim());
}
