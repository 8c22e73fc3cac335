import { resolvePath } from './paths.ts';

type Environment = Readonly<Record<string, string | undefined>>;

/** Where a coding agent's runtime loads hooks from, and how it can be started without them. */
export interface RuntimeFacts {
  /** Its commands, and the packages by which `npx` starts it. */
  readonly programs: readonly string[];
  /** The user's settings, relative to the home. */
  readonly directory: string;
  /** A variable that moves that directory, and what is appended to its value. */
  readonly movedBy?: readonly [variable: string, suffix: string];
  /** What holds hooks, or can switch them off: relative to `directory`, unless it starts with `~/` or `/`. */
  readonly userFiles: readonly string[];
  /** The same, relative to a project. */
  readonly projectFiles: readonly string[];
  /** Options that skip hooks or load other settings. A second word is the value with which the option does so. */
  readonly skipOptions?: readonly string[];
  /** Variables that do the same, besides `HOME` and the one in `movedBy`. */
  readonly skipVariables?: readonly string[];
  /** An option that lists the settings to load, and its name for each of `userFiles` and then `projectFiles`. */
  readonly sources?: { readonly option: string; readonly names: readonly string[] };
}

export const RUNTIMES = {
  claude: {
    programs: ['claude', 'claude-code'],
    directory: '.claude',
    movedBy: ['CLAUDE_CONFIG_DIR', ''],
    userFiles: ['settings.json', '/etc/claude-code'],
    projectFiles: ['.claude/settings.json', '.claude/settings.local.json'],
    skipOptions: ['--bare', '--safe-mode', '--settings'],
    sources: { option: '--setting-sources', names: ['user', 'policy', 'project', 'local'] },
    skipVariables: ['CLAUDE_CODE_SIMPLE', 'CLAUDE_CODE_SAFE_MODE'],
  },
  codex: {
    programs: ['codex'],
    directory: '.codex',
    movedBy: ['CODEX_HOME', ''],
    userFiles: ['hooks.json', 'config.toml'],
    projectFiles: ['.codex/hooks.json', '.codex/config.toml'],
    skipOptions: [
      '--disable hooks',
      '-c features.hooks=false',
      '--config features.hooks=false',
      '--ignore-user-config',
    ],
  },
  cursor: {
    programs: ['cursor-agent'],
    directory: '.cursor',
    userFiles: ['hooks.json'],
    projectFiles: ['.cursor/hooks.json'],
  },
  copilot: {
    programs: ['copilot'],
    directory: '.copilot',
    movedBy: ['COPILOT_HOME', ''],
    userFiles: ['hooks', 'settings.json', '/etc/github-copilot/policy.d'],
    projectFiles: ['.github/hooks', '.github/copilot/settings.json', '.github/copilot/settings.local.json'],
    skipOptions: ['--config-dir'],
  },
  gemini: {
    programs: ['gemini', 'gemini-cli'],
    directory: '.gemini',
    movedBy: ['GEMINI_CLI_HOME', '/.gemini'],
    userFiles: ['settings.json', 'trustedFolders.json', '/etc/gemini-cli/settings.json'],
    projectFiles: ['.gemini/settings.json'],
    skipVariables: ['GEMINI_CLI_SYSTEM_SETTINGS_PATH'],
  },
  opencode: {
    programs: ['opencode', 'opencode-ai'],
    directory: '.config/opencode',
    movedBy: ['XDG_CONFIG_HOME', '/opencode'],
    userFiles: ['plugins'],
    projectFiles: ['.opencode/plugins'],
    skipOptions: ['--pure'],
    skipVariables: ['OPENCODE_PURE', 'OPENCODE_DISABLE_PROJECT_CONFIG'],
  },
  aictrl: {
    programs: ['aictrl'],
    directory: '.config/aictrl',
    movedBy: ['XDG_CONFIG_HOME', '/aictrl'],
    userFiles: ['plugins'],
    projectFiles: ['.aictrl/plugins'],
    skipVariables: ['AICTRL_DISABLE_PROJECT_CONFIG'],
  },
  amp: {
    programs: ['amp'],
    directory: '.config/amp',
    userFiles: ['plugins'],
    projectFiles: ['.amp/plugins'],
    skipVariables: ['PLUGINS'],
  },
  antigravity: {
    programs: ['agy'],
    directory: '.gemini/config',
    userFiles: ['hooks.json'],
    projectFiles: ['.agents/hooks.json'],
  },
  cline: {
    programs: ['cline'],
    directory: '.cline',
    movedBy: ['CLINE_DIR', ''],
    userFiles: ['hooks', '~/Documents/Cline/Hooks'],
    projectFiles: ['.clinerules/hooks', '.cline/hooks'],
    skipOptions: ['--config'],
  },
  devin: {
    programs: ['devin'],
    directory: '.config/devin',
    userFiles: ['config.json'],
    projectFiles: ['.devin/hooks.v1.json'],
    skipOptions: ['--config'],
  },
  droid: {
    programs: ['droid'],
    directory: '.factory',
    userFiles: ['hooks.json', 'settings.json'],
    projectFiles: ['.factory/hooks.json', '.factory/settings.json'],
    skipOptions: ['--settings'],
  },
  hermes: {
    programs: ['hermes'],
    directory: '.hermes',
    movedBy: ['HERMES_HOME', ''],
    userFiles: ['config.yaml', 'shell-hooks-allowlist.json'],
    projectFiles: [],
    skipOptions: ['--safe-mode', '--ignore-user-config'],
    skipVariables: ['HERMES_SAFE_MODE'],
  },
  kiro: {
    programs: ['kiro-cli'],
    directory: '.kiro',
    movedBy: ['KIRO_HOME', ''],
    userFiles: ['hooks'],
    projectFiles: ['.kiro/hooks'],
  },
  openclaw: {
    programs: ['openclaw'],
    directory: '.openclaw',
    movedBy: ['OPENCLAW_STATE_DIR', ''],
    userFiles: ['extensions', 'openclaw.json'],
    projectFiles: [],
    skipOptions: ['--dev', '--profile'],
    skipVariables: ['OPENCLAW_HOME', 'OPENCLAW_PROFILE', 'OPENCLAW_CONFIG_PATH'],
  },
  pi: {
    programs: ['pi'],
    directory: '.pi/agent',
    movedBy: ['PI_CODING_AGENT_DIR', ''],
    userFiles: ['extensions', 'settings.json'],
    projectFiles: ['.pi/extensions', '.pi/settings.json'],
    skipOptions: ['--no-extensions', '-ne'],
  },
  'prime-agent': {
    programs: ['prime-agent'],
    directory: '.prime/agent',
    movedBy: ['PRIME_AGENT_CODING_AGENT_DIR', ''],
    userFiles: ['extensions', 'settings.json'],
    projectFiles: [],
    skipOptions: ['--no-extensions'],
  },
} as const satisfies Record<string, RuntimeFacts>;

export type RuntimeName = keyof typeof RUNTIMES;

export const RUNTIME_NAMES = Object.keys(RUNTIMES) as readonly RuntimeName[];

let byProgram: ReadonlyMap<string, RuntimeName> | undefined;

export function runtimeOf(program: string): RuntimeName | undefined {
  byProgram ??= new Map(RUNTIME_NAMES.flatMap((name) => RUNTIMES[name].programs.map((each) => [each, name] as const)));
  return byProgram.get(program);
}

/** Finds the command line of guard's hook, and captures its options. */
export function signatureOf(runtime: RuntimeName): RegExp {
  return new RegExp(`(?<![\\w-])guard'? (?:[$']*--node=.*? )?hook ${runtime} run((?: --[a-z]+)*)`);
}

/** The directory of the user's settings. */
export function userDirectory(name: RuntimeName, home: string, env: Environment): string {
  const { directory, movedBy }: RuntimeFacts = RUNTIMES[name];
  const moved = movedBy && env[movedBy[0]];
  return moved ? resolvePath(home, moved.replace(/^~(?=\/|$)/, '.') + movedBy[1]) : resolvePath(home, directory);
}

/** Every file and directory that holds the runtime's hooks, or can switch them off. */
export function wiringPaths(name: RuntimeName, home: string, env: Environment, project: string): string[] {
  const { userFiles, projectFiles }: RuntimeFacts = RUNTIMES[name];
  const directory = userDirectory(name, home, env);
  return [
    ...userFiles.map((file) => (file.startsWith('~/') ? home + file.slice(1) : resolvePath(directory, file))),
    ...projectFiles.map((file) => resolvePath(project, file)),
  ];
}
