import { chmodSync, cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { grade, gridgrade, start, until } from "../support/command-line.js";
import { folder, isLinux } from "../support/files.js";
import { markedAssignment } from "../support/marked-class.js";
import { scoresOf } from "../support/results.js";
import { canvasFiles, programAnswering, reviewing } from "../support/review-server.js";

const assignment = markedAssignment();
let graded: Awaited<ReturnType<typeof grade>>;
beforeAll(async () => {
  graded = await grade(assignment, canvasFiles);
});
function copy() {
  const out = folder();
  cpSync(graded.out, out, { recursive: true });
  return out;
}
const stored = (out) => scoresOf({ results: JSON.parse(readFileSync(join(out, "results.json"), "utf8")) });

test("it answers only with the secret, to its own host and origin, and serves no file", async () => {
  const out = copy();
  const { address } = await reviewing(out);
  const { hostname, port, pathname } = new URL(address);
  const statusOf = (path, headers = {}) =>
    new Promise((done) => get({ hostname, port, path, headers }, (response) => done(response.resume().statusCode)));
  const data = `${pathname}api/overview`;
  expect(hostname).toBe("127.0.0.1");
  expect([await statusOf(data), await statusOf(data, { Host: `localhost:${port}` })]).toEqual([200, 200]);
  for (const path of ["/", "/api/overview", `/${"0".repeat(32)}/`, `${pathname}../results.json`, `${pathname}%2e%2e/`])
    expect([400, 403], path).toContain(await statusOf(path));
  for (const headers of [
    { Host: `school.example:${port}` },
    { Origin: "http://school.example" },
    { Origin: "http://127.0.0.1:1" },
    { Origin: "null" },
  ])
    expect(await statusOf(data, headers), JSON.stringify(headers)).toBe(403);
  for (const path of ["results.json", "..%2fresults.json", "api/student?id=../results.json"])
    expect(await statusOf(pathname + path), path).toBe(404);
  for (const [body, status] of [
    ["{", 400],
    ['{"seen":0,"action":{"kind":"erase"}}', 400],
    ["x".repeat(21 * 2 ** 20), 413],
  ])
    expect((await fetch(`${address}api/save`, { method: "POST", body })).status).toBe(status);
  expect(existsSync(join(out, "decisions.jsonl"))).toBe(false);

  const second = await gridgrade(["review", out, "--no-open", "--port", port]);
  expect([second.exitCode, second.stderr]).toEqual([2, expect.stringContaining(`Port ${port} cannot be used`)]);
  expect((await gridgrade(["review", folder(), "--no-open"])).exitCode).toBe(2);
});

test.runIf(isLinux)("the browser is started with an address that works once, and not with the secret", async () => {
  const tools = folder({ "xdg-open": '#!/bin/sh\necho "$1" > "$0.got"\n' });
  chmodSync(join(tools, "xdg-open"), 0o755);
  const { address } = await reviewing(copy(), [], { env: { PATH: tools } });
  const got = join(tools, "xdg-open.got");
  const ticket = await until(() => existsSync(got) && readFileSync(got, "utf8").trim());
  expect(ticket).not.toContain(new URL(address).pathname);
  expect([(await fetch(ticket)).url, (await fetch(ticket)).status]).toEqual([address, 403]);
});

test("what was answered as saved outlasts a kill, and a stop writes the reports", async () => {
  const out = copy();
  const first = await reviewing(out);
  expect((await first.decide("101", { points: 41, comment: "Doubling is not squaring" })).status).toBe(200);
  first.child.kill("SIGKILL");
  await first.ended;
  expect((await gridgrade(["export", "markdown", out, "--only", "101"])).stdout).toContain("41 / 100");

  const second = await reviewing(out);
  await second.decide("102", { points: 42 });
  second.child.kill("SIGINT");
  await second.ended;
  expect(stored(out)).toMatchObject({ 101: 41, 102: 42 });
  expect(readFileSync(join(out, "students/101.html"), "utf8")).toContain("Doubling is not squaring");
});

test("deciding, grading again and editing overrides.csv at the same time lose nothing", async () => {
  const out = copy();
  const server = await reviewing(out);
  await server.decide("104", { item: "large", points: 10 });
  const handedInAgain = folder({ ...canvasFiles, "ed_104_904_main.js": programAnswering("2 * n + 0") });
  const regrade = start(["grade", assignment, handedInAgain, "--out", out, "--no-cache"]);
  let isOver = false;
  regrade.ended.then(() => (isOver = true));
  writeFileSync(join(out, "overrides.csv"), "student,item,points,comment\n103,total,43,\n");
  let points = 0;
  while (!isOver) {
    points = (points + 1) % 100;
    expect((await server.decide("101", { points })).status).toBe(200);
    await new Promise((resume) => setTimeout(resume, 100));
  }
  expect(regrade.output.replace(/\s+/g, " ")).toContain("The submission of 104 has changed");
  const { groups } = await server.overview();
  expect(groups.find(({ title }) => title.includes("Handed in again")).members).toEqual([{ id: "104", isOpen: true }]);
  await until(() => stored(out)[101] === points);
  expect(stored(out)).toMatchObject({ 103: 43, 104: 70 });
});

test("check, and a student's pack, leave out what a person marks and say so", async () => {
  const [pack, program] = [join(folder(), "pack"), folder({ "main.js": programAnswering("2 * n") })];
  await gridgrade(["pack", assignment, "--for", "student", "--out", pack]);
  const { stdout, exitCode } = await gridgrade(["check", assignment, program]);
  expect([exitCode, stdout.replace(/\s+/g, " ")]).toEqual([
    0,
    expect.stringMatching(/90 \/ 90.*leaves out Design \(10 points\)/),
  ]);
  expect((await gridgrade(["check", assignment, program, "--format", "markdown"])).stdout).toContain(
    "leaves out Design",
  );
  expect(await gridgrade(["check", join(pack, "assignment"), program])).toMatchObject({
    stdout: expect.stringContaining("leaves out Design"),
  });
});
