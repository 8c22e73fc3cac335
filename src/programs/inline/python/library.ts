import { isKnown } from '../../word.ts';
import * as common from '../handlers.ts';
import type { Host } from '../host.ts';
import { type Handler, type Language, membersOf, type Use } from '../language.ts';
import { importModule } from '../modules.ts';
import { FROM, itemsOf, joinValues, listValue, namedValue, textValue, UNKNOWN, type Value } from '../value.ts';
import { PYTHON_MODULES } from './modules.ts';
import { parsePython } from './parse.ts';

const imports: Handler = (use, host) => importModule(use.at(0), PYTHON_MODULES, host);

const STARTERS: Language['starters'] = {
  [membersOf('subprocess', 'run|call|check_call|check_output|Popen')]: runsSubprocess,
  'os.system|os.popen|posix.system|subprocess.getoutput|subprocess.getstatusoutput': common.runsShell,
  'asyncio.create_subprocess_shell': common.runsShell,
  'asyncio.create_subprocess_exec': (use, host) => host.start(use.args, use),
  'pty.spawn': (use, host) => host.start(use.at(0).items ?? [use.at(0)], use),
  [membersOf('os', 'execv|execve|execvp|execvpe|posix_spawn|posix_spawnp')]: execs(0, 'vector'),
  [membersOf('os', 'execl|execle|execlp|execlpe')]: execs(0, 'list'),
  [membersOf('os', 'spawnv|spawnve|spawnvp|spawnvpe')]: execs(1, 'vector'),
  [membersOf('os', 'spawnl|spawnle|spawnlp|spawnlpe')]: execs(1, 'list'),
  'exec|eval|builtins.exec|builtins.eval|__builtins__.exec|__builtins__.eval': common.evaluates,
  'os.?|posix.?|subprocess.?|shutil.?|builtins.?|__builtins__.?|os.__dict__.?': common.computedFunction,
  'ctypes.CDLL().system|ctypes.cdll.LoadLibrary().system': common.runsShell,
};

const FILE_FUNCTIONS: Language['functions'] = {
  'open|io.open|codecs.open|gzip.open|bz2.open|lzma.open|tarfile.open|zipfile.ZipFile': (use, host) =>
    common.openFile(use.at(0, 'file'), use.args[1] ?? use.option('mode'), host),
  'os.remove|os.unlink|os.rmdir|os.removedirs': common.touches('delete'),
  'shutil.rmtree': common.touches('delete', true),
  'os.mkdir|os.makedirs': common.touches('mkdir'),
  'os.truncate': common.touches('write'),
  'os.chmod|os.chown|shutil.chown': common.touches('permissions'),
  'os.rename|os.replace|os.renames|shutil.move': common.moves,
  'os.symlink|os.link': common.links,
  'shutil.copy|shutil.copy2|shutil.copyfile': common.copies(false),
  'shutil.copytree': common.copies(true),
  'os.chdir': common.changesDirectory,
  'os.getcwd': common.workingDirectory,
  'os.path.join': (use) => common.resolvePaths(use.args),
  'os.path.expanduser': (use, host) => textValue(host.expandHome(use.at(0).word)),
  'os.path.expandvars': (use, host) => expandVariables(use.at(0), host),
  'os.path.abspath|os.path.realpath': (use, host) => common.absolutePath(use.at(0), host),
  'os.path.dirname': (use) => common.parentPath(use.at(0)),
  'os.path.basename': common.lastComponent,
  'os.path.normpath|os.fspath|str': common.asText,
  'glob.glob|glob.iglob': (use) => common.globbed(use.at(0)),
  'tempfile.mkdtemp|tempfile.TemporaryDirectory': (use, host) =>
    use.args.length + use.keywords.size > 0 ? UNKNOWN : common.tempPath(use, host),
  'tempfile.gettempdir': common.tempDirectory,
};

const PATH_FUNCTIONS: Language['functions'] = {
  'pathlib.Path|pathlib.PosixPath': (use) =>
    asPath(use.args.length > 0 ? common.resolvePaths(use.args) : textValue('.')),
  'pathlib.Path.home': (_use, host) => asPath(textValue(host.home)),
  'pathlib.Path.cwd': (_use, host) => asPath(textValue(host.cwd)),
  'Path./|str./|Path.joinpath': (use) => asPath(common.resolvePaths([use.self, ...use.args])),
  'Path.expanduser': (use, host) => asPath(textValue(host.expandHome(use.self.word))),
  'Path.resolve|Path.absolute': (use, host) => asPath(common.absolutePath(use.self, host)),
  'Path.as_posix': (use) => textValue(use.self.word),
  'Path.open': (use, host) => common.openFile(use.self, use.args[0] ?? use.option('mode'), host),
  'Path.read_text|Path.read_bytes': (use, host) => host.read(use.self),
  'Path.write_text|Path.write_bytes': (use, host) => host.touch('write', use.self),
  'Path.touch': (use, host) => host.touch('edit', use.self),
  'Path.unlink|Path.rmdir': (use, host) => host.touch('delete', use.self),
  'Path.mkdir': (use, host) => host.touch('mkdir', use.self),
  'Path.chmod': (use, host) => host.touch('permissions', use.self),
  'Path.rename|Path.replace': (use, host) => common.move(use.self, use.at(0), host),
  'Path.symlink_to': (use, host) => host.touch('write', use.self, { linkTo: use.at(0).word }),
};

const VALUE_FUNCTIONS: Language['functions'] = {
  'import|importlib.import_module': imports,
  __import__(use, host): Value {
    const module = importModule(use.at(0), PYTHON_MODULES, host);
    const givesPackage = module.name.includes('.') && !use.option('fromlist') && !use.args[3];
    return givesPackage ? namedValue(module.name.replace(/\..*/, '')) : module;
  },
  'syntax error': (_use, host) => host.hole('cannot be parsed as Python'),
  'import *': importsEverything,
  // The subscript of `items[1:]`.
  'index:': (use) => (use.at(0).name === 'number' ? textValue(use.at(0).word, 0, 'tail') : UNKNOWN),
  getattr: (use) => use.engine.member(use.at(0), use.at(1)),
  'compile|textwrap.dedent|list|tuple|shutil.which': common.firstArgument,
  'str.encode': common.itself,
  'str.split': common.splits,
  'str.join': (use) => common.joinItems(use.at(0), use.self),
  'str.%': common.formatsSelf,
  'str.format': (use) => common.fillTemplate(use.self, /(\{\{|\}\}|\{[^{}]*\})/, /^\{\}$/, use.args),
  'shlex.split': (use) => quotedWords(use.at(0)),
  'list.append|list.extend': common.appends,
  [membersOf('list', 'insert|pop|remove|reverse|sort|clear')]: common.rearranges,
  'threading.Thread|multiprocessing.Process': callsTarget,
  'len|bool|type|isinstance': common.measures,
  dict: common.mergesMaps,
  'map.items': ({ self }) => fromEntries(self, (key, value) => listValue([textValue(key), value])),
  'map.values': ({ self }) => fromEntries(self, (_key, value) => value),
  'environment.update|map.update'(use): void {
    for (const [key, value] of [...(use.at(0).entries ?? []), ...use.keywords]) use.self.entries?.set(key, value);
  },
  'os.getenv|environment.get': common.readsVariable,
  'environment.keys': common.variableNames,
  'environment.copy': (use) => ({ ...use.self, entries: new Map(use.self.entries) }),
  'print|pprint.pprint|pprint.pp|json.dump|sys.stdout.write|sys.stderr.write': common.prints,
  'input|fileinput.input': common.standardInput,
  [membersOf('base64', 'b64decode|urlsafe_b64decode|standard_b64decode|b32decode|b16decode|b85decode|a85decode')]:
    common.decodes,
  'base64.decodebytes|binascii.unhexlify|binascii.a2b_base64|binascii.a2b_hex|bytes.fromhex|codecs.decode':
    common.decodes,
  'zlib.decompress|gzip.decompress|bz2.decompress|lzma.decompress|marshal.loads': common.decodes,
};

const NETWORK_FUNCTIONS: Language['functions'] = {
  'urllib.request.urlopen|urllib2.urlopen|http.client.HTTPConnection|http.client.HTTPSConnection': common.communicates,
  'requests.*|httpx.*|urllib3.*|aiohttp.*|ftplib.*|smtplib.*|connection.*': common.communicates,
  'urllib.request.urlretrieve'(use, host): Value {
    host.touch('write', use.at(1, 'filename'));
    return host.communicate(use.origins);
  },
  'socket.socket|socket.create_connection|asyncio.open_connection|telnetlib.Telnet': common.opensSocket,
  'connection.listen|socket.create_server|http.server.HTTPServer|socketserver.TCPServer': common.listens,
  'os.dup2': common.redirectsStreams,
};

export const PYTHON: Language = {
  parse: parsePython,
  starters: STARTERS,
  functions: { ...FILE_FUNCTIONS, ...PATH_FUNCTIONS, ...VALUE_FUNCTIONS, ...NETWORK_FUNCTIONS },
  properties: {
    'os.environ|os.environb': common.environment,
    'sys.stdin': common.standardInput,
    'sys.executable': common.interpreter,
    'sys.argv': common.argumentsAfter(UNKNOWN),
    'os.sep|os.path.sep': () => textValue('/'),
    'Path.parent': (_host, self) => asPath(common.parentPath(self)),
  },
  forking: {
    'os.fork|os.forkpty|posix.fork|pty.fork': 'fork',
    'break|exit|quit|sys.exit': 'bound',
    [membersOf('os', '_exit|abort|kill|wait|wait3|wait4|waitid|waitpid')]: 'bound',
    [membersOf('os', 'execl|execle|execlp|execlpe|execv|execve|execvp|execvpe')]: 'bound',
  },
};

function asPath(value: Value): Value {
  return { ...value, name: 'Path' };
}

/** A map that took in data from outside may have more entries than are known. */
function fromEntries({ entries, origins }: Value, item: (key: string, value: Value) => Value): Value | undefined {
  return entries && origins === 0 ? listValue([...entries].map(([key, value]) => item(key, value))) : undefined;
}

function runsSubprocess(use: Use, host: Host): Value {
  const command = use.at(0, 'args');
  const executable = use.option('executable');
  if ((use.option('stdin')?.origins ?? 0) & FROM.network) host.redirectsStreams = true;
  // `shell` may have come through `**options`; without it a command line would name no program.
  const isCommandLine = use.wants('shell') || (isKnown(command.word) && command.word.includes(' '));
  const [first = UNKNOWN, ...rest] =
    command.items ?? (isKnown(command.word) || isCommandLine ? [command] : itemsOf(command));
  if (executable) {
    const args = isCommandLine ? [textValue('-c'), first, ...rest] : rest;
    host.start([executable, ...args], use, { argv0: UNKNOWN.word });
  } else if (isCommandLine) host.startShell(first, use);
  else host.start([first, ...rest], use);
  return UNKNOWN;
}

/** The `exec` and `spawn` families take the file, then `argv` as a list or spread out, then perhaps an environment. */
function execs(first: number, form: 'vector' | 'list'): Handler {
  return (use, host) => {
    const spread = use.args.slice(first + 1).filter((arg) => !arg.entries);
    const [argv0 = UNKNOWN, ...args] = form === 'vector' ? itemsOf(use.at(first + 1)) : spread;
    const rest = use.at(first + 1).items || form === 'list' ? args : [argv0];
    host.start([use.at(first), ...rest], use, { argv0: isKnown(argv0.word) ? argv0.word : UNKNOWN.word });
  };
}

function callsTarget(use: Use): void {
  const target = use.option('target');
  if (target) use.callBack(target, itemsOf(use.option('args') ?? listValue([])));
}

/** Binds the names of that module which this library knows. */
function importsEverything(use: Use, host: Host): void {
  const { name: source } = importModule(use.at(0), PYTHON_MODULES, host);
  const known = [STARTERS, PYTHON.functions, PYTHON.properties].flatMap(Object.keys).flatMap((key) => key.split('|'));
  const names = known.filter((name) => name.startsWith(`${source}.`)).map((name) => name.split('.')[1] ?? '');
  const importable = [...new Set(names)].filter((name) => /^\w+$/.test(name));
  if (importable.length > 0) use.engine.run(`from ${source} import ${importable.join()}`);
}

function expandVariables({ word }: Value, host: Host): Value {
  if (!isKnown(word)) return UNKNOWN;
  const parts = word.split(/\$\{?(\w+)\}?/);
  return joinValues(parts.map((part, index) => (index % 2 === 0 ? textValue(part) : host.variable(part))));
}

/** `shlex.split`, for text without backslashes. */
function quotedWords({ word, origins }: Value): Value | undefined {
  if (!isKnown(word) || word.includes('\\')) return undefined;
  const words = word.match(/(?:'[^']*'|"[^"]*"|[^\s'"])+/g) ?? [];
  return listValue(words.map((quoted) => textValue(quoted.replace(/'([^']*)'|"([^"]*)"/g, '$1$2'), origins)));
}
