import type { Command } from './command.ts';

/** Every byte of a snapshot is paid for in every call, so calls that only decide have a smaller one. */
export type Snapshot = 'deciding' | 'running';

interface Entry {
  /** Its line in `guard --help`. Internal commands have none. */
  readonly summary?: string;
  /** It supervises: the native launcher stays with the caller, and Node runs detached. */
  readonly launched?: true;
  /**
   * It `uses` a server that is running, also `starts` one, `joins` one as a new worker, or has a `private` one in the
   * directory that its first argument names. Such a command must know its caller through `Caller` alone.
   */
  readonly server?: 'uses' | 'starts' | 'joins' | 'private';
  /** What it starts from when it is not launched. Supervisors and workers start from `running`. */
  readonly snapshot?: Snapshot;
  /** The server and the snapshot are only for calls whose second argument is this. */
  readonly action?: string;
  /** It reads all of its standard input, which the launcher may therefore send unasked. */
  readonly readsInput?: true;
  /** Harmless arguments with which it is run ahead of time, to fill its code cache. */
  readonly warmUp?: readonly string[];
  /** Standard input for that run. */
  readonly warmUpInput?: string;
  load(): Promise<Command>;
}

const EVERYDAY_COMMAND = 'cd . && git status --short | head -3 >/dev/null; grep -rn x "$PWD/src"; rm -rf build';

export const commands: Readonly<Record<string, Entry>> = {
  run: {
    summary: 'Run a command, refusing every exec that was not predicted',
    launched: true,
    server: 'uses',
    warmUp: ['--', 'for d in . "$PWD"; do ls -l "$d" | grep -c x >/dev/null; done; env true'],
    load: () => import('./commands/run.ts'),
  },
  learn: {
    summary: 'Run a command, and pin what it starts in .guard/lock.json',
    launched: true,
    load: () => import('./commands/learn.ts'),
  },
  check: {
    summary: 'Decide on a command without running it',
    server: 'uses',
    snapshot: 'deciding',
    warmUp: ['--json', '--', EVERYDAY_COMMAND],
    load: () => import('./commands/check.ts'),
  },
  hook: {
    summary: "Put guard in a coding agent's path",
    server: 'starts',
    snapshot: 'deciding',
    action: 'run',
    readsInput: true,
    warmUp: ['claude', 'run', '--supervise'],
    // A refusal does all that another answer does, and then words it and fingerprints it.
    warmUpInput: JSON.stringify({
      tool_name: 'Bash',
      tool_input: { command: `${EVERYDAY_COMMAND}; git reset --hard` },
    }),
    load: () => import('./commands/hook.ts'),
  },
  guards: {
    summary: 'List, show, enable or disable guards, or start a custom one',
    load: () => import('./commands/guards.ts'),
  },
  log: { summary: 'List the logged decisions', load: () => import('./commands/log.ts') },
  why: { summary: 'Explain one logged decision', load: () => import('./commands/why.ts') },
  trust: { summary: "Let a project's custom guards be enabled", load: () => import('./commands/trust.ts') },
  untrust: { summary: 'Revoke a project and its custom guards', load: () => import('./commands/untrust.ts') },
  nap: { summary: 'Pause self-protection, or everything, for ten minutes', load: () => import('./commands/nap.ts') },
  wake: { summary: 'End a nap', load: () => import('./commands/wake.ts') },
  'allow-once': { summary: 'Let one blocked command through, once', load: () => import('./commands/allow-once.ts') },
  verify: {
    summary: 'Run a command and set the prediction beside what ran',
    load: () => import('./commands/verify.ts'),
  },
  bash: {
    launched: true,
    server: 'starts',
    warmUp: [
      '--',
      '-c',
      `source /dev/null 2>/dev/null || true; shopt -u extglob; unalias -a; set +o posix; export A="\${A:+$A:}a"
       grep() { local a; for a in \${1+"$@"}; do case $a in -*) [[ -n $a ]] || return;; esac; done; (exec grep "$@"); }
       test -x . && eval 'cd . && ls -l "$PWD" | grep -c x >/dev/null; env true' && pwd -P >| /dev/null`,
    ],
    load: () => import('./commands/bash.ts'),
  },
  report: {
    summary: 'Show a --report file as a tree, a page, a trace or Markdown',
    load: () => import('./commands/report.ts'),
  },
  playground: {
    summary: 'Try commands and policies in a browser',
    load: () => import('./commands/playground.ts'),
  },
  serve: {
    summary: 'Keep guard warm, so that calls need not start Node',
    load: () => import('./commands/serve.ts'),
  },
  standby: { launched: true, server: 'joins', load: () => import('./commands/standby.ts') },
  library: { launched: true, server: 'private', load: () => import('./commands/library.ts') },
  mcp: { summary: 'Serve a supervised bash tool over MCP', load: () => import('./commands/mcp.ts') },
  doctor: { summary: 'Prove that guard works here, and say what to fix', load: () => import('./commands/doctor.ts') },
  explain: {
    summary: 'Show what a command is predicted to start',
    snapshot: 'running',
    warmUp: ['--', 'for d in . "$PWD"; do ls -l "$d" | grep -c x >out; done; git status'],
    load: () => import('./commands/explain.ts'),
  },
  tui: { summary: 'Manage guards, projects and runtimes, and read the log', load: () => import('./commands/tui.ts') },
  docs: { summary: 'Print a page of the manual', load: () => import('./commands/docs.ts') },
  completion: { summary: 'Print a completion script for a shell', load: () => import('./commands/completion.ts') },
};
