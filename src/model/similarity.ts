/** Lines of one source file, counted from 1, with both ends included. */
export interface Passage {
  file: string;
  from: number;
  to: number;
}

/** Two submissions that have more in common than others of their class. It is for the instructor's eyes only. */
export interface SimilarPair {
  a: string;
  b: string;
  /** From 0 to 1. */
  score: number;
  /** The parts that match, in the order of the first submission. */
  matches: { a: Passage; b: Passage }[];
}
