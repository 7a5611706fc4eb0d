import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { cellAt, lineWords } from "../../../model/cells.js";
import type { FileView, StudentView } from "../../api.js";
import { CommentDialog, type Spot } from "../dialogs/comment.js";
import { KeyButton } from "../parts/key-button.js";
import { Source, shownLinesOf } from "../parts/source.js";
import { useKeys } from "../state/use-keys.js";

function wordsFor(spot?: { file: FileView; line: number }): string {
  return spot ? lineWords(spot.line, cellAt(spot.file.cells, spot.line)) : "a line";
}

/** The source, with a cursor that says where a comment goes. It starts at the first hint. */
export function Code({ view: { id, fingerprint, files } }: { view: StudentView }): VNode {
  const spots = files.flatMap((file) =>
    Array.from({ length: shownLinesOf(file) }, (_, at) => ({ file, line: at + 1 })),
  );
  const firstNoted = spots.findIndex(({ file, line }) => file.notes[0]?.line === line);
  const [at, setAt] = useState(Math.max(0, firstNoted));
  const [commented, setCommented] = useState<Spot>();
  const pane = useRef<HTMLDivElement>(null);
  const hasMoved = useRef(false);
  useLayoutEffect(() => {
    // In a narrow window the whole page scrolls, and centring a line would push the tabs out of it.
    const isCentred = !hasMoved.current && document.documentElement.scrollHeight <= window.innerHeight;
    pane.current?.querySelector(".cursor")?.scrollIntoView({ block: isCentred ? "center" : "nearest" });
    hasMoved.current = true;
  }, [at]);
  useKeys({
    ArrowDown: () => setAt((now) => Math.min(spots.length - 1, now + 1)),
    ArrowUp: () => setAt((now) => Math.max(0, now - 1)),
  });
  const commentAt = (index: number): void => {
    const spot = spots[index];
    setAt(index);
    if (spot) setCommented({ students: [{ id, fingerprint }], file: spot.file.path, line: spot.line });
  };
  return (
    <>
      <div class="pane-bar">
        <span class="soft">↑ ↓ choose a line</span>
        <KeyButton shortcut="c" onPress={spots.length > 0 && (() => commentAt(at))}>
          Comment on {wordsFor(spots[at])}
        </KeyButton>
      </div>
      <div class="scroller" ref={pane}>
        {files.length === 0 && <p class="empty">No source was found in this submission.</p>}
        {files.map((file) => (
          <Source
            key={file.path}
            file={file}
            classOf={(line) => (spots[at]?.file === file && spots[at]?.line === line ? "cursor" : "")}
            onLine={(line) => commentAt(spots.findIndex((spot) => spot.file === file && spot.line === line))}
            below={(line) =>
              file.notes.map(
                (note, index) =>
                  note.line === line && (
                    <p key={`note ${index}`} class={`note ${note.kind}`}>
                      {note.words}
                    </p>
                  ),
              )
            }
          />
        ))}
      </div>
      {commented && (
        <CommentDialog spot={commented} place={wordsFor(spots[at])} onClose={() => setCommented(undefined)} />
      )}
    </>
  );
}
