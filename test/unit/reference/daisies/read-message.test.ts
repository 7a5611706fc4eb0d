import { expect, test } from "vitest";
import { nearestMessage, wordingIn } from "../../../../reference/daisies/read-message.js";

test.each([
  [["Total Daisies Gathered: 1,204 (FANTASTIC)", "Enter Command (G,M,Q):"], "Fantastic!"],
  [
    ["Total: 600", "That’s an acceptable number of daisies", "Command (G,M,Q):"],
    "That's an acceptable number of daisies!",
  ],
  [["Total Daisies Gathered: 20 (That is not too many flowers)"], "That isn't too many daisies"],
  [["Total Daisies Gathered: 20 ()", "Enter Command (G,M,Q):"], undefined],
])("the message in %j", (lines, message) => {
  expect(nearestMessage(wordingIn(lines))).toBe(message);
});
