// A key that is pressed while a decision is being saved, or a student loaded, is meant for the page that comes next.
// So it waits, and is then played as if it had just been pressed.

const waits = { saving: new Set<unknown>(), loading: new Set<unknown>() };
/** A string is pasted text, which must never be taken for shortcuts. */
const queue: (KeyboardEventInit | string)[] = [];
let isPlaying = false;
let tellOfLost: (count: number) => void;

export const isTyping = (target: EventTarget | null): boolean =>
  target instanceof Element && target.matches("input, textarea, select");

/** A browser does nothing of its own for a key that a script presses. It is false if the key's work is left undone. */
function doAsBrowserWould({ key = "", shiftKey }: KeyboardEventInit, target: HTMLElement): boolean {
  const dialog = document.querySelector<HTMLDialogElement>("dialog[open]");
  if (key === "Escape") dialog?.close();
  else if (key === "Tab") {
    const stops = [
      ...(dialog ?? document).querySelectorAll<HTMLElement>(
        ":is(input, textarea, select, button):not([tabindex='-1'], :disabled)",
      ),
    ];
    const next = stops[stops.indexOf(target) + (shiftKey ? -1 : 1)];
    next?.focus();
    if (next instanceof HTMLInputElement) next.select();
  } else if (target.matches("button, [type=checkbox]") && [" ", "Enter"].includes(key)) target.click();
  else if (isTyping(target)) return edit(key, target);
  return true;
}

/** The browser would put it where the caret last was, even if the focus has left that field. */
const insert = (text: string, target: HTMLElement): boolean =>
  target.matches(":read-write") && document.execCommand("insertText", false, text);

function edit(key: string, field: HTMLElement): boolean {
  if (key === "Enter") return !field.matches("textarea") || insert("\n", field);
  if (key === "Backspace") return field.matches(":read-write") && document.execCommand("delete");
  return [...key].length === 1 && insert(key, field);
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
    if (typeof key === "string") insert(key, target);
    else if (key) {
      const isLeftToBrowser = target.dispatchEvent(
        new KeyboardEvent("keydown", { ...key, bubbles: true, cancelable: true }),
      );
      // An Enter behind a lost key would save a form that is not as it was meant.
      if (isLeftToBrowser && !doAsBrowserWould(key, target)) tellOfLost(1 + dropWaitingKeys());
    }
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

const mustWait = ({ target }: Event): boolean =>
  queue.length + waits.saving.size > 0 || (waits.loading.size > 0 && !isTyping(target));

/** `onLost` hears how many keys waited in vain. */
export function queueKeys(onLost: (count: number) => void): void {
  tellOfLost = onLost;
  const onKey = (event: KeyboardEvent): void => {
    const { key, shiftKey, ctrlKey, metaKey, altKey, repeat, isTrusted } = event;
    const isModifier = ctrlKey || metaKey || altKey || /^(Shift|CapsLock|AltGraph|Dead|F\d+)$/.test(key);
    if (!mustWait(event) || !isTrusted || isModifier) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (!repeat) queue.push({ key, shiftKey });
  };
  const onPaste = (event: ClipboardEvent): void => {
    if (!mustWait(event)) return;
    event.preventDefault();
    queue.push(event.clipboardData?.getData("text") ?? "");
  };
  addEventListener("keydown", onKey, true);
  addEventListener("paste", onPaste, true);
}
