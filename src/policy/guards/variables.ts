import type { Scene } from './guard.ts';
import { oncePer } from './once-per.ts';

/** Each variable that the command's text assigns, with the variable that it is a copy of, or else `''`. */
export const assignedIn = oncePer(({ analysis }: Scene): ReadonlyMap<string, string> => {
  const assignments = analysis.source.matchAll(/\b(\w+)=(?:"?\$\{?(\w+))?/g);
  return new Map(Array.from(assignments, ([, name = '', original = '']) => [name, original]));
});

/** For each variable that the command's text expands: it does so once, and with no operator such as `%.c`. */
const expandedIn = oncePer(({ analysis }: Scene): ReadonlyMap<string, boolean> => {
  const isPlainAndSole = new Map<string, boolean>();
  for (const [, brace, name = '', end] of analysis.source.matchAll(/\$(\{[#!]?)?(\w+)((?:\[@\])?\})?/g)) {
    isPlainAndSole.set(name, !isPlainAndSole.has(name) && (!brace || (brace === '{' && end !== undefined)));
  }
  return isPlainAndSole;
});

/** Nothing tests or alters the value between the `read` or `for` that sets it and its one use. */
export function isUsedOnceAsRead(name: string, scene: Scene): boolean {
  return expandedIn(scene).get(name) === true && !assignedIn(scene).has(name);
}
