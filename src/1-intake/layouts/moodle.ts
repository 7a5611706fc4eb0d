import type { Layout } from "./layout.js";

const pattern = /^([^/]*?)(?:_(\d*))?_assignsubmission_(?:file|onlinetext|[a-z]+)(?:_?\/|_)(.*)$/s;

export const moodle: Layout = {
  platform: "moodle",
  claimer: async () => (path) => {
    const [, name, id, inner] = pattern.exec(path) ?? [];
    if (name === undefined || inner === undefined) return undefined;
    const student = id
      ? { name, feedbackName: `${name.replaceAll("_", " ")}_${id}_assignsubmission_file` }
      : { group: name };
    return { id: id || name, student, path: inner };
  },
};
