import type { Case, Check, Item, Look } from "gridgrade";
import { plain } from "./read-message.js";
import { aimOf } from "./reader.js";
import { type Axis, messages, type Steps } from "./solution.js";

const takes = "what it takes";
const axisNames: Record<Axis, string> = { row: "row", col: "column" };

/** Each check holds two neighbouring messages, so that one constant message passes none. */
const ranges = messages.slice(1).map(({ from }, index) => {
  const [low, high] = [messages[index]?.from ?? 0, messages[index + 2]?.from ?? Infinity];
  // Each takes the nearer half of its two ranges, so that a wrong threshold fails one check.
  const where = (kase: Case): boolean =>
    aimOf(kase) >= (low === 0 ? 0 : (low + from) / 2) && aimOf(kase) < (from + high) / 2;
  return { id: `message-at-${from}`, from, where };
});
const rangeIds = ranges.map(({ id }) => id);

function boundsChecks(axis: Axis): Check<Steps>[] {
  const refuses = `${axis}-too-large`;
  return [
    {
      id: refuses,
      title: `A ${axisNames[axis]} that is too large is asked for again`,
      weight: 5,
      looks: [{ group: refuses, answer: takes }],
    },
    {
      id: `${axis}-range`,
      title: `The ${axisNames[axis]} is asked for until it is from 0 to 9, and that one is used`,
      weight: 10,
      looks: [
        { group: `${axis}-range`, needs: [refuses] },
        ...(axis === "col" ? [{ group: "both-axes", needs: [refuses, "row-range"] }] : []),
      ].flatMap((look) => [takes, "where it gathers"].map((answer) => ({ ...look, answer }))),
    },
  ];
}

const sameWords: Look["same"] = (actual, expected) => plain(String(actual)) === plain(String(expected));

export const rubric: Item<Steps>[] = [
  {
    id: "max",
    title: "M finds the most daisies",
    points: 30,
    checks: [
      {
        id: "names-the-spot",
        title: "M names the spot with the most daisies",
        weight: 25,
        looks: [{ group: "maximum", answer: "spot with the most" }],
      },
      {
        id: "shows-the-count",
        title: "The count that M shows is right",
        weight: 5,
        looks: [{ group: "maximum", answer: "count shown", needs: ["names-the-spot"] }],
      },
    ],
  },
  {
    id: "message",
    title: "The gathering message",
    points: 30,
    checks: [
      ...ranges.map(({ id, from, where }) => ({
        id,
        title: `The message changes when the total reaches ${from}`,
        weight: 5.5,
        looks: [{ group: "totals", answer: "message", where }],
      })),
      {
        id: "message-words",
        title: "The messages are in the handout's words",
        weight: 3,
        looks: ranges.map(({ id, where }) => ({
          group: "totals",
          answer: "wording",
          where,
          needs: [id],
          same: sameWords,
        })),
        finding: {
          id: "message-wording",
          title: "The messages are in other words",
          cost: 3,
          message:
            "Your messages change at the right totals, but their words differ from the handout's. Copy them as they stand there.",
          specimen: (steps) => ({
            gatheringMessage: (total) => steps.gatheringMessage(total).replace("daisies", "flowers"),
          }),
        },
      },
      {
        id: "message-method",
        title: "The message comes from gatheringMessage",
        weight: 5,
        needsAny: rangeIds,
        source: { defines: ["gatheringMessage", "gathering_message"] },
        finding: {
          id: "missing-method",
          title: "There is no gatheringMessage",
          cost: 5,
          message:
            "The handout asks for a method named gatheringMessage that returns the message. Move your message code into it.",
        },
      },
    ],
  },
  {
    id: "bounds",
    title: "Row and column are checked",
    points: 30,
    checks: [
      ...boundsChecks("row"),
      ...boundsChecks("col"),
      {
        id: "says-why",
        title: "It says why it asks again",
        weight: 0,
        looks: [{ group: "row-too-large", answer: "says why", needs: ["row-too-large"] }],
        finding: {
          id: "bounds-silent",
          title: "It does not say what was wrong",
          message:
            "You ask again without saying why. It costs nothing, but a short message would help whoever is typing.",
          specimen: () => ({ complaint: "" }),
        },
      },
    ],
  },
  {
    id: "style",
    title: "Style",
    points: 10,
    checks: [
      { id: "indentation", title: "Indentation follows the nesting", weight: 6, source: { style: "indentation" } },
      { id: "naming", title: "Names follow the language's convention", weight: 2, source: { style: "naming" } },
      { id: "comments", title: "The code has comments", weight: 2, source: { style: "comments" } },
    ],
  },
];
