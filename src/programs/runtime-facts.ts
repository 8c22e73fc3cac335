/** Where a coding agent's runtime loads hooks from, and how it can be started without them. */
export interface RuntimeFacts {
  /** Its commands, and the packages by which `npx` starts it. */
  readonly programs: readonly string[];
  /** The user's settings, relative to the home. */
  readonly directory: string;
  /** A variable that moves that directory, and what is appended to its value. */
  readonly movedBy?: readonly [variable: string, suffix: string];
  /** What holds hooks, or can switch them off: relative to `directory`, unless it starts with `~/` or `/`. */
  readonly userFiles: readonly string[];
  /** The same, relative to a project. */
  readonly projectFiles: readonly string[];
  /** Options that skip hooks or load other settings. A second word is the value with which the option does so. */
  readonly skipOptions?: readonly string[];
  /** Variables that do the same, besides `HOME` and the one in `movedBy`. */
  readonly skipVariables?: readonly string[];
  /** An option that lists the settings to load, and its name for each of `userFiles` and then `projectFiles`. */
  readonly sources?: { readonly option: string; readonly names: readonly string[] };
}
