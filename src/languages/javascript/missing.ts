import { type Missing, oneOf } from "../missing.js";

export const missing: Missing = {
  // Only those that are spelt much as Node's own modules are need listing.
  libraries: oneOf("jest next nest jss osc urllib", "/"),
  names: [
    /([\w$]+) is not defined/,
    /(?:does not provide an export named|Cannot find module) .(.+?)'/,
    /([\w$]+)\)? is not a (?:function|constructor)/,
  ],
  tellsPackages: true,
  isBroken: () => true,
};
