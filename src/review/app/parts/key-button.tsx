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
      onClick={onPress || undefined}
    >
      {children}
      <kbd>{shortcut}</kbd>
    </button>
  );
}
