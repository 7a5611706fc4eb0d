import { defineAssignment, fc } from "gridgrade";
import { groupOf, groups } from "./cases.js";
import { mistakes } from "./mistakes.js";
import { probe } from "./probe.js";
import { allowTies, play, quotes, read } from "./reader.js";
import { rubric } from "./rubric.js";
import { daisies, steps } from "./solution.js";

export default defineAssignment({
  id: "daisies",
  title: "Daisies",
  language: "java",
  steps,
  reference: daisies,
  groups,
  groupOf,
  // The field is the program's own, so there is nothing for a seed to vary.
  vary: fc.constant,
  probe,
  play,
  read,
  quotes,
  allow: allowTies,
  rubric,
  mistakes,
  costs: { "syntax-slip": 10, "one-slip": 15 },
});
