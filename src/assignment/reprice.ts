import type { Rubric } from "../model/assignment.js";
import { ownFindingIds } from "../model/checks.js";
import { generalFindingIds } from "../model/general-findings.js";
import type { SettingsFile } from "./settings.js";

/** The rubric with the instructor's own points and costs. */
export function reprice(
  { rubric, mistakes = [], costs: own = {} }: Rubric,
  { settings, errorAt }: SettingsFile,
): Rubric {
  const { points = {}, costs = {} } = settings;
  const families = mistakes.flatMap(({ family }) => family ?? []);
  const known = {
    points: rubric.map(({ id }) => id),
    costs: [...new Set([...ownFindingIds({ rubric, mistakes }), ...families, ...generalFindingIds])],
  };
  for (const key of ["points", "costs"] as const) {
    const unknown = Object.keys(settings[key] ?? {}).find((id) => !known[key].includes(id));
    if (unknown) throw errorAt([key, unknown], `expected one of ${known[key].join(", ")}`);
  }
  const general = Object.entries({ ...own, ...costs }).filter(([id]) => generalFindingIds.includes(id));
  return {
    ...(general.length > 0 && { costs: Object.fromEntries(general) }),
    ...(settings.showFixes && { showsFixes: true }),
    mistakes: mistakes.map((mistake) => ({
      ...mistake,
      cost: costs[mistake.id] ?? costs[mistake.family ?? ""] ?? mistake.cost,
    })),
    rubric: rubric.map((item) => ({
      ...item,
      points: points[item.id] ?? item.points,
      checks: item.checks.map(({ finding, ...check }) => ({
        ...check,
        ...(finding && { finding: { ...finding, cost: costs[finding.id] ?? finding.cost } }),
      })),
    })),
  };
}
