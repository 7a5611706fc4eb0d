import type { ComponentChildren, VNode } from "preact";
import { type Row, sideBySide } from "../../../compare/side-by-side.js";
import type { Example } from "../../../model/evaluation.js";
import { withTyping } from "../../../model/transcript.js";
import { comparisonWords, inputBlocksOf, legendOf, outcomeOf, stderrTitle, stopWords } from "../example-words.js";

/** A sentence wraps at its words. A line with none is a row of a grid, which stays whole and scrolls. */
function line(text: string, content: ComponentChildren = text): ComponentChildren {
  return /\p{L}{2}.* /u.test(text) || text.trim() === "" ? content : <span class="row">{content}</span>;
}

function lines(text: string): ComponentChildren {
  return text.split(/(\n)/).map((part) => line(part));
}

export function Block({ title, text }: { title: string; text: string }): VNode {
  return (
    <div>
      <h3>{title}</h3>
      {/* A browser would drop a line feed that came first in the pre itself. */}
      <pre>
        <samp>{lines(text)}</samp>
      </pre>
    </div>
  );
}

function Side({ title, rows, side }: { title: string; rows: Row[]; side: "expected" | "actual" }): VNode {
  const contentOf = (row: Row): ComponentChildren => {
    const cells = row[side];
    if (!cells) return row.isMissing ? <i class="soft">(this line is missing)</i> : !row.expected && !row.actual && "…";
    const marked = cells
      .map(({ text, differs }) => ({ text: text.replaceAll("\t", "→"), differs }))
      .map(({ text, differs }, at) => (differs ? <mark key={at}>{text}</mark> : text));
    return line(cells.map(({ text }) => text).join(""), marked);
  };
  return (
    <div>
      <h3>{title}</h3>
      <pre class={`grid ${side}`}>
        <samp>{rows.map((row) => [contentOf(row), "\n"])}</samp>
      </pre>
    </div>
  );
}

export function ExampleView({ example, whose }: { example: Example; whose: string }): VNode {
  const { files, difference, dialog, stderr } = example;
  const rows = sideBySide(difference);
  const isMarked = rows.some(({ actual }) => actual?.some(({ differs }) => differs));
  const marked = difference.inForm === undefined ? "differences are" : "this mistake is";
  const stop = stopWords(example);
  return (
    <div>
      <div class="columns">
        {Object.entries(files).map(([name, text]) => (
          <Block key={name} title={`The file ${name}`} text={text.trimEnd()} />
        ))}
        {inputBlocksOf(example).map(({ title, lines: typed }) => (
          <Block key={title} title={title} text={typed.join("\n")} />
        ))}
      </div>
      {stop && <p>{stop}</p>}
      {difference.quote && <Block title="The program printed" text={difference.quote} />}
      {stderr && <Block title={stderrTitle} text={stderr} />}
      {difference.kind === "unread" && <p>{comparisonWords(example)}</p>}
      {outcomeOf(example)?.map(({ title, lines: said }) => (
        <Block key={title} title={title} text={said.join("\n")} />
      )) ?? (
        <div class="columns">
          <Side title={`Expected: ${difference.label}${legendOf(difference)}`} rows={rows} side="expected" />
          <Side title={isMarked ? `${whose} (${marked} underlined)` : whose} rows={rows} side="actual" />
        </div>
      )}
      <details open={Object.keys(files).length === 0} hidden={withTyping({ turns: dialog }) === ""}>
        <summary>{example.calls ? "What it printed on the way" : "The run as it would look at a keyboard"}</summary>
        <pre>
          <samp>
            {dialog.map(({ typed, printed }, at) => [
              typed !== undefined && [<kbd key={at}>{typed}</kbd>, "\n"],
              lines(printed),
            ])}
          </samp>
        </pre>
      </details>
    </div>
  );
}
