import { nameOf } from "../languages/index.js";
import type { Explainer } from "./explainer.js";

export const otherLanguage = "other-language";

/** Says that a program is not in the handout's language, unless the instructor has listed its own as accepted. */
export const noteOtherLanguage: Explainer = async ({ evidence, project }) => {
  const { language, languages: accepted } = evidence.observer.plan.assignment;
  if (!project || !language || project.language === language || accepted?.includes(project.language)) return {};
  const [asked, used] = [nameOf(language), nameOf(project.language)];
  const message = `The handout asks for ${asked}, and this is ${used}. It was graded in the same way, at no cost.`;
  return { findings: [{ id: otherLanguage, title: `It is written in ${used}`, message }] };
};
