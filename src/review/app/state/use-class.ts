import { useEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "../../../model/errors.js";
import type { Action, Overview, Saved } from "../../api.js";
import { request } from "./requests.js";

const pollMilliseconds = 1500;

export interface LiveClass {
  overview?: Overview;
  /** Why the server cannot be reached. */
  trouble?: string;
  /** It resolves once the action is on disk. */
  send(action: Action): Promise<Saved>;
}

/** The class, kept up to date with what other tabs, `grade` and a spreadsheet do to the folder. */
export function useClass(names: string): LiveClass {
  const [overview, setOverview] = useState<Overview>();
  const [trouble, setTrouble] = useState<string>();
  const live = useRef({ overview, isSaving: false, saves: 0 }).current;
  live.overview = overview;

  async function refresh(unless = "", isWanted = (): boolean => true): Promise<void> {
    const { saves } = live;
    try {
      const fresh = await request<Overview>("overview", { names, unless });
      // An answer that set out before a save would take the page back in time.
      if (fresh && saves === live.saves && isWanted()) setOverview(fresh);
      setTrouble(undefined);
    } catch (error) {
      setTrouble(messageOf(error));
    }
  }

  useEffect(() => {
    let isCurrent = true;
    // Behind an open dialog the page stands still, so that the server knows what the instructor has really seen.
    const poll = (): unknown =>
      document.querySelector("dialog[open]") || live.isSaving || refresh(live.overview?.version, () => isCurrent);
    const timer = setInterval(poll, pollMilliseconds);
    refresh("", () => isCurrent);
    return () => {
      isCurrent = false;
      clearInterval(timer);
    };
  }, [names]);

  async function send(action: Action): Promise<Saved> {
    // Keys wait their turn, but a click would be on a page that is about to change.
    if (live.isSaving) throw new Error("The decision before it was still being saved. Do it again.");
    live.isSaving = true;
    live.saves++;
    try {
      const saved = await request<Saved>("save", { names }, { action, seen: live.overview?.seen });
      if (!saved) throw new Error("The server gave no answer.");
      setOverview(saved.overview);
      return saved;
    } catch (error) {
      await refresh();
      throw error;
    } finally {
      live.isSaving = false;
    }
  }
  return { overview, trouble, send };
}
