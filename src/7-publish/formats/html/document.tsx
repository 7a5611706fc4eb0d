import type { ComponentChildren, VNode } from "preact";
import { renderToString } from "preact-render-to-string";
import { printable } from "../safe-text.js";
import { styles } from "./styles.js";

/** Our own constant text, for a style or script element. Nothing of a student's ever comes this way. */
function verbatim(text: string): object {
  return { dangerouslySetInnerHTML: { __html: text } };
}

/** A whole page that loads nothing. Only the instructor's pages have a script, so only they may run one. */
export function pageOf(title: string, body: ComponentChildren, script?: string, ownStyles = ""): string {
  const policy = `default-src 'none'; style-src 'unsafe-inline'${script ? "; script-src 'unsafe-inline'" : ""}`;
  const page: VNode = (
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content={policy} />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{title}</title>
        <style {...verbatim(styles + ownStyles)} />
      </head>
      <body>
        {body}
        {script && <script {...verbatim(script)} />}
      </body>
    </html>
  );
  return `<!doctype html>\n${printable(renderToString(page))}\n`;
}

export function Figures({ values }: { values: Record<string, string | number> }): VNode {
  return (
    <dl class="figures">
      {Object.entries(values).map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
