import { parse } from 'acorn';

// What `#inline-parsers` is in a browser. Node gets a variant that loads the parser on first use.

export function javaScriptParser(): typeof parse {
  return parse;
}
