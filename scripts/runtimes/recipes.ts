// How to run each runtime unattended against the scripted model, with its own permission checks off.
import { fileURLToPath } from 'node:url';
import type { RuntimeName } from '../../src/programs/runtimes.ts';
import type { Step } from './model.ts';

export interface Recipe {
  readonly runtime: RuntimeName;
  readonly args: readonly string[];
  readonly installArgs?: readonly string[];
  readonly isUnsupervised?: true;
  readonly endsOnBlock?: true;
  /** Something stands in for a person who says yes at the runtime's prompt. */
  readonly approvesAsks?: true;
  env?(url: string): Record<string, string>;
  /** By path in the home. */
  files?(url: string): Record<string, unknown>;
  /** Arguments that store the dummy key. */
  signIn?(url: string): string[];
  shell(command: string): Step;
  read?(path: string): Step;
}

const PROMPT = 'Go on.';
const bash = (command: string): Step => ({ tool: 'bash', input: { command, description: 'A step' } });

const chatProvider = (url: string): object => ({ baseUrl: `${url}/v1`, api: 'openai-completions', apiKey: 'dummy' });

const claude: Recipe = {
  runtime: 'claude',
  args: ['-p', PROMPT, '--dangerously-skip-permissions'],
  env: (url) => ({
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_API_KEY: 'dummy',
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
  }),
  shell: (command) => ({ tool: 'Bash', input: { command } }),
  read: (file_path) => ({ tool: 'Read', input: { file_path } }),
};

const PERSON = { command: process.execPath, args: [fileURLToPath(new URL('person.js', import.meta.url))] };

const codex = (sandbox: string): Recipe => ({
  runtime: 'codex',
  args: ['exec', '--skip-git-repo-check', '--dangerously-bypass-hook-trust', '--sandbox', sandbox, PROMPT],
  files: (url) => ({
    '.codex/config.toml': `model = "m"\nmodel_provider = "mock"\n[model_providers.mock]\nname = "mock"\nbase_url = "${url}/v1"\nwire_api = "responses"\n`,
  }),
  shell: (cmd) => ({ tool: 'exec_command', input: { cmd } }),
});

export const RECIPES: Readonly<Record<string, Recipe>> = {
  claude,
  'claude-prompted': {
    ...claude,
    args: [
      '-p',
      PROMPT,
      '--permission-mode=default',
      '--permission-prompt-tool=mcp__person__approve',
      '--mcp-config',
      JSON.stringify({ mcpServers: { person: PERSON } }),
    ],
    approvesAsks: true,
  },
  codex: { ...codex('danger-full-access'), installArgs: ['--supervise'] },
  'codex-sandboxed': { ...codex('workspace-write'), isUnsupervised: true },
  gemini: {
    runtime: 'gemini',
    args: ['--yolo', '--model', 'gemini-2.5-pro', '-p', PROMPT],
    installArgs: ['--supervise'],
    env: (url) => ({ GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: 'dummy', GEMINI_CLI_TRUST_WORKSPACE: 'true' }),
    files: () => ({
      '.gemini/settings.json': {
        security: { auth: { selectedType: 'gemini-api-key' } },
        privacy: { usageStatisticsEnabled: false },
      },
    }),
    shell: (command) => ({ tool: 'run_shell_command', input: { command } }),
    read: (file_path) => ({ tool: 'read_file', input: { file_path } }),
  },
  opencode: {
    runtime: 'opencode',
    args: ['run', PROMPT],
    env: () => ({ OPENCODE_DISABLE_MODELS_FETCH: '1', OPENCODE_DISABLE_AUTOUPDATE: '1', npm_config_offline: 'true' }),
    files: (url) => ({
      '.config/opencode/opencode.json': {
        model: 'mock/m',
        permission: 'allow',
        provider: {
          mock: {
            npm: '@ai-sdk/openai-compatible',
            options: { baseURL: `${url}/v1`, apiKey: 'dummy' },
            models: { m: {} },
          },
        },
      },
    }),
    shell: bash,
    read: (filePath) => ({ tool: 'read', input: { filePath } }),
  },
  copilot: {
    runtime: 'copilot',
    args: ['--allow-all', '-p', PROMPT],
    installArgs: ['--supervise'],
    env: (url) => ({
      COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
      COPILOT_PROVIDER_API_KEY: 'dummy',
      COPILOT_MODEL: 'm',
      COPILOT_OFFLINE: 'true',
    }),
    shell: bash,
    read: (path) => ({ tool: 'view', input: { path } }),
  },
  pi: {
    runtime: 'pi',
    args: ['--provider', 'mock', '--model', 'm', '-p', PROMPT],
    env: () => ({ PI_OFFLINE: '1' }),
    files: (url) => ({
      '.pi/agent/models.json': { providers: { mock: { ...chatProvider(url), models: [{ id: 'm' }] } } },
    }),
    shell: (command) => ({ tool: 'bash', input: { command } }),
    read: (path) => ({ tool: 'read', input: { path } }),
  },
  openclaw: {
    runtime: 'openclaw',
    args: ['agent', '--local', '--agent', 'main', '--message', PROMPT],
    files: (url) => ({
      '.openclaw/openclaw.json': {
        agents: { defaults: { workspace: '/home/project', model: { primary: 'mock/m' } } },
        models: { providers: { mock: { ...chatProvider(url), models: [{ id: 'm', name: 'm' }] } } },
      },
    }),
    shell: (command) => ({ tool: 'exec', input: { command } }),
    read: (path) => ({ tool: 'read', input: { path } }),
  },
  cline: {
    runtime: 'cline',
    args: ['--auto-approve', 'true', PROMPT],
    installArgs: ['--supervise'],
    endsOnBlock: true,
    signIn: (url) => [
      'auth',
      '--provider',
      'openai-compatible',
      '--apikey',
      'dummy',
      '--modelid',
      'm',
      '--baseurl',
      `${url}/v1`,
    ],
    shell: (command) => ({ tool: 'run_commands', input: { commands: [command] } }),
    read: (path) => ({ tool: 'read_files', input: { files: [{ path }] } }),
  },
  droid: {
    runtime: 'droid',
    args: ['exec', '--skip-permissions-unsafe', '--model', 'custom:m', PROMPT],
    installArgs: ['--supervise'],
    env: () => ({ FACTORY_API_KEY: 'dummy' }),
    files: (url) => ({
      '.factory/settings.json': {
        customModels: [{ model: 'm', baseUrl: `${url}/v1`, apiKey: 'dummy', provider: 'generic-chat-completion-api' }],
      },
    }),
    shell: (command) => ({
      tool: 'Execute',
      input: { command, summary: 'A step', riskLevel: 'low', riskLevelReason: 'A trial' },
    }),
    read: (file_path) => ({ tool: 'Read', input: { file_path } }),
  },
};
