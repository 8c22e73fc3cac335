export const SELF_PROTECTION = 'self-protection';
/** Stops an agent from giving itself a nap or a pass, and so is the one thing that neither sets aside. */
export const PERMANENT_PROTECTION = 'self-protection-permanent';

/** The files in the state directory that hold a person's consent. */
export const NAP_FILE = 'nap.json';
export const PASSES_FILE = 'passes.json';
