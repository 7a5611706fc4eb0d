export type NameKind = "type" | "function" | "variable" | "constant";

/** How a language declares names, and how it writes each kind. */
export interface Naming {
  /** The nodes that declare a name, with the field that holds it. */
  declarations: Record<string, [field: string, kind: NameKind]>;
  styles: Record<NameKind, RegExp[]>;
  /** The styles by example, as the end of a sentence. */
  advice: string;
}

export const camelCase = /^_*[a-z][a-zA-Z0-9]*_*$/;
export const pascalCase = /^_?[A-Z][a-zA-Z0-9]*$/;
export const snakeCase = /^[a-z_][a-z0-9_]*$/;
export const upperCase = /^[A-Z_][A-Z0-9_]*$/;
