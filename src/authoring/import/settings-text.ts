import { Document, isMap, isScalar, isSeq, visit } from "yaml";
import { wrap } from "../../7-publish/formats/text/layout.js";
import type { Settings } from "../../assignment/settings-schema.js";

/** assignment.yaml as a person would lay it out, with comments above some of its keys. */
export function settingsText(settings: Settings, comments: Partial<Record<keyof Settings, string[]>>): string {
  const document = new Document(settings, { aliasDuplicateObjects: false });
  // Each case, item and short list takes one line.
  visit(document, (_, node, parents) => {
    if (isMap(node) || isSeq(node)) node.flow = parents.length > 3 || (isSeq(node) && node.items.every(isScalar));
  });
  for (const { key } of isMap(document.contents) ? document.contents.items : []) {
    const lines = isScalar(key) ? comments[key.value as keyof Settings] : undefined;
    if (isScalar(key) && lines?.length)
      key.commentBefore = lines.flatMap((line) => wrap(line).map((part) => ` ${part}`)).join("\n");
  }
  return document.toString({ lineWidth: 0 });
}
