import { fixture } from "./files.js";

export const scoresOf = ({ results }) => Object.fromEntries(results.submissions.map(({ id, score }) => [id, score]));
export const lostItems = ({ items }) => items.filter(({ score, maxScore }) => score < maxScore).map(({ id }) => id);
export const verdictsOf = ({ checks }) => [...new Set(checks.map(({ verdict }) => verdict))];
export const byId = ({ submissions }) => Object.fromEntries(submissions.map((each) => [each.id, each]));

/** The ids of those who share a signature, in the order of the submissions. Those who have none are left out. */
export const groupsOf = ({ submissions }) =>
  [...new Set(submissions.flatMap(({ signature }) => signature ?? []))].map((signature) =>
    submissions.filter((each) => each.signature === signature).map(({ id }) => id),
  );

/** The findings that cost something. */
export const namesOf = ({ findings }) =>
  findings
    .filter(({ cost }) => cost > 0)
    .map(({ id }) => id)
    .sort();

/** What `scoresOf` gives if everyone who handed in these files gets 100. The ids come from the files, so nobody can go missing. */
export function fullMarksFor(files) {
  const idOf = (path) => (path.includes("/") ? path.split("/")[0] : path.replace(/\.\w+$/, ""));
  return Object.fromEntries(Object.keys(files).map((path) => [idOf(path), 100]));
}

/** A class of five, as release 0.1.0 graded it: broken, miscounts, paper, right and turned. */
export const storedResults = () => JSON.parse(fixture("release-0.1.0/out/results.json"));

/** Results by hand. Each submission needs only an id and a score out of 100, which is null if it was not graded. */
export function resultsWith(submissions, more = {}) {
  const complete = (submission) => ({
    status: submission.score === null ? "not-graded" : "graded",
    maxScore: 100,
    finalScore: submission.score,
    items: [],
    findings: [],
    checks: [],
    review: [],
    notes: [],
    student: {},
    sources: [],
    fingerprint: submission.id,
    ...submission,
  });
  return {
    format: 1,
    version: "0.1.0",
    assignment: "double",
    title: "double",
    seed: 1,
    sandbox: "none",
    platform: "folder",
    replayCommand: "gridgrade replay double",
    submissions: submissions.map(complete),
    ignored: [],
    ...more,
  };
}
