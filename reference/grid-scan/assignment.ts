import { defineAssignment } from "gridgrade";
import { groupOf, groups } from "./cases.js";
import { mistakes } from "./mistakes.js";
import { findPrompts, read } from "./reader.js";
import { rubric } from "./rubric.js";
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
  probe: findPrompts,
  read,
  rubric,
  mistakes,
});
