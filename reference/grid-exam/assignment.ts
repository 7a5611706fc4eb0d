import { defineAssignment } from "gridgrade";
import { groups } from "./cases.js";
import { groupOf } from "./group-of.js";
import { mistakes } from "./mistakes.js";
import { probe } from "./probe.js";
import { play, quotes, read } from "./reader.js";
import { rubric } from "./rubric.js";
import { shrink, vary } from "./similar-cases.js";
import { gridExam, steps } from "./solution.js";

export default defineAssignment({
  id: "grid-exam",
  title: "Grid exam",
  steps,
  reference: gridExam,
  groups,
  groupOf,
  vary,
  shrink,
  probe,
  play,
  read,
  quotes,
  rubric,
  mistakes,
  costs: { "syntax-slip": 10, "one-slip": 15 },
});
