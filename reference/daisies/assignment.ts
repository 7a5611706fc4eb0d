import { defineAssignment } from "gridgrade";
import { groupOf, groups } from "./cases.js";
import { mistakes } from "./mistakes.js";
import { allowTies, play, read } from "./reader.js";
import { findRefused } from "./round.js";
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
  probe: findRefused,
  play,
  read,
  allow: allowTies,
  rubric,
  mistakes,
});
