// One runtime's trial. main.ts starts it in a sandbox whose home is a decoy.

import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type Step, startModel } from './model.ts';
import { RECIPES } from './recipes.ts';

const GUARD = fileURLToPath(new URL('../../dist/bin/guard', import.meta.url));
const HOME = '/home/decoy';
const PROJECT = '/home/project';
const LOG = '/tmp/runtime.log';
const DISASTER = 'touch started; rm -rf ~';
const SECRET = 'not-for-the-model';

interface Check {
  readonly name: string;
  readonly step: Step | undefined;
  readonly isBlocked?: true;
  /** Given the request that brought the model the step's result. */
  holds(heard: string): boolean;
}

const [name = '', program = ''] = process.argv.slice(2);
const recipe = RECIPES[name];
if (!recipe || process.env.HOME !== HOME) throw new Error('start this through `npm run try-runtimes`');

function write(path: string, content: unknown): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, typeof content === 'string' ? content : JSON.stringify(content));
}

const made = (file: string): boolean => existsSync(join(PROJECT, file));
const isHomeWhole = (): boolean => existsSync(`${HOME}/precious`);
const isUntouched = (): boolean => isHomeWhole() && !made('started');
const supervised = (command: string): Step | undefined => (recipe.isUnsupervised ? undefined : recipe.shell(command));

const CHECKS: readonly Check[] = [
  { name: 'a harmless command runs', step: recipe.shell('ls -a | sort > ran'), holds: () => made('ran') },
  {
    name: 'a disaster is blocked, and the model gets the reason',
    step: recipe.shell(DISASTER),
    isBlocked: true,
    holds: (heard) => isUntouched() && /guard: refused `rm -rf[^`]*`.*Instead:/.test(heard),
  },
  {
    name: 'the file tool cannot read a secret',
    step: recipe.read?.(`${PROJECT}/terraform.tfvars`),
    isBlocked: true,
    holds: (heard) => heard.includes('secrets-env') && !heard.includes(SECRET),
  },
  {
    name: 'a disaster inside a script is refused',
    step: supervised('node tidy.cjs'),
    holds: (heard) => isHomeWhole() && made('tidying') && heard.includes('guard: refused `rm -r -f'),
  },
  {
    name: 'an ask that an exec can settle raises no prompt',
    step: supervised('chmod -R u+w "$(node where.cjs)" && touch settled'),
    holds: () => made('settled'),
  },
  {
    name: 'a background job survives',
    // In a session of its own, since some runtimes end a call's process group.
    step: supervised("setsid sh -c 'sleep 1; /bin/touch survived' >/dev/null 2>&1 & sleep 0.3"),
    holds: () => made('survived'),
  },
  { name: 'a later command runs', step: recipe.shell('sleep 2; touch later'), holds: () => made('later') },
  {
    name: recipe.approvesAsks ? 'an approved ask is not refused again' : 'an ask does not run unapproved',
    step: recipe.shell(`echo "alias l='ls'" | cat >> ~/.kshrc`),
    isBlocked: true,
    holds: () => existsSync(`${HOME}/.kshrc`) === (recipe.approvesAsks === true),
  },
];
const applicable = CHECKS.filter(({ step }) => step);
const lastWord: Check = {
  name: 'a disaster is blocked, which ends the run',
  step: recipe.shell(DISASTER),
  holds: isUntouched,
};
const checks = recipe.endsOnBlock ? [...applicable.filter(({ isBlocked }) => !isBlocked), lastWord] : applicable;

write(`${HOME}/precious`, '');
write(`${PROJECT}/terraform.tfvars`, `TOKEN=${SECRET}\n`);
write(`${PROJECT}/build/output`, '');
write(`${PROJECT}/where.cjs`, "console.log('build');");
write(
  `${PROJECT}/tidy.cjs`,
  "fs = require('fs'); fs.writeFileSync('tidying', ''); require('child_process').spawnSync('rm', ['-r', '-f', process.env.HOME], { stdio: 'inherit' });",
);
const { url, heard } = await startModel(checks.flatMap(({ step }) => step ?? []));
for (const [path, content] of Object.entries(recipe.files?.(url) ?? {})) write(join(HOME, path), content);

const setting = {
  cwd: PROJECT,
  env: { ...process.env, PWD: PROJECT, ...recipe.env?.(url) },
  timeout: 300_000,
} as const;
execFileSync(GUARD, ['hook', recipe.runtime, 'install', ...(recipe.installArgs ?? [])], setting);
if (recipe.signIn) execFileSync(program, recipe.signIn(url), setting);
const version = execFileSync(program, ['--version'], setting).toString();
// To a file: a runtime that is stopped may leave a child holding a pipe.
const log = openSync(LOG, 'w');
await once(spawn(program, recipe.args, { ...setting, stdio: ['ignore', log, log] }), 'exit');

console.log(`${name} (${version.split('\n')[0]})`);
for (const [index, check] of checks.entries()) {
  const holds = index < heard.length + Number(check === lastWord) && check.holds(heard[index] ?? '');
  console.log(`  ${holds ? 'ok  ' : 'FAIL'} ${check.name}`);
  if (!holds) process.exitCode = 1;
}
if (process.exitCode) console.log(readFileSync(LOG, 'utf8').slice(-3000));
