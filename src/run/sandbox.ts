import { lstatSync, mkdirSync, rmdirSync, unlinkSync, utimesSync, writeFileSync } from 'node:fs';
import type { Analysis, Environment } from '../analysis/types.ts';
import { installationPaths } from '../host/controls/installation.ts';
import { configDirectory, homeOf, stateDirectory } from '../host/directories.ts';
import { hostFileSystem } from '../host/file-system.ts';
import { attempt } from '../host/regular-file.ts';
import type { SandboxSettings } from '../policy/sandbox.ts';
import { settingOf } from '../policy/scene.ts';
import { planSandbox, rulesOf, type SandboxPlan, type SandboxSite, type Writable } from '../prediction/sandbox/plan.ts';
import { sealedPlaces } from '../prediction/sandbox/sealed.ts';
import { realPlace } from '../prediction/sandbox/trees.ts';
import type { FileSystem } from '../programs/file-system.ts';
import { directoriesFrom, isWithin } from '../programs/paths.ts';
import { ABI_WITH, landlockAbi, type Ruleset } from '../supervisor/confinement.ts';

/** The sandbox of one command, on the real files. */
export class Sandbox {
  /** Stands in for a temp directory that holds a sealed place, and so is closed to new files. */
  readonly spareTemp: string | undefined;
  readonly #site: SandboxSite;
  /** Innermost first. */
  readonly #made: Pick<Writable, 'path' | 'make'>[] = [];

  /** `env` and `uid` are the command's. They differ from guard's own under `--user`. */
  constructor(
    private readonly settings: SandboxSettings,
    { cwd, env, fs, ownEnv, uid }: { cwd: string; env: Environment; fs: FileSystem; ownEnv: Environment; uid: number },
  ) {
    const home = homeOf(env);
    const { project, tempDirectories, ...setting } = settingOf({ cwd, env: { ...env, HOME: home }, fs });
    const ownPaths = [
      ...installationPaths(),
      ...(env === ownEnv ? [] : [stateDirectory(ownEnv), configDirectory(ownEnv)]),
    ];
    const site = { home: setting.home, project, env, fs, ownPaths };
    const sealed = sealedPlaces(site);
    const temp = realPlace(env.TMPDIR?.startsWith('/') ? (tempDirectories.at(-1) as string) : '/tmp', fs);
    this.spareTemp = sealed.some((place) => isWithin(place, temp)) ? `${temp}/guard-tmp-${uid}` : undefined;
    this.#site = { ...site, sealed, tempDirectories };
  }

  plan(analysis: Analysis): SandboxPlan {
    return planSandbox(analysis, this.settings, this.#site);
  }

  /** Makes the places that the rules must name. `streams` are files that the command can already write to. */
  open(analysis: Analysis, streams: readonly string[], uid: number): Ruleset {
    const abi = landlockAbi();
    if (this.settings.net === false && abi < ABI_WITH.tcp) {
      throw new Error(
        `turning TCP off needs Landlock ABI ${ABI_WITH.tcp} (Linux 6.7), and this kernel has ${abi}; nothing was run`,
      );
    }
    const plan = this.plan(analysis);
    if (this.spareTemp) makePrivateDirectory(this.spareTemp, uid);
    for (const opening of plan.writable) if (opening.make) attempt(() => this.#make(opening));
    const hasChanged = this.spareTemp !== undefined || plan.writable.some(({ make }) => make);
    const { read, write } = rulesOf(plan, hasChanged ? { ...this.#site, fs: hostFileSystem() } : this.#site);
    const spare = this.spareTemp ? [this.spareTemp] : [];
    return { read, write: [...write, ...spare, ...streams], tcp: plan.tcp.isAllowed };
  }

  /** Takes away what was made for the command and left unused. */
  tidy(): void {
    for (const { path, make } of this.#made.splice(0)) {
      attempt(() => (make === 'directory' ? rmdirSync(path) : lstatSync(path).mtimeMs === 0 && unlinkSync(path)));
    }
  }

  #make({ path, make, why }: Writable): void {
    if (make === 'file') {
      writeFileSync(path, '', { flag: 'wx' });
      // Any write or truncation changes this.
      utimesSync(path, 0, 0);
      this.#made.unshift({ path, make });
      return;
    }
    const first = mkdirSync(path, { recursive: true });
    // An empty directory may be all that `mkdir -p` was asked for.
    if (why === 'predicted') return;
    const made = directoriesFrom(path).filter((each) => first !== undefined && isWithin(each, first));
    this.#made.unshift(...made.map((each) => ({ path: each, make })));
  }
}

/** It is kept, since a later command may use a file that an earlier one left there. */
function makePrivateDirectory(path: string, uid: number): void {
  attempt(() => mkdirSync(path, 0o700));
  const stats = attempt(() => lstatSync(path));
  if (!stats?.isDirectory() || stats.uid !== uid)
    throw new Error(`cannot have ${path} as the sandbox's temp directory`);
}
