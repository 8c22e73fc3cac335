import { isKnown } from '../../word.ts';
import * as common from '../handlers.ts';
import type { Host } from '../host.ts';
import { type Handler, type Language, membersOf, setOf, type Use } from '../language.ts';
import { importModule, type Modules } from '../modules.ts';
import { call } from '../tree.ts';
import { itemsOf, joinValues, namedValue, textValue, UNKNOWN, type Value } from '../value.ts';
import { parseJavaScript } from './parse.ts';

/** `module.builtinModules`, less `cluster`, `repl` and `test`, which run code from files. */
const NODE_MODULES: Modules = {
  standard:
    setOf(`assert async_hooks buffer child_process console constants crypto dgram diagnostics_channel dns domain events
    fs http http2 https inspector module net os path perf_hooks process punycode querystring readline sqlite stream
    string_decoder timers tls tty url util v8 vm worker_threads zlib`),
};

/** Each has a synchronous twin; `fs.promises` is read as `fs`. */
function fileFunctions(names: string): string {
  return membersOf('fs', `${names}|${names.replace(/\w+/g, '$&Sync')}`);
}

const removes: Handler = (use, host) => host.touch('delete', use.at(0), { recursive: use.wants('recursive') });

const evaluatesLast: Handler = (use, host) => host.evaluate(use.args.at(-1) ?? UNKNOWN, use);

const STARTERS: Language['starters'] = {
  'child_process.exec|child_process.execSync': (use, host) => runCommandLine(use.at(0), use, host),
  [membersOf('child_process', 'spawn|spawnSync|execFile|execFileSync')]: spawns,
  'child_process.fork': (use, host) => host.start([common.interpreter(host), use.at(0), ...argumentList(use)], use),
  'eval|vm.runInThisContext|vm.runInNewContext|vm.runInContext|vm.Script|vm.compileFunction': common.evaluates,
  Function: evaluatesLast,
  'child_process.?|fs.?|globalThis.?|global.?': common.computedFunction,
};

const FILE_FUNCTIONS: Language['functions'] = {
  [fileFunctions('rm|rmdir|unlink')]: removes,
  [fileFunctions('readFile|createReadStream')]: common.reads,
  [fileFunctions('writeFile|truncate|createWriteStream')]: common.touches('write'),
  [fileFunctions('appendFile')]: common.touches('edit'),
  [fileFunctions('mkdir')]: common.touches('mkdir'),
  [fileFunctions('chmod|chown')]: common.touches('permissions'),
  [fileFunctions('rename')]: common.moves,
  [fileFunctions('symlink|link')]: common.links,
  [fileFunctions('copyFile')]: common.copies(false),
  [fileFunctions('cp')]: common.copies(true),
  [fileFunctions('open')]: (use, host) => common.openFile(use.at(0), use.args[1], host),
  'rimraf|rimraf.sync|rimraf.rimraf|rimraf.rimrafSync|fs-extra.remove|fs-extra.removeSync': common.touches(
    'delete',
    true,
  ),
  'process.chdir': common.changesDirectory,
  'process.cwd': common.workingDirectory,
  'os.homedir': common.home,
  'os.tmpdir': common.tempDirectory,
  'path.join': common.joinsPaths,
  'path.resolve': (use, host) => common.absolutePath(common.resolvePaths(use.args), host),
  'path.dirname': (use) => common.parentPath(use.at(0)),
  'path.normalize|String': common.asText,
};

const VALUE_FUNCTIONS: Language['functions'] = {
  'require|process.getBuiltinModule|process.mainModule.require|module.require|module.createRequire()': requires,
  'worker_threads.Worker': common.runsFiles,
  'util.promisify'(use): Value {
    use.followed.push(use.at(0));
    return use.at(0);
  },
  'child_process.then|fs.then|os.then': (use) => use.callBack(use.at(0), [use.self]),
  'str.split': (use) => common.splitWords(use.self, use.at(0)),
  'str.toString': common.itself,
  'list.join': (use) => common.joinItems(use.self, use.args[0] ?? textValue(',')),
  'list.forEach|list.map': common.iterates,
  'list.push': common.appends,
  [membersOf('list', 'unshift|shift|pop|splice|reverse|sort|fill')]: common.rearranges,
  'Object.assign': common.mergesMaps,
  'Object.keys': (use, host) => (use.at(0).name === 'environment' ? common.variableNames(use, host) : undefined),
  'console.*|process.stdout.write|process.stderr.write': common.prints,
  'atob|zlib.*|String.fromCharCode': common.decodes,
  'Buffer.from': (use, host) => (/^(base64|hex)/.test(String(use.at(1).word)) ? common.decodes(use, host) : undefined),
};

const NETWORK_FUNCTIONS: Language['functions'] = {
  'fetch|http.get|http.request|https.get|https.request|http2.connect|WebSocket|axios.*|connection.*':
    common.communicates,
  'net.connect|net.createConnection|net.Socket|tls.connect|dgram.createSocket': common.opensSocket,
  'net.createServer|http.createServer|https.createServer': common.listens,
};

export const JAVASCRIPT: Language = {
  parse: parseJavaScript,
  starters: STARTERS,
  functions: { ...FILE_FUNCTIONS, ...VALUE_FUNCTIONS, ...NETWORK_FUNCTIONS },
  properties: {
    'process.env': common.environment,
    'process.stdin': common.standardInput,
    'process.execPath|process.argv0': common.interpreter,
    'process.argv': (host) => common.argumentsAfter(common.interpreter(host))(host),
    'path.sep': () => textValue('/'),
    'fs.promises|fs.default': () => namedValue('fs'),
    'child_process.default': () => namedValue('child_process'),
    'globalThis.process|global.process': () => namedValue('process'),
    'globalThis.eval|global.eval': () => namedValue('eval'),
    'globalThis.fetch|global.fetch': () => namedValue('fetch'),
  },
  forking: {
    'child_process.fork': 'fork',
    'break|process.exit|Promise|events.once': 'bound',
  },
};

/** For `node -p`, which prints the value of the last statement. */
export const PRINTED_JAVASCRIPT: Language = {
  ...JAVASCRIPT,
  parse: (source) => call('console.log', [parseJavaScript(source)]),
};

function requires(use: Use, host: Host): Value {
  const specifier = use.at(0);
  if (!isKnown(specifier.word)) return importModule(specifier, NODE_MODULES, host);
  if (specifier.word.endsWith('.json')) return host.read(specifier);
  if (/^\.{0,2}\//.test(specifier.word)) host.conduct.code.push({ in: 'file', path: specifier.word });
  return importModule(textValue(specifier.word.replace(/^node:|\/(promises|posix)$/g, '')), NODE_MODULES, host);
}

function argumentList(use: Use): readonly Value[] {
  const given = use.args[1];
  return !given || given.entries || given.closure ? [] : itemsOf(given);
}

function spawns(use: Use, host: Host): Value {
  const argv = [use.at(0), ...argumentList(use)];
  if (use.wants('shell')) return runCommandLine(joinValues(argv, ' '), use, host);
  host.start(argv, use);
  return UNKNOWN;
}

function runCommandLine(command: Value, use: Use, host: Host): Value {
  const shell = use.option('shell');
  if (shell && shell.word !== 'true') host.start([shell, textValue('-c'), command], use);
  else host.startShell(command, use);
  return UNKNOWN;
}
