import type { Analysis, Environment } from '../analysis/types.ts';
import type { Account } from '../host/account.ts';
import { hostFileSystem } from '../host/file-system.ts';
import type { SandboxSettings } from '../policy/sandbox.ts';
import type { Confinement } from '../supervisor/confinement.ts';
import { withFileRightsOf } from '../supervisor/proc.ts';
import { Sandbox } from './sandbox.ts';

/** Who the command runs as, and in what sandbox. */
export class Containment {
  /** The command's environment. */
  readonly env: Environment;
  readonly #variables: Readonly<Record<string, string>>;
  readonly sandbox: Sandbox | undefined;
  readonly #uid: number;

  constructor(
    sandbox: SandboxSettings | undefined,
    private readonly account: Account | undefined,
    cwd: string,
    ownEnv: Environment,
  ) {
    const ownUid = process.geteuid?.() ?? 0;
    if (account && ownUid !== 0) throw new Error('only root can run a command as another user; put sudo before guard');
    this.#uid = account?.uid ?? ownUid;
    const login = account && { HOME: account.home, USER: account.name, LOGNAME: account.name, SHELL: account.shell };
    const env = login ? { ...ownEnv, ...login } : ownEnv;
    this.sandbox = sandbox && new Sandbox(sandbox, { cwd, env, ownEnv, uid: this.#uid });
    const temp = this.sandbox?.spareTemp;
    this.#variables = { ...login, ...(temp && { TMPDIR: temp }) };
    this.env = temp ? { ...env, TMPDIR: temp } : env;
  }

  confinement(analysis: Analysis, launcherPid: number): Confinement {
    // `>/dev/stdout` opens the caller's file anew.
    const fs = hostFileSystem();
    const outputs = [1, 2]
      .map((fd) => `/proc/${launcherPid}/fd/${fd}`)
      .filter((path) => fs.stat(path)?.kind === 'file');
    const streams = outputs.flatMap((path) => fs.realPath(path) ?? []);
    const landlock = this.#asUser(() => this.sandbox?.open(analysis, streams, this.#uid));
    return { landlock, user: this.account, variables: this.#variables };
  }

  tidy(): void {
    this.#asUser(() => this.sandbox?.tidy());
  }

  /** Root must make nothing for the user that the user could not have made. */
  #asUser<Result>(action: () => Result): Result {
    return this.account ? withFileRightsOf(this.account, action) : action();
  }
}
