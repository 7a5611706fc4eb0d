import { useLayoutEffect, useRef } from "preact/hooks";
import { isTyping } from "./key-queue.js";

export type Keys = Record<string, (() => void) | false | undefined>;

/** Only these go on while they are held down, so that a slow finger never decides for the next group too. */
const moves = /^([jknp]|Arrow\w+|Page\w+)$/;

export function useKeys(keys: Keys): void {
  const latest = useRef(keys);
  latest.current = keys;
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent): void => {
      const { key, target, ctrlKey, metaKey, altKey, repeat } = event;
      const act = latest.current[key];
      if (!act || isTyping(target) || ctrlKey || metaKey || altKey || document.querySelector("dialog[open]")) return;
      event.preventDefault();
      if (!repeat || moves.test(key)) act();
    };
    document.addEventListener("keydown", listener);
    return () => document.removeEventListener("keydown", listener);
  }, []);
}

/** Tells of a letter or a digit that no part of the page has answered to. */
export function useIdleKeys(onIdle: (key: string) => void): void {
  useLayoutEffect(() => {
    const listener = ({ key, target, defaultPrevented, ctrlKey, metaKey, altKey }: KeyboardEvent): void => {
      const isTaken = defaultPrevented || isTyping(target) || ctrlKey || metaKey || altKey;
      if (!isTaken && /^[\p{L}\d]$/u.test(key)) onIdle(key);
    };
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, []);
}

/** The keys that go to the next thing of a list, and to the one before. */
export function useSteps(move: (step: 1 | -1) => void): void {
  const [next, previous] = [(): void => move(1), (): void => move(-1)];
  useKeys({ j: next, ArrowRight: next, k: previous, ArrowLeft: previous });
}
