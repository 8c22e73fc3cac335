import type { FileTouch, Invocation } from '../../analysis/types.ts';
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

const NONE: readonly Objection[] = [];

/** Why an invocation would switch guard off or loosen it. No policy has a say in this. */
export function selfProtection(invocation: Invocation, scene: Scene, host: Host | undefined): readonly Objection[] {
  if (invocation.remote && containerOf(invocation, scene) !== 'shared') return NONE;
  const harms = new Harms();
  if (!invocation.inert && !invocation.remote) {
    harms.note('consent', givesConsent(invocation, host));
    harms.note('configuration', changesSettings(invocation, scene, host));
    harms.note('bypass', goesRoundRefusals(invocation, host));
    harms.note('program', removesPackage(invocation, scene, host));
    harms.note('launch', shedsHook(invocation, scene, host));
  }
  const noteChange = (touch: FileTouch): void => {
    if (!changesFile(touch) || (invocation.inert && !touch.redirect)) return;
    const change = new FileChange(touch, invocation, scene);
    for (const file of ownFilesOf(scene, host)) harms.note(file.kind, change.affects(file));
    harms.note('configuration', change.affectsOtherProject());
    harms.note('program', change.overwritesNode(host));
  };
  invocation.files.forEach(noteChange);
  impliedChanges(invocation).forEach(noteChange);
  return harms.objections;
}

/** Under each id, the first of the most certain harms. */
class Harms {
  #found: Map<string, Objection> | undefined;

  note(harm: Harm, match: Match): void {
    if (match === 'no') return;
    const id = harm === 'consent' ? PERMANENT_PROTECTION : SELF_PROTECTION;
    this.#found ??= new Map();
    const earlier = this.#found.get(id)?.match;
    if (earlier === 'yes' || earlier === match) return;
    const [message, instead] = HARMS[harm];
    this.#found.set(id, { id, level: 'deny', match, message, instead, by: 'guard' });
  }

  get objections(): readonly Objection[] {
    if (!this.#found) return NONE;
    const permanent = this.#found.get(PERMANENT_PROTECTION);
    return permanent?.match === 'yes' ? [permanent] : [...this.#found.values()];
  }
}
