// The review app uses these too, so nothing here may need Node.
import type { FollowUp } from "../../model/follow-up.js";
import type { FollowUpLine } from "./follow-ups.js";

export const aboutWords: Record<FollowUp["about"], string> = { regrade: "Regrade request", similarity: "Similar pair" };

export function scoreChangeWords({ scoreThen, scoreNow }: Pick<FollowUpLine, "scoreThen" | "scoreNow">): string {
  if (scoreNow === undefined) return "";
  return scoreThen === scoreNow
    ? `The score is still ${scoreNow}.`
    : `The score was ${scoreThen ?? "open"}, and is now ${scoreNow}.`;
}
