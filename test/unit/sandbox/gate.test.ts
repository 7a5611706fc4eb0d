import { expect, test } from "vitest";
import { Gate } from "../../../src/sandbox/gate.js";

test("a run that asks to be alone waits for the others, and holds new ones back", async () => {
  const [gate, log] = [new Gate(), []];
  const run = (name) => async () => {
    log.push(`${name} starts`);
    await new Promise((done) => setTimeout(done, 5));
    log.push(`${name} ends`);
  };
  await Promise.all([gate.together(run("a")), gate.alone(run("b")), gate.together(run("c"))]);
  expect(log).toEqual(["a starts", "a ends", "b starts", "b ends", "c starts", "c ends"]);
});
