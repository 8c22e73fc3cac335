import type { Caller } from '../command.ts';

/** What every screen is given. */
export interface ScreenProps {
  readonly caller: Caller;
  /** It is shown and has the keys. A screen that is not keeps its state, such as staged changes. */
  readonly isActive: boolean;
  readonly rows: number;
  /** Goes up after every change, so that screens load what they show again. */
  readonly revision: number;
  open(dialog: Dialog): void;
  /** Makes a change, and shows what it returns or the error that it throws. */
  perform(change: () => string | Promise<string>): void;
  /** While a screen takes typed text, letters are not commands. */
  setTyping(isTyping: boolean): void;
}

/** Text to read, and perhaps a change to confirm. */
export interface Dialog {
  readonly title: string;
  readonly text: string;
  readonly confirm?: { readonly label: string; accept(): void };
}
