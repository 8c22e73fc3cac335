import { leadingText } from '../../word.ts';
import * as common from '../handlers.ts';
import type { Host } from '../host.ts';
import type { Handler, Language } from '../language.ts';
import { FROM, namedValue, UNKNOWN, type Value } from '../value.ts';
import { parseAwk } from './parse.ts';

/** Runs the handler, unless the target is one of gawk's `/inet/tcp/…` files. */
function unlessSocket(handler: Handler): Handler {
  return (use, host) => {
    if (!leadingText(use.at(0).word).startsWith('/inet')) return handler(use, host);
    host.redirectsStreams = true;
    return common.opensSocket(use, host);
  };
}

/** It can name more files to read, or show a variable, which is more than reading the given input. */
function notHarmless(value: (host: Host) => Value): (host: Host) => Value {
  return (host) => {
    host.conduct.harmless = false;
    return value(host);
  };
}

export const AWK: Language = {
  parse: parseAwk,
  starters: {
    system: common.runsShell,
    'command pipe': unlessSocket(common.runsShell),
    // gawk's indirect calls, `@load` and `@include`.
    '@': common.computedFunction,
  },
  functions: {
    print: common.prints,
    'print >': unlessSocket(common.touches('write')),
    'print >>': unlessSocket(common.touches('edit')),
    'getline <': unlessSocket(common.reads),
    sprintf: common.formats,
  },
  properties: {
    $0: () => namedValue('', FROM.stdin),
    ENVIRON: notHarmless(common.environment),
    'ARGV|SYMTAB': notHarmless(() => UNKNOWN),
  },
  forking: {},
};
