// Reads JUnit XML and TAP.
import { fieldsOf } from "../files/fields.js";

export interface TestResult {
  /** Its title, made fit for a list of names, and with `#2` for the second of that title. */
  name: string;
  title: string;
  outcome: "passed" | "failed" | "skipped";
  message: string;
}

type Unnamed = Omit<TestResult, "name">;

const listOf = (value: unknown): unknown[] => (value === undefined ? [] : [value].flat());

function messageOf(failure: unknown): string {
  const { "@_message": message, "#text": text } = fieldsOf(failure);
  return String(message || text || (typeof failure === "string" && failure) || "It failed.");
}

function casesIn(element: unknown): Unnamed[] {
  const { testsuites, testsuite, testcase } = fieldsOf(element);
  const own = listOf(testcase).map((each): Unnamed => {
    const { "@_classname": owner, "@_name": name, failure, error, skipped } = fieldsOf(each);
    const [fault] = [...listOf(failure), ...listOf(error)];
    return {
      title: [owner, name].filter(Boolean).join("."),
      outcome: fault !== undefined ? "failed" : skipped !== undefined ? "skipped" : "passed",
      message: fault === undefined ? "" : messageOf(fault),
    };
  });
  return [...own, ...[testsuites, testsuite].flatMap(listOf).flatMap(casesIn)];
}

async function fromXml(text: string): Promise<Unnamed[]> {
  const { XMLParser } = await import("fast-xml-parser");
  const parser = new XMLParser({ ignoreAttributes: false, parseTagValue: false, htmlEntities: true });
  try {
    return casesIn(parser.parse(text.slice(text.indexOf("<testsuite"))));
  } catch {
    // A run that was cut off leaves half a file.
    return [];
  }
}

async function fromTap(text: string): Promise<Unnamed[]> {
  const { Parser } = await import("tap-parser");
  const results: Unnamed[] = [];
  const parser = new Parser();
  parser.on("result", ({ ok, skip, todo, id, name, fullname, diag }) => {
    const { message, error, expected, actual } = fieldsOf(diag);
    const values = expected === undefined ? "" : `Expected ${JSON.stringify(expected)}, got ${JSON.stringify(actual)}.`;
    results.push({
      title: name ? fullname : `${fullname} ${id}`.trim(),
      outcome: skip || todo ? "skipped" : ok ? "passed" : "failed",
      message: String(message ?? error ?? values),
    });
  });
  // Many producers say why a test failed in the comments after it.
  parser.on("comment", (comment) => {
    const last = results.at(-1);
    if (last?.outcome === "failed") last.message += comment.replace(/^#\s*/, "");
  });
  parser.end(text);
  return results.map((result) => ({ ...result, message: result.message.trim() || "It failed." }));
}

export async function testResultsIn(text: string): Promise<TestResult[]> {
  const counts = new Map<string, number>();
  const isXml = text.includes("<testsuite") && !/^(TAP version|1\.\.)/m.test(text);
  return (await (isXml ? fromXml : fromTap)(text)).map((result) => {
    const count = (counts.get(result.title) ?? 0) + 1;
    counts.set(result.title, count);
    return { ...result, name: encodeURIComponent(result.title) + (count > 1 ? `#${count}` : "") };
  });
}
