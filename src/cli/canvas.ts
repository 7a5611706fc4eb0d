// What `canvas pull` and `canvas push` share.
import { CanvasClient } from "../canvas/client.js";
import { complain } from "./output.js";

const quietMilliseconds = 10_000;

export function clientFor(address: string): CanvasClient {
  let toldAt = -Infinity;
  return new CanvasClient(address, process.env.CANVAS_TOKEN, () => {
    if (Date.now() - toldAt < quietMilliseconds) return;
    toldAt = Date.now();
    complain("Canvas is limiting requests; waiting.");
  });
}

export const onListed = (count: number): void => complain(`Listed ${count} of Canvas's students`);
