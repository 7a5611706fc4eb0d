import type { VNode } from "preact";
import { type Row, sideBySide } from "../../../compare/side-by-side.js";
import type { Example } from "../../../model/evaluation.js";

export function Block({ title, text }: { title: string; text: string }): VNode {
  return (
    <div>
      <h3>{title}</h3>
      {/* A browser drops a line feed that comes first in a pre. */}
      <pre>{`\n${text}`}</pre>
    </div>
  );
}

function Side({ title, rows, side }: { title: string; rows: Row[]; side: keyof Row }): VNode {
  const lines = rows.map((row) => [
    row.expected || row.actual
      ? row[side]?.map(({ text, differs }, at) => (differs ? <mark key={at}>{text}</mark> : text))
      : "…",
    "\n",
  ]);
  return (
    <div>
      <h3>{title}</h3>
      <pre class={`grid ${side}`}>{["\n", lines]}</pre>
    </div>
  );
}

export function ExampleView({ example, whose }: { example: Example; whose: string }): VNode {
  const { files, input, difference, dialog } = example;
  const rows = sideBySide(difference);
  return (
    <div>
      <div class="columns">
        {Object.entries(files).map(([name, text]) => (
          <Block key={name} title={`The file ${name}`} text={text.trimEnd()} />
        ))}
        {input.length > 0 && <Block title="We typed" text={input.join("\n")} />}
      </div>
      <div class="columns">
        <Side title={`Expected: ${difference.label}`} rows={rows} side="expected" />
        <Side title={`${whose} (differences are underlined)`} rows={rows} side="actual" />
      </div>
      <details open={Object.keys(files).length === 0}>
        <summary>The run as it would look at a keyboard</summary>
        <pre>
          {[
            "\n",
            dialog.map(({ typed, printed }, at) => [
              typed !== undefined && [<kbd key={at}>{typed}</kbd>, "\n"],
              printed,
            ]),
          ]}
        </pre>
      </details>
    </div>
  );
}
