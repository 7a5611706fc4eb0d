import type { Node } from "web-tree-sitter";
import { mapTrees } from "../../2-parse/trees.js";
import type { Project } from "../../model/project.js";
import type { Problem } from "../../model/transcript.js";

/** A line that starts a statement: it belongs some number of levels in from an earlier line, or from the margin. */
interface Rule {
  row: number;
  from?: number;
  levels: number[];
}

const blocks =
  /^(block|compound_statement|statement_block|(class|constructor|interface|switch)_body|switch_block|(field_)?declaration_list)$/;
const cases = /^(switch_block_statement_group|case_statement|switch_case|switch_default)$/;
const continuations = /^(else|(else|elif|catch|except|finally)_clause)$/;
const bodyOwners = /^((if|for|for_in|enhanced_for|while|do)_statement|for_range_loop|else_clause)$/;
const freelyPlaced = /comment|^preproc|^(access_specifier|labeled_statement|ERROR)$/;
const requiredShare = 0.9;

/** How many levels a node belongs inside its parent, or undefined where it only continues a line. */
function levelsOf(node: Node, parent: Node, grandparent?: Node): number[] | undefined {
  if (freelyPlaced.test(node.type)) return undefined;
  if (!grandparent || continuations.test(node.type)) return [0];
  if (blocks.test(parent.type)) {
    if (node.type === "{" || node.type === "}") return cases.test(grandparent.type) ? [0, 1] : [0];
    if (cases.test(node.type) || parent.type === "declaration_list") return [1, 0];
    return parent.type === "field_declaration_list" ? [1, 2] : [1];
  }
  if (!/statement$|declaration$/.test(node.type) || blocks.test(node.type)) return undefined;
  return cases.test(parent.type) ? [1, 0] : bodyOwners.test(parent.type) ? [1] : undefined;
}

function rulesOf(root: Node, text: string): Rule[] {
  const lines = text.split("\n");
  const rules = new Map<number, Rule>();
  // A node finds its parent by a search from the root, which is slow in a long chain of else-ifs.
  const queue: [Node, Node?][] = [[root]];
  for (const [parent, grandparent] of queue) {
    const owner = blocks.test(parent.type) ? grandparent : parent;
    for (const node of parent.children) {
      if (node.endPosition.row > node.startPosition.row || blocks.test(node.type)) queue.push([node, parent]);
      const { row, column } = node.startPosition;
      const levels =
        !rules.has(row) && lines[row]?.search(/\S/) === column ? levelsOf(node, parent, grandparent) : undefined;
      if (levels) rules.set(row, { row, levels, ...(parent !== root && { from: owner?.startPosition.row }) });
    }
  }
  return [...rules.values()].filter(({ row, from }) => from !== row).sort((a, b) => a.row - b.row);
}

/** A line that is not where it belongs. It is a slip of its own unless it only follows the line before it. */
interface Misplaced {
  row: number;
  isSlip: boolean;
}

function misplacedRows(rules: Rule[], lines: string[], unit: number, tab: number): Misplaced[] {
  const widthOf = (row: number): number =>
    [...(/^[ \t]*/.exec(lines[row] ?? "")?.[0] ?? "")].reduce(
      (at, space) => (space === "\t" ? at + tab - (at % tab) : at + 1),
      0,
    );
  // Lines are measured from where their parent belongs, so one slip is not counted again for all that it holds.
  const proper = new Map<number, number>();
  let shift = 0;
  return rules.flatMap(({ row, from, levels }) => {
    const base = from === undefined ? 0 : (proper.get(from) ?? widthOf(from));
    const allowed = levels.map((level) => base + level * unit);
    const fits = allowed.includes(widthOf(row));
    proper.set(row, fits ? widthOf(row) : (allowed[0] ?? 0));
    const before = shift;
    shift = widthOf(row) - (proper.get(row) ?? 0);
    return fits ? [] : { row, isSlip: shift !== before };
  });
}

/** Passes when some one indent width explains nine lines in ten. A block that is shifted as a whole counts as one line. */
export async function findBadIndentation(project: Project): Promise<Problem | undefined> {
  const judged = await mapTrees(project, (root, file) => {
    const rules = rulesOf(root, file.text);
    const lines = file.text.split("\n");
    const attempts = [4, 2, 3, 8, 1, 5, 6, 7].flatMap((unit) =>
      [unit, 4, 8].map((tab) => misplacedRows(rules, lines, unit, tab)),
    );
    return {
      path: file.handedInAs,
      total: rules.length,
      misplaced: attempts.sort((a, b) => a.length - b.length)[0] ?? [],
    };
  });
  const total = judged.reduce((sum, file) => sum + file.total, 0);
  const misplaced = judged.flatMap(({ path, misplaced }) =>
    misplaced.map(({ row }) => ({ file: path, line: row + 1 })),
  );
  if (total < 3) return { message: "There is too little code to judge." };
  const slips = judged.flatMap((file) => file.misplaced).filter(({ isSlip }) => isSlip).length;
  if (total - slips >= requiredShare * total) return undefined;
  const message = `${misplaced.length} of ${total} lines, from this one on, are not indented by one equal step for each block that they are in.`;
  return { message, ...misplaced[0] };
}
