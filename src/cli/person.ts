import { Declined } from '../host/controls/declined.ts';
import { doubtAboutPerson } from '../host/controls/person.ts';
import type { Caller } from './command.ts';

export function requirePerson(caller: Caller, action: string): void {
  const doubt = doubtAboutPerson(caller.isTerminal(0) && caller.isTerminal(1));
  if (doubt) throw new Declined(`only a person at a terminal can ${action}, and ${doubt}`);
}
