import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Action, Overview, StudentRow } from "../../api.js";
import type { Place } from "./place.js";

/** Where to go once an action is saved. */
export type Then = (overview: Overview) => Partial<Place>;

/** What every part of the app can see and do. */
export interface Review {
  overview: Overview;
  rows: Map<string, StudentRow>;
  names: "shown" | "hidden";
  place: Place;
  go(to: Partial<Place>): void;
  /** It resolves with why the action was not saved, if it was not. */
  save(action: Action, then?: Then): Promise<string | undefined>;
  /** Whether this browser tab wrote an entry. */
  isOwn(entry: string): boolean;
}

export const ReviewContext = createContext<Review | undefined>(undefined);

export function useReview(): Review {
  const review = useContext(ReviewContext);
  if (!review) throw new Error("there is no class yet");
  return review;
}
