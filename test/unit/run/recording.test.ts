import { expect, test } from "vitest";
import { Recording } from "../../../src/run/recording.js";

test("a Windows crash code is a crash, and an exit status of -1 is not", () => {
  const signalOf = (code) => {
    const recording = new Recording({ kind: "piped", text: "" });
    recording.exited({ code, signal: null });
    return recording.fatalSignal;
  };
  expect([signalOf(0xc0000005), signalOf(0xffffffff)]).toEqual(["SIGSEGV", undefined]);
});
