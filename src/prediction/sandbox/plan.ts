import type { Analysis, Invocation } from '../../analysis/types.ts';
import type { SandboxSettings } from '../../policy/sandbox.ts';
import type { Setting } from '../../policy/scene.ts';
import { isWithin, resolvePath } from '../../programs/paths.ts';
import { foreignCredentials } from './credentials.ts';
import type { Site } from './sealed.ts';
import { toolPlaces } from './tools.ts';
import { Exclusions, realPlace } from './trees.ts';
import { type Opening, PredictedWrites, withGitDirectories } from './writes.ts';

const DEVICES = ['null', 'zero', 'full', 'random', 'urandom', 'tty', 'ptmx', 'pts'].map((name) => `/dev/${name}`);

/** What the sandbox is to allow one command. All paths are real. */
export interface SandboxPlan {
  readonly writable: readonly Writable[];
  /** Never writable, even inside those. */
  readonly sealed: readonly string[];
  /** Neither readable nor writable. */
  readonly hidden: readonly string[];
  readonly tcp: { readonly isAllowed: boolean; readonly why: string };
}

export interface Writable extends Opening {
  readonly why: 'project' | 'temp' | 'device' | 'tool' | 'predicted' | 'allowed';
}

export interface SandboxSite extends Site, Pick<Setting, 'tempDirectories'> {
  readonly sealed: readonly string[];
}

/** Derives the sandbox from the prediction. */
export function planSandbox(analysis: Analysis, settings: SandboxSettings, site: SandboxSite): SandboxPlan {
  const { home, project, env, fs, sealed } = site;
  const real = (paths: readonly string[]): string[] => paths.flatMap((path) => fs.realPath(path) ?? []);
  const given = (paths: readonly string[] = []): string[] =>
    paths.map((path) =>
      realPlace(/^~(\/|$)/.test(path) ? resolvePath(home, `.${path.slice(1)}`) : resolvePath(project, path), fs),
    );
  const because = (why: Writable['why'], paths: readonly string[]): Writable[] => paths.map((path) => ({ path, why }));

  const local = analysis.invocations.filter(({ remote }) => !remote);
  const opener = local.find(({ scope }) => scope === 'open');
  const isOpen = opener !== undefined || analysis.scope === 'open';
  const allowed = given(settings.allowWrite);
  // Leave to write in the home is not leave to take every key in it.
  const readable = [...given(settings.allowRead), ...allowed.filter((tree) => !isWithin(realPlace(home, fs), tree))];
  const hidden = real(foreignCredentials(local, home, fs)).filter(
    (path) => !readable.some((tree) => isWithin(path, tree)),
  );
  const tools = toolPlaces(local, isOpen, home, env);
  const missing = tools.needed.filter((path) => !fs.stat(path)).map((path) => realPlace(path, fs));

  const trees: Writable[] = [
    ...because('project', withGitDirectories(project, fs)),
    ...because('temp', real(site.tempDirectories)),
    ...because('device', DEVICES),
    ...because('tool', real(tools.places)),
    ...missing.map((path): Writable => ({ path, why: 'tool', make: 'directory' })),
    ...allowed.map((path): Writable => ({ path, why: 'allowed', make: fs.stat(path) ? undefined : 'directory' })),
  ];
  const exclusions = new Exclusions([...sealed, ...hidden]);
  const granted = trees.flatMap(({ path }) => (exclusions.splits(path) ? [] : [path]));
  const predicted = new PredictedWrites(local, granted, exclusions, realPlace(home, fs), fs).openings();
  const all = [...trees, ...predicted.map((opening): Writable => ({ ...opening, why: 'predicted' }))];
  const seen = new Set<string>();
  const writable = all.filter(({ path }) => !exclusions.covers(path) && !seen.has(path) && seen.add(path));
  return {
    writable,
    sealed,
    hidden,
    tcp: planTcp(settings, local, opener?.program ?? (isOpen ? 'the shell' : undefined)),
  };
}

/** The paths to grant, once the plan's missing places have been made. */
export function rulesOf(
  { writable, sealed, hidden }: SandboxPlan,
  { home, fs }: Site,
): { read: string[]; write: string[] } {
  const closed = new Exclusions([...sealed, ...hidden]);
  const realHome = realPlace(home, fs);
  // A home that lies in a temp directory is not scratch space.
  const holdsHome = ({ path, why }: Writable): boolean =>
    why === 'temp' && path !== realHome && isWithin(realHome, path);
  const pathsOf = (places: readonly Writable[]): string[] => places.map(({ path }) => path);
  const aroundHome = closed.carve(pathsOf(writable.filter(holdsHome)), fs).filter((path) => !isWithin(path, realHome));
  return {
    read: new Exclusions(hidden).carve(['/'], fs),
    write: [...closed.carve(pathsOf(writable.filter((place) => !holdsHome(place))), fs), ...aroundHome],
  };
}

function planTcp(
  { net }: SandboxSettings,
  invocations: readonly Invocation[],
  opener: string | undefined,
): SandboxPlan['tcp'] {
  if (net !== undefined) return { isAllowed: net, why: 'as asked' };
  const user = invocations.find(({ effects }) => effects.some((effect) => effect.startsWith('network')));
  if (user) return { isAllowed: true, why: `${user.program} uses the network` };
  if (opener) return { isAllowed: true, why: `${opener} is open` };
  return { isAllowed: false, why: 'nothing predicted uses the network' };
}
