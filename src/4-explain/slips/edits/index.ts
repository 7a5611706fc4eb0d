import { pitfalls, ruleOf } from "../pitfalls/index.js";
import { arithmetic } from "./arithmetic.js";
import { assignment } from "./assignment.js";
import { body, fallsThrough } from "./body.js";
import { boundary } from "./boundary.js";
import { branches } from "./branches.js";
import { call } from "./call.js";
import { comparison } from "./comparison.js";
import { nearConstant, otherConstant } from "./constant.js";
import { conversion } from "./conversion.js";
import { deletedStatement } from "./deleted-statement.js";
import type { EditRule } from "./edit.js";
import { endOfInput } from "./end-of-input.js";
import { address, format } from "./format.js";
import { guard } from "./guard.js";
import { logic } from "./logic.js";
import { missingCall } from "./missing-call.js";
import { finalReturn, missingStep } from "./missing-statement.js";
import { movedStatement } from "./moved-statement.js";
import { offByOne } from "./off-by-one.js";
import { otherIndex, otherVariable, variableForConstant } from "./other-variable.js";
import { spelling } from "./spelling.js";
import { extremeStart, startValue, unsetVariable } from "./start-value.js";
import { text } from "./text.js";

/**
 * The first edit that mends a program is the one pointed at. So the usual slips come first, and last the edits that
 * can also make up for a slip on another line.
 */
export const editRules: EditRule[] = [
  ...[
    body,
    fallsThrough,
    ...pitfalls.map(ruleOf),
    spelling,
    unsetVariable,
    boundary,
    address,
    format,
    endOfInput,
    comparison,
    extremeStart,
    nearConstant,
  ],
  ...[conversion, assignment, arithmetic, call, logic, finalReturn, startValue, otherIndex, deletedStatement],
  ...[
    movedStatement,
    otherVariable,
    branches,
    offByOne,
    guard,
    missingStep,
    text,
    missingCall,
    otherConstant,
    variableForConstant,
  ],
];

/** The same edit in several places is tried after the single edits of this rule. */
export const repeatsAfter: EditRule = logic;
