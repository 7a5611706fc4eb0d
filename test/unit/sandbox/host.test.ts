import { expect, test } from "vitest";
import { childEnvironment } from "../../../src/sandbox/host.js";
import { windows } from "../../support/hosts.js";

test("on Windows, programs get SystemRoot", () => {
  expect(childEnvironment(windows, ["C:\\jdk"], "T:\\")).toMatchObject({
    PATH: "C:\\jdk;D:\\Win\\System32",
    SystemRoot: "D:\\Win",
  });
});
