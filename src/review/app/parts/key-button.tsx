import type { ComponentChildren, VNode } from "preact";
import { useKeys } from "../state/use-keys.js";

interface Props {
  shortcut: string;
  /** Without it the button is disabled. */
  onPress?: (() => void) | false;
  isMain?: boolean;
  isCurrent?: boolean;
  children: ComponentChildren;
}

/** A button that shows its key and answers to it, so that the two never disagree. */
export function KeyButton({ shortcut, onPress, isMain, isCurrent, children }: Props): VNode {
  useKeys({ [shortcut]: onPress });
  return (
    <button
      type="button"
      class={isMain ? "main" : undefined}
      aria-keyshortcuts={shortcut}
      aria-current={isCurrent || undefined}
      disabled={!onPress}
      onClick={({ detail: clicks, currentTarget }) => {
        // The page may move on to others, whom a second click or the space bar must not decide for.
        if (clicks > 0) currentTarget.blur();
        if (onPress && clicks < 2) onPress();
      }}
    >
      {children}
      <kbd>{shortcut}</kbd>
    </button>
  );
}
