import type { VNode } from "preact";
import { useReview } from "../state/review.js";

interface Props {
  label: string;
  value: string;
  onValue(value: string): void;
  isFirst?: boolean;
}

/** A number as people type it: 7, 7,5, +2, −2. Undefined if it is none. */
export function numberTyped(text: string): { value: number; isSigned: boolean } | undefined {
  const plain = text.replace(/\s/g, "").replace(",", ".").replace(/^[−–]/, "-");
  return /^[+-]?(\d+\.?|\d*\.\d+)$/.test(plain) ? { value: Number(plain), isSigned: /^[+-]/.test(plain) } : undefined;
}

export function TextField({ label, value, onValue, isFirst }: Props): VNode {
  return (
    <label>
      {label}
      <input
        value={value}
        autofocus={isFirst}
        autocomplete="off"
        onInput={({ currentTarget }) => onValue(currentTarget.value)}
      />
    </label>
  );
}

export function CommentField({ label, value, onValue, isFirst }: Props): VNode {
  return (
    <label>
      {label}
      <textarea
        rows={3}
        value={value}
        autofocus={isFirst}
        onInput={({ currentTarget }) => onValue(currentTarget.value)}
      />
    </label>
  );
}

export function TickField({
  label,
  isTicked,
  onTick,
}: {
  label: string;
  isTicked: boolean;
  onTick(isTicked: boolean): void;
}): VNode {
  return (
    <label class="choice">
      <input type="checkbox" checked={isTicked} onInput={() => onTick(!isTicked)} />
      <span>{label}</span>
    </label>
  );
}

export function ItemField({ label, value, onValue }: Props): VNode {
  return (
    <label>
      {label}
      <select value={value} onInput={({ currentTarget }) => onValue(currentTarget.value)}>
        {useReview().overview.items.map(({ id, title, maxScore }) => (
          <option key={id} value={id}>
            {title} (out of {maxScore})
          </option>
        ))}
      </select>
    </label>
  );
}
