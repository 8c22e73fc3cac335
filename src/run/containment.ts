import type { Analysis, Environment } from '../analysis/types.ts';
import type { Account } from '../host/account.ts';
import { statOf } from '../host/regular-file.ts';
import type { SandboxSettings } from '../policy/sandbox.ts';
import type { FileSystem } from '../programs/file-system.ts';
import { toText } from '../supervisor/bytes.ts';
import type { Confinement } from '../supervisor/confinement.ts';
import { readLink } from '../supervisor/files.ts';
import { withFileRightsOf } from '../supervisor/proc.ts';
import { Sandbox } from './sandbox.ts';

/** Who the command runs as, and in what sandbox. */
export class Containment {
  /** The command's environment. */
  readonly env: Environment;
  readonly #variables: Confinement['variables'];
  readonly sandbox: Sandbox | undefined;
  readonly #uid: number;

  constructor(
    sandbox: SandboxSettings | undefined,
    private readonly account: Account | undefined,
    { cwd, env: ownEnv, fs }: { cwd: string; env: Environment; fs: FileSystem },
  ) {
    const ownUid = process.geteuid?.() ?? 0;
    if (account && ownUid !== 0) throw new Error('only root can run a command as another user; put sudo before guard');
    this.#uid = account?.uid ?? ownUid;
    const login = account && { HOME: account.home, USER: account.name, LOGNAME: account.name, SHELL: account.shell };
    const env = login ? { ...ownEnv, ...login } : ownEnv;
    this.sandbox = sandbox && new Sandbox(sandbox, { cwd, env, fs, ownEnv, uid: this.#uid });
    const temp = this.sandbox?.spareTemp;
    this.#variables = temp ? { ...login, TMPDIR: temp } : login;
    this.env = temp ? { ...env, TMPDIR: temp } : env;
  }

  confinement(analysis: Analysis, launcherPid: number): Confinement {
    // `>/dev/stdout` opens the caller's file anew.
    const streams = [1, 2]
      .map((fd) => toText(readLink(`/proc/${launcherPid}/fd/${fd}`) ?? ''))
      .filter((path) => path.startsWith('/') && statOf(path)?.isFile());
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
