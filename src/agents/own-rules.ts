import { readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { readText } from '../host/policy/read-text.ts';
import { statOf } from '../host/regular-file.ts';
import { readForeign } from '../policy/formats/foreign.ts';
import { parseJson } from '../policy/formats/json.ts';
import { ask, type Policy } from '../policy/policy.ts';
import type { Site, ToolCall } from './adapter.ts';
import { itemsOf, valueAt } from './fields.ts';

/** Claude Code's deny and ask rules, from every level. Its `Read(…)` rules hold for commands too. */
export function claudeRules(site: Site, { tool, input }: ToolCall): Policy {
  const dropIns = '/etc/claude-code/managed-settings.d';
  const files = [
    '/etc/claude-code/managed-settings.json',
    ...(statOf(dropIns) ? readdirSync(dropIns).map((name) => join(dropIns, name)) : []),
    join(site.user, 'remote-settings.json'),
    ...settingsFiles(site, '.claude'),
  ];
  const rules = listsIn(files, ['permissions', 'deny'], ['permissions', 'ask']);
  const isCaughtWhole = (rule: string): boolean => {
    const [, name, parameter = ''] = /^(\w+|\*)(?:$|\((\w+):(?!\*\)))/.exec(rule) ?? [];
    return (name === tool || name === '*') && (parameter === '' || parameter in input);
  };
  // Leaving the sandbox has a prompt of its own.
  if (input.dangerouslyDisableSandbox || rules.some(isCaughtWhole)) return { default: 'ask', rules: [] };
  const reads = rules.flatMap((rule) => (/^Read\b/.test(rule) ? placesOf(rule.slice('Read('.length, -1)) : []));
  return { ...commandRules(rules, site), rules: reads.length > 0 ? [ask({ reads })] : [] };
}

/** Droid's lists of commands that need a person or never run. */
export function droidRules(site: Site): Policy {
  const commands = listsIn(settingsFiles(site, '.factory'), ['commandDenylist'], ['commandBlocklist']);
  return commandRules(
    commands.map((command) => `Bash(*${command}*)`),
    site,
  );
}

function commandRules(rules: readonly string[], { home }: Site): Policy {
  const layer = readForeign({ permissions: { ask: rules } }, home);
  return { default: layer?.default ?? 'delegate', rules: [], permissions: layer?.permissions };
}

/** A pattern may be relative to several directories, so it is taken to hold in any. */
function placesOf(pattern: string): string[] {
  const path = pattern.replace(/\/$/, '');
  const place = /^(\/\/|~\/)/.test(path) ? path.replace(/^\/\//, '/') : `/**/${path.replace(/^(\.*\/)+/, '') || '*'}`;
  return [place, `${place}/**`];
}

/** The session may have started in any directory above the present one. */
function settingsFiles({ user, project, env }: Site, name: string): string[] {
  const directories = [user, join(env.CLAUDE_PROJECT_DIR ?? project, name)];
  for (let directory = project; directory !== '/'; directory = dirname(directory))
    directories.push(join(directory, name));
  return directories.flatMap((directory) => [join(directory, 'settings.json'), join(directory, 'settings.local.json')]);
}

function listsIn(files: readonly string[], ...paths: readonly (readonly string[])[]): string[] {
  const documents = [...new Set(files)].filter(statOf).map((file) => parseJson(file, readText(file)));
  return documents
    .flatMap(({ value }) => paths.flatMap((keys) => itemsOf(valueAt(value, ...keys))))
    .map((rule) => String(rule).trim());
}
