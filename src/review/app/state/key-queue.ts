// A key that is pressed while a decision is being saved, or a student loaded, is meant for the page that comes next.
// So it waits, and is then played as if it had just been pressed.

const waits = { saving: new Set<unknown>(), loading: new Set<unknown>() };
const queue: KeyboardEventInit[] = [];
let isPlaying = false;

export const isTyping = (target: EventTarget | null): boolean =>
  target instanceof Element && target.matches("input, textarea, select");

/** A browser does nothing of its own for a key that a script presses. */
function doAsBrowserWould({ key = "", shiftKey }: KeyboardEventInit, target: HTMLElement): void {
  const dialog = document.querySelector<HTMLDialogElement>("dialog[open]");
  if (key === "Escape") dialog?.close();
  else if (key === "Tab") {
    const stops = [
      ...(dialog ?? document).querySelectorAll<HTMLElement>(
        ":is(input, textarea, select, button):not([tabindex='-1'], :disabled)",
      ),
    ];
    stops[stops.indexOf(target) + (shiftKey ? -1 : 1)]?.focus();
  } else if (target.matches("button, [type=checkbox]") && [" ", "Enter"].includes(key)) target.click();
  else if (key === "Backspace" && isTyping(target)) document.execCommand("delete");
  else if ([...key].length === 1 && isTyping(target)) document.execCommand("insertText", false, key);
}

async function play(): Promise<void> {
  if (isPlaying) return;
  isPlaying = true;
  while (queue.length > 0) {
    // The page is drawn meanwhile, and may ask for more.
    await new Promise((drawn) => setTimeout(drawn));
    if (waits.saving.size + waits.loading.size > 0) break;
    const key = queue.shift();
    const target = document.activeElement instanceof HTMLElement ? document.activeElement : document.body;
    if (key && target.dispatchEvent(new KeyboardEvent("keydown", { ...key, bubbles: true, cancelable: true })))
      doAsBrowserWould(key, target);
  }
  isPlaying = false;
}

export function holdKeysWhile(kind: keyof typeof waits, work: Promise<unknown>): void {
  waits[kind].add(work);
  const release = (): unknown => waits[kind].delete(work) && play();
  work.then(release, release);
}

/** Where a save has failed, the keys behind it would land on the wrong student. It returns how many there were. */
export function dropWaitingKeys(): number {
  return queue.splice(0).length;
}

export function queueKeys(): void {
  const listener = (event: KeyboardEvent): void => {
    const { key, shiftKey, ctrlKey, metaKey, altKey, repeat, isTrusted, target } = event;
    const mustWait = queue.length + waits.saving.size > 0 || (waits.loading.size > 0 && !isTyping(target));
    if (!mustWait || !isTrusted || ctrlKey || metaKey || altKey || /^(Shift|CapsLock|F\d+)$/.test(key)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (!repeat) queue.push({ key, shiftKey });
  };
  addEventListener("keydown", listener, true);
}
