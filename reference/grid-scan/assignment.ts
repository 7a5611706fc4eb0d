import { defineAssignment } from "gridgrade";
import { groupOf, groups } from "./cases.js";
import { mistakes } from "./mistakes.js";
import { probe } from "./probe.js";
import { read } from "./reader.js";
import { rubric } from "./rubric.js";
import { shrink, vary } from "./similar-cases.js";
import { gridScan, steps } from "./solution.js";

export default defineAssignment({
  id: "grid-scan",
  title: "Grid scan",
  language: "python",
  programName: "grid_scan",
  steps,
  reference: gridScan,
  groups,
  groupOf,
  vary,
  shrink,
  probe,
  answersAsides: true,
  read,
  rubric,
  mistakes,
  costs: { "syntax-slip": 10, "one-slip": 15 },
});
