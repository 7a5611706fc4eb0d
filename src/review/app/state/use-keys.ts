import { useLayoutEffect, useRef } from "preact/hooks";

export type Keys = Record<string, (() => void) | false | undefined>;

/** Only these go on while they are held down, so that a slow finger never decides for the next group too. */
const moves = /^([jknp]|Arrow\w+|Page\w+)$/;

export function useKeys(keys: Keys): void {
  const latest = useRef(keys);
  latest.current = keys;
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent): void => {
      const { key, target, ctrlKey, metaKey, altKey, repeat } = event;
      const isTyping = target instanceof Element && target.matches("input, textarea, select");
      const act = latest.current[key];
      if (!act || isTyping || ctrlKey || metaKey || altKey || document.querySelector("dialog[open]")) return;
      event.preventDefault();
      if (!repeat || moves.test(key)) act();
    };
    document.addEventListener("keydown", listener);
    return () => document.removeEventListener("keydown", listener);
  }, []);
}

/** The keys that go to the next thing of a list, and to the one before. */
export function useSteps(move: (step: 1 | -1) => void): void {
  const [next, previous] = [(): void => move(1), (): void => move(-1)];
  useKeys({ j: next, ArrowRight: next, k: previous, ArrowLeft: previous });
}
