import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Environment } from '../../analysis/types.ts';
import { Declined } from '../controls/declined.ts';
import { bundleDirectory, type GuardAddress } from '../controls/trust.ts';
import { replaceFile } from '../store/replace-file.ts';
import { problemWithName } from './discover.ts';
import { MANIFEST_FILE } from './manifest.ts';

const MANIFEST = `version = 1
description = "Stops deployments to production"

# The guard is asked only about these programs.
programs = ["deploy"]

# Any executable in this directory, in any language.
run = "run.mjs"
`;

const PROGRAM = `#!/usr/bin/env node
// Reads {"version","project","invocations"} and prints one answer. 'guard docs custom-guards' has the details.
import { readFileSync } from 'node:fs';

const { invocations } = JSON.parse(readFileSync(0, 'utf8'));
const invocation = invocations.findIndex(({ argv }) => argv.includes('production'));

const block = { decision: 'block', invocation, reason: 'deploys to production', instead: 'deploy to staging' };
console.log(JSON.stringify(invocation < 0 ? { decision: 'abstain' } : block));
`;

/** Writes a working example, which is inert until a person enables it. Returns its directory. */
export function scaffoldGuard(env: Environment, address: GuardAddress): string {
  const problem = problemWithName(address.name);
  if (problem) throw new Declined(problem);
  const directory = bundleDirectory(env, address);
  if (existsSync(directory)) throw new Declined(`${directory} already exists`);
  replaceFile(join(directory, 'run.mjs'), PROGRAM, 0o777);
  replaceFile(join(directory, MANIFEST_FILE), MANIFEST);
  return directory;
}
