import { parser } from '@lezer/python';
import { parse } from 'acorn';

// What `#inline-parsers` is in a browser. Node gets a variant that loads each parser on first use.

export function pythonParser(): typeof parser {
  return parser;
}

export function javaScriptParser(): typeof parse {
  return parse;
}
