import { createRequire } from 'node:module';
import type * as Parsers from '../programs/inline/parsers.ts';

// What `#inline-parsers` is in Node. The analysis is synchronous, so `require` is the only way to load on demand.

export function pythonParser(): ReturnType<typeof Parsers.pythonParser> {
  return createRequire(import.meta.url)('@lezer/python').parser;
}

export function javaScriptParser(): ReturnType<typeof Parsers.javaScriptParser> {
  return createRequire(import.meta.url)('acorn').parse;
}
