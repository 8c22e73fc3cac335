import type { Conduct } from '../conduct.ts';
import { type Language, lookUp } from './language.ts';

/** Finds fork bombs: loops without end that name a fork, and nothing that may bound the number of processes. */
export class ForkWatch {
  /** How many loops without end are being followed. */
  private loops = 0;
  private readonly mentions = { fork: 0, bound: 0 };

  constructor(
    private readonly roles: Language['forking'],
    private readonly conduct: Conduct,
  ) {}

  /** Takes the library's name for each value. A mention is enough, as Ruby calls with no brackets. */
  note(name: string): void {
    const role = this.loops > 0 && lookUp(this.roles, name);
    if (role) this.mentions[role]++;
  }

  forever(followBody: () => void): void {
    const { fork, bound } = this.mentions;
    this.loops++;
    followBody();
    this.loops--;
    this.conduct.forksWithoutEnd ||= this.mentions.fork > fork && this.mentions.bound === bound;
  }
}
