import { createRequire } from 'node:module';
import type * as Parsers from '../programs/inline/parsers.ts';

// What `#inline-parsers` is in Node. The analysis is synchronous, so `require` is the only way to load on demand.

type Parse = ReturnType<typeof Parsers.javaScriptParser>;

let parse: Parse | undefined;

export function javaScriptParser(): Parse {
  parse ??= createRequire(import.meta.url)('acorn').parse as Parse;
  return parse;
}
