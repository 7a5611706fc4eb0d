import { type Missing, oneOf } from "../missing.js";

export const missing: Missing = {
  libraries: oneOf(
    "org com edu net io javafx javax jakarta android androidx lombok junit processing acm objectdraw greenfoot kotlin scala sun jdk picocli okhttp3 tester javalib stdlib algs4",
    "\\.",
  ),
  names: [/cannot find symbol: (?:\w+ )?([\w$]+(?:\([^()]*\))?)/],
  isBroken: ({ outline }) => outline.traits.has("has-syntax-errors"),
};
