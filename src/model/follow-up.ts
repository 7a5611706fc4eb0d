export const followUpStates = ["open", "upheld", "dismissed"] as const;

/** Something to come back to. It changes no score. */
export interface FollowUp {
  id: string;
  /** A student reads the answer to their regrade request, and nothing of a similar pair. */
  about: "regrade" | "similarity";
  students: string[];
  note: string;
  at: string;
  marker?: string;
  /** The student's score when a regrade was asked for. */
  scoreThen?: number;
  state: (typeof followUpStates)[number];
  /** The oldest first. The last one gives the state. */
  answers: { state: FollowUp["state"]; answer: string; marker?: string }[];
}
