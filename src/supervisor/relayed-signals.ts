import { Ptrace, Signal } from './constants.ts';
import { Block } from './ffi.ts';
import { now, ptrace } from './kernel.ts';

// Indexes of 32-bit words in `siginfo_t`.
const [CODE, SENDER, VALUE] = [2, 4, 6];
const [SI_USER, SI_QUEUE] = [0, -1 >>> 0];
const SAME_SENDING_MILLISECONDS = 500;

/**
 * The launcher passes its signals on to the command, naming the sender in their value. A signal sent to their process
 * group reaches the command directly as well, and must be delivered once.
 */
export class RelayedSignals {
  private readonly info = new Block(128);
  private readonly lastDirect = new Map<number, { sender: number | undefined; time: number }>();
  private readonly launcher: number;

  constructor(launcher: number) {
    this.launcher = launcher;
  }

  /** At a signal-delivery-stop of the command's own process: the signal to deliver, or 0. */
  filter(tid: number, signal: number): number {
    const { words, address } = this.info;
    if (signal === Signal.CHLD || ptrace(Ptrace.GETSIGINFO, tid, 0, address) < 0) return signal;
    if (words[CODE] !== SI_QUEUE || words[SENDER] !== this.launcher) {
      if (words[CODE] === SI_USER) this.lastDirect.set(signal, { sender: words[SENDER], time: now() });
      return signal;
    }
    const sender = words[VALUE] ?? 0;
    const direct = this.lastDirect.get(signal);
    this.lastDirect.delete(signal);
    if (direct?.sender === sender && now() - direct.time < SAME_SENDING_MILLISECONDS) return 0;
    words[CODE] = SI_USER;
    words[SENDER] = sender;
    ptrace(Ptrace.SETSIGINFO, tid, 0, address);
    return signal;
  }
}
