import { isStartOf, type Symptom } from "./symptom.js";

export const outputGoesOn: Symptom = {
  id: "output-goes-on",
  title: "The output goes on too long",
  message: (where) =>
    `Your output starts with all that is expected, and then has more, ${where}. ` +
    "Check where your loop stops, and whether two of your branches can both print.",
  shows: ({ isComparable, actual, expected }) => isComparable && isStartOf(expected, actual),
};
