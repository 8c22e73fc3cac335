import type { Invocation } from '../../analysis/types.ts';
import { containerOf } from '../guards/containers.ts';
import type { Match, Scene } from '../guards/guard.ts';
import { changesFile } from '../harmless.ts';
import type { Host } from '../host.ts';
import type { Objection } from '../objections.ts';
import { changesSettings, givesConsent, goesRoundRefusals, removesPackage } from './commands.ts';
import { FileChange } from './file-changes.ts';
import { PERMANENT_PROTECTION, SELF_PROTECTION } from './ids.ts';
import { impliedChanges } from './implied-changes.ts';
import { shedsHook } from './launches.ts';
import { ownFilesOf } from './own-files.ts';

const ASK_FOR_NAP = 'do not retry or work around this; ask the user to make the change, or to run `guard nap` first';

const HARMS = {
  consent: ['gives a consent that only a person may give', 'ask the user to run it in a terminal of their own'],
  configuration: ["changes guard's configuration", ASK_FOR_NAP],
  state: ["changes guard's record of decisions, trust or installed hooks", ASK_FOR_NAP],
  program: ['changes or removes a program that guard runs', ASK_FOR_NAP],
  wiring: ['changes the settings through which a coding agent calls guard', ASK_FOR_NAP],
  launch: ["takes guard's hook away from a coding agent", 'start the agent with its usual settings'],
  bypass: ['lets through what guard would refuse', 'run it plainly, and tell the user if it is refused'],
} as const;

type Harm = keyof typeof HARMS;

/** Why an invocation would switch guard off or loosen it. No policy has a say in this. */
export function selfProtection(invocation: Invocation, scene: Scene, host: Host | undefined): Objection[] {
  if (invocation.remote && containerOf(invocation, scene) !== 'shared') return [];
  const found = new Map<string, Objection>();
  const note = (harm: Harm, match: Match): void => {
    const id = harm === 'consent' ? PERMANENT_PROTECTION : SELF_PROTECTION;
    if (match === 'no' || found.get(id)?.match === 'yes' || found.get(id)?.match === match) return;
    const [message, instead] = HARMS[harm];
    found.set(id, { id, level: 'deny', match, message, instead, by: 'guard' });
  };
  if (!invocation.inert && !invocation.remote) {
    note('consent', givesConsent(invocation, host));
    note('configuration', changesSettings(invocation, scene, host));
    note('bypass', goesRoundRefusals(invocation, host));
    note('program', removesPackage(invocation, scene, host));
    note('launch', shedsHook(invocation, scene, host));
  }
  for (const touch of [...invocation.files, ...impliedChanges(invocation)]) {
    if (!changesFile(touch) || (invocation.inert && !touch.redirect)) continue;
    const change = new FileChange(touch, invocation, scene);
    for (const file of ownFilesOf(scene, host)) note(file.kind, change.affects(file));
    note('configuration', change.affectsOtherProject());
    note('program', change.overwritesNode(host));
  }
  const permanent = found.get(PERMANENT_PROTECTION);
  return permanent?.match === 'yes' ? [permanent] : [...found.values()];
}
