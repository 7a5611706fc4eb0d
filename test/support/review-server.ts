import { onTestFinished } from "vitest";
import { start, until } from "./command-line.js";
import { answers } from "./marked-class.js";

export const programAnswering = (answer) =>
  `const n = Number(require("fs").readFileSync(0, "utf8"));\nconsole.log(${answer});\n`;

/** The marked class as Canvas hands it out, with the ids 100, 101 and so on. */
export const canvasFiles = Object.fromEntries(
  Object.entries(answers).map(([name, answer], at) => [
    `${name}_${100 + at}_${900 + at}_main.js`,
    programAnswering(answer),
  ]),
);

/** Starts `gridgrade review`, until the test is over. */
export async function reviewing(out, flags = ["--no-open"], options = {}) {
  const server = start(["review", out, ...flags], options);
  onTestFinished(() => server.child.kill("SIGKILL"));
  const [address] = await until(() => /^http\S+$/m.exec(server.output));
  const overview = async () => (await fetch(`${address}api/overview`)).json();
  async function decide(id, more) {
    const { students, seen } = await overview();
    const action = {
      kind: "decide",
      students: students.filter((each) => each.id === id),
      item: "total",
      comment: "",
      ...more,
    };
    return fetch(`${address}api/save`, { method: "POST", body: JSON.stringify({ action, seen }) });
  }
  return { ...server, address, overview, decide };
}
