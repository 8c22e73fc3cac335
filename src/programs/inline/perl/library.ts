import { dropLeading, isKnown, leadingText, trailingText } from '../../word.ts';
import * as common from '../handlers.ts';
import type { Host } from '../host.ts';
import { type Handler, type Language, setOf, Use } from '../language.ts';
import { importModule, type Modules } from '../modules.ts';
import { FROM, joinValues, listValue, namedValue, textValue, UNKNOWN, type Value } from '../value.ts';
import { parsePerl } from './parse.ts';

/** The pragmas, and the name spaces of the modules that come with Perl. */
const PERL_MODULES: Modules = {
  standard:
    setOf(`strict warnings utf8 feature constant open integer bigint bignum autodie locale vars overload parent base v5
    experimental Archive Carp Compress Config Cwd Data Digest Encode English Env Errno Exporter Fcntl File FileHandle
    FindBin Getopt HTTP Hash IO IPC JSON List MIME Math POSIX Scalar Socket Storable Symbol Sys Term Text Tie Time Unicode`),
  helpers: { 'Cwd|File::Spec|File::Path|File::Find|File::Temp': ['pwd'], 'Sys::Hostname': ['hostname', 'uname'] },
};

/** With no argument these work on `$_`. */
function onTopic(handler: Handler): Handler {
  return (use, host) => handler(use.args.length > 0 ? use : new Use(use.engine, [use.engine.run('$_')]), host);
}

export const PERL: Language = {
  parse: parsePerl,
  starters: {
    'system|exec': onTopic(common.runsCommand),
    readpipe: common.runsCommand,
    open2: (use, host) => common.runCommand(use.args.slice(2), use, host),
    open3: (use, host) => common.runCommand(use.args.slice(3), use, host),
    eval: onTopic((use, host) => (use.at(0).name === 'block' ? UNKNOWN : host.evaluate(use.at(0), use))),
    syscall: common.computedFunction,
  },
  functions: {
    use: (use, host) => importModule(use.at(0), PERL_MODULES, host),
    'require|do': (use, host) => (use.at(0).name === 'block' ? UNKNOWN : common.runsFiles(use, host)),
    open: opens,
    readline: readsLine,
    'unlink|rmdir': onTopic(common.touchesAll('delete')),
    'rmtree|remove_tree': common.touchesAll('delete', true),
    mkdir: common.touches('mkdir'),
    'mkpath|make_path': common.touchesAll('mkdir'),
    truncate: common.touches('write'),
    chmod: common.touchesAll('permissions', false, 1),
    chown: common.touchesAll('permissions', false, 2),
    'rename|move|mv': common.moves,
    'copy|cp': common.copies(false),
    'symlink|link': common.links,
    chdir: common.changesDirectory,
    'getcwd|cwd': common.workingDirectory,
    glob: (use, host) => common.globbed(textValue(host.expandHome(use.at(0).word))),
    sprintf: common.formats,
    join: (use) => common.joinItems(listValue(use.args.slice(1)), use.at(0)),
    'list.push': common.appends,
    keys: (use, host) => (use.at(0).name === 'environment' ? common.variableNames(use, host) : undefined),
    'length|scalar|defined|exists': common.measures,
    'print|printf|say': common.prints,
    'decode_base64|pack|unpack|uncompress': common.decodes,
    'socket|IO::Socket::INET|IO::Socket::INET.new|IO::Socket::IP.new': common.opensSocket,
    'get|getstore|HTTP::Tiny.new|LWP::UserAgent.new|connection.*': common.communicates,
    'dup2|STDIN.fdopen': common.redirectsStreams,
  },
  properties: {
    '%ENV': common.environment,
    $_: common.standardInput,
    '$^X': common.interpreter,
    '@ARGV': common.argumentsAfter(),
  },
  forking: {
    fork: 'fork',
    'break|last|goto|exit|_exit|die|exec|kill|wait|waitpid': 'bound',
  },
};

function readsLine(use: Use, host: Host): Value {
  if (use.at(0).name === 'STDIN') return common.standardInput();
  if (use.at(0).name !== 'ARGV') return namedValue('', host.usesSocket ? FROM.network : FROM.file);
  for (const path of host.launch.args) host.touch('read', textValue(path));
  return common.standardInput();
}

/** perlfunc: the mode is an argument of its own, or is written around the name. */
function opens(use: Use, host: Host): void {
  const [, spec = UNKNOWN, ...rest] = use.args;
  const [prefix = '', mode = ''] = /^\s*(\|-?|-\||\+?[<>]{1,2}&?|)\s*/.exec(leadingText(spec.word)) ?? [];
  const named = textValue(dropLeading(spec.word, prefix.length), spec.origins);
  const [target = named] = rest;
  if (mode.endsWith('&')) host.redirectsStreams = true;
  else if (mode.includes('|')) common.runCommand(rest.length > 0 ? rest : [named], use, host);
  else if (/\|\s*$/.test(trailingText(spec.word))) common.runCommand([withoutFinalBar(named)], use, host);
  else common.openFile(target, textValue(mode.replace('>>', 'a').replace('>', 'w').replace(/<|^$/, 'r')), host);
}

function withoutFinalBar({ word, origins }: Value): Value {
  const trim = (piece: string): string => piece.slice(0, piece.lastIndexOf('|'));
  if (isKnown(word)) return textValue(trim(word), origins);
  const last = trim(trailingText(word));
  return joinValues([textValue({ ...word, pieces: word.pieces.slice(0, -1) }, origins), textValue(last)]);
}
