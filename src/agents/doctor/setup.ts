import { findPolicyFiles, loadPolicy, type PolicySources } from '../../host/policy/load.ts';
import { type WiringStatus, wiringStatuses } from '../wiring/status.ts';
import { type Diagnosis, ok, problem, warning } from './diagnosis.ts';

export async function examineConfiguration(sources: PolicySources): Promise<Diagnosis> {
  try {
    await loadPolicy(sources);
    const paths = findPolicyFiles(sources).map(({ path }) => path);
    return ok('configuration', paths.length > 0 ? paths.join(', ') : 'no files, so the recommended policy applies');
  } catch (error) {
    return problem('configuration', (error as Error).message, 'correct that file; until then guard runs nothing');
  }
}

export async function examineWiring(place: PolicySources): Promise<Diagnosis[]> {
  const wired = (await wiringStatuses(place)).filter(({ state }) => state !== 'not configured');
  if (wired.length > 0) return wired.map(diagnoseWiring);
  return [warning('wiring', "no agent's runtime calls guard", 'guard hook RUNTIME install')];
}

function diagnoseWiring({ runtime, scope, state, supervised, problems, fix }: WiringStatus): Diagnosis {
  const summary = `${runtime} (${scope}): ${state}`;
  if (state === 'unreadable')
    return problem('wiring', `${summary}: ${problems.join(' ')}`, 'correct that file, then install again');
  if (fix !== undefined) return problem('wiring', summary, fix);
  if (problems.length > 0) return problem('wiring', `${summary}, but the hook will not run`, problems.join(' '));
  return ok('wiring', `${summary}, ${supervised ? 'supervised' : 'with the static decision only'}`);
}
