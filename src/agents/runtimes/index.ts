import type { RuntimeName } from '../../programs/runtimes.ts';
import type { Adapter } from '../adapter.ts';

const ADAPTERS: Readonly<Record<RuntimeName, () => Promise<{ adapter: Adapter }>>> = {
  claude: () => import('./claude.ts'),
  codex: () => import('./codex.ts'),
  cursor: () => import('./cursor.ts'),
  copilot: () => import('./copilot.ts'),
  gemini: () => import('./gemini.ts'),
  opencode: () => import('./opencode.ts'),
  aictrl: () => import('./aictrl.ts'),
  amp: () => import('./amp.ts'),
  antigravity: () => import('./antigravity.ts'),
  cline: () => import('./cline.ts'),
  devin: () => import('./devin.ts'),
  droid: () => import('./droid.ts'),
  hermes: () => import('./hermes.ts'),
  kiro: () => import('./kiro.ts'),
  openclaw: () => import('./openclaw.ts'),
  pi: () => import('./pi.ts'),
  'prime-agent': () => import('./prime-agent.ts'),
};

export async function loadAdapter(name: RuntimeName): Promise<Adapter> {
  return (await ADAPTERS[name]()).adapter;
}
