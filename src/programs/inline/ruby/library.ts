import { dropLeading, isKnown, leadingText } from '../../word.ts';
import * as common from '../handlers.ts';
import type { Host } from '../host.ts';
import { type Handler, type Language, membersOf, setOf, Use } from '../language.ts';
import { importModule, type Modules } from '../modules.ts';
import { textValue, UNKNOWN, type Value } from '../value.ts';
import { parseRuby } from './parse.ts';

const RUBY_MODULES: Modules = {
  standard:
    setOf(`base64 benchmark bigdecimal cgi csv date digest English erb etc fileutils find io ipaddr json logger matrix
    net open-uri open3 openssl optparse ostruct pathname pp prime psych pty rbconfig securerandom set shellwords socket
    stringio strscan tempfile time timeout tmpdir uri yaml zlib`),
};

/** A function that is called bare or through `Kernel`. */
function kernel(names: string): string {
  return `${names}|${membersOf('Kernel', names)}`;
}

/** A method of a path that does what this function does with it. */
function onSelf(handler: Handler): Handler {
  return (use, host) => handler(new Use(use.engine, [use.self, ...use.args]), host);
}

const STARTERS: Language['starters'] = {
  [`${kernel('system|exec|spawn')}|Process.spawn|Process.exec|PTY.spawn`]: runsCommand,
  [membersOf('Open3', 'popen2|popen2e|popen3|capture2|capture2e|capture3')]: runsCommand,
  'IO.popen': (use, host) => common.runCommand([use.args.find((arg) => !arg.entries) ?? UNKNOWN], use, host),
  '`': common.runsCommand,
  [kernel('eval|instance_eval')]: common.evaluates,
  [kernel('send|__send__|public_send|method|syscall')]: common.computedFunction,
};

const FUNCTIONS: Language['functions'] = {
  require: (use, host) => importModule(use.at(0), RUBY_MODULES, host),
  loop: (use) => use.engine.forever(() => use.callBack(use.at(0), [])),
  'require_relative|load|gem': common.runsFiles,
  [membersOf('FileUtils', 'rm_rf|rm_r|rmtree|remove_dir|remove_entry|remove_entry_secure')]: (use, host) => {
    for (const path of common.pathsOf([use.at(0)])) host.touch('delete', path, { recursive: true });
  },
  [`${membersOf('FileUtils', 'rm|rm_f|remove|remove_file|rmdir')}|File.delete|File.unlink|Dir.rmdir|Dir.delete`]:
    common.touchesAll('delete'),
  'FileUtils.mkdir|FileUtils.mkdir_p|Dir.mkdir': common.touches('mkdir'),
  'FileUtils.touch': common.touchesAll('edit'),
  'FileUtils.chmod|File.chmod': common.touchesAll('permissions', false, 1),
  'FileUtils.chmod_R': common.touchesAll('permissions', true, 1),
  'FileUtils.chown_R': common.touchesAll('permissions', true, 2),
  'FileUtils.mv|FileUtils.move|File.rename': common.moves,
  'FileUtils.cp|FileUtils.copy': common.copies(false),
  'FileUtils.cp_r': common.copies(true),
  'FileUtils.ln_s|FileUtils.ln_sf|File.symlink|File.link': common.links,
  'File.read|File.binread|File.readlines|File.foreach|IO.read|IO.readlines|YAML.load_file': common.reads,
  'File.write|File.binwrite|IO.write': (use, host) =>
    common.openFile(use.at(0), use.option('mode') ?? textValue('w'), host),
  'File.truncate': common.touches('write'),
  'File.open|File.new': (use, host) => common.openFile(use.at(0), use.args[1], host),
  [kernel('open')]: opens,
  'Dir.chdir|FileUtils.cd': common.changesDirectory,
  'Dir.home': common.home,
  'Dir.pwd': common.workingDirectory,
  'Dir.tmpdir': common.tempDirectory,
  'Dir.mktmpdir': common.tempPath,
  'Dir.glob': (use) => common.globbed(use.at(0)),
  'File.join': common.joinsPaths,
  'File.expand_path': (use, host) =>
    use.args.length > 1 ? UNKNOWN : textValue(host.expandHome(use.at(0).word), use.origins),
  'File.dirname': (use) => common.parentPath(use.at(0)),
  'Pathname|Pathname.new': (use) => ({ ...use.at(0), name: 'Pathname()' }),
  'Pathname().rmtree': onSelf(common.touches('delete', true)),
  'Pathname().delete|Pathname().unlink': onSelf(common.touches('delete')),
  'Pathname().read': onSelf(common.reads),
  'Pathname().write': onSelf(common.touches('write')),
  'RbConfig.ruby': (_use, host) => common.interpreter(host),
  'sprintf|format': common.formats,
  'str.%': common.formatsSelf,
  'str.split': common.splits,
  'str.to_s|str.freeze': common.itself,
  'list.join': (use) => common.joinItems(use.self, use.args[0] ?? textValue('')),
  'list.each|list.map': common.iterates,
  'list.push|list.append|list.concat': common.appends,
  'environment.fetch': common.readsVariable,
  'environment.keys': common.variableNames,
  'environment.size|environment.key?|environment.include?': common.measures,
  'puts|print|p|pp|printf|STDOUT.puts|$stdout.puts': common.prints,
  'gets|readlines': common.standardInput,
  'Base64.decode64|Base64.strict_decode64|Base64.urlsafe_decode64|str.unpack|str.unpack1|list.pack|Zlib::Inflate.inflate':
    common.decodes,
  'Net::HTTP.*|URI.open|URI().read|connection.*': common.communicates,
  'TCPSocket.new|TCPSocket.open|Socket.tcp|Socket.new|UDPSocket.new': common.opensSocket,
  'TCPServer.new|TCPServer.open': common.listens,
  'stdin.reopen': common.redirectsStreams,
};

export const RUBY: Language = {
  parse: parseRuby,
  starters: STARTERS,
  functions: FUNCTIONS,
  properties: {
    ENV: common.environment,
    'STDIN|$stdin|ARGF|$_': common.standardInput,
    ARGV: common.argumentsAfter(),
  },
  forking: {
    [`${kernel('fork')}|Process.fork`]: 'fork',
    [`break|${kernel('exit|exit!|abort|raise|exec')}`]: 'bound',
    [membersOf('Process', 'exit|exit!|kill|detach|wait|wait2|waitall|waitpid|waitpid2')]: 'bound',
  },
};

/** A hash before the command holds variables for it. */
function runsCommand(use: Use, host: Host): Value {
  const [first, ...rest] = use.args;
  const withVariables = first?.entries ? new Use(use.engine, rest, new Map([['env', first]])) : use;
  return common.runCommand(use.args, withVariables, host);
}

/** `Kernel#open` starts a command that begins with a bar, and with open-uri fetches a URL. */
function opens(use: Use, host: Host): Value {
  const { word } = use.at(0);
  if (isKnown(word) && /^(https?|ftp):/.test(word)) return host.communicate(use.origins);
  if (!leadingText(word).startsWith('|')) return common.openFile(use.at(0), use.args[1], host);
  return common.runCommand([textValue(dropLeading(word, 1))], use, host);
}
