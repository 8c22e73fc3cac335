import type { ProgramSpec } from '../../../spec.ts';
import { DRY_RUN, group } from '../../shared/traits.ts';
import { applyPathRules, GROUPS_THEN_VERB, type PathRule } from '../command-paths.ts';

function platform(name: string, options: string, rules: readonly PathRule[], shape = GROUPS_THEN_VERB): ProgramSpec {
  return {
    name,
    options: `-h --help, --dry-run, ${options}`,
    syntax: { noAbbreviations: true },
    effects: ['network'],
    scope: 'open',
    subcommands: shape.subcommands,
    when: DRY_RUN,
    refine(call, conduct): void {
      if (call.subcommands[0] !== 'help') applyPathRules(rules, call, conduct);
    },
  };
}

/** Commands are one word, with colons between its parts. */
const ONE_WORD = group();

export const PLATFORMS: readonly ProgramSpec[] = [
  platform('fly|flyctl', '-a --app=, -c --config=, -t --access-token=, -o --org=', [
    [/^secrets unset\b/, 'secrets:delete'],
    [/^(volumes?|vol|v) (destroy|delete|rm)$/, 'snapshot:delete'],
    [/(^| )(destroy|delete|remove|rm)$/, 'cloud:delete'],
  ]),
  platform(
    'heroku',
    '-a --app=, -r --remote=, -c --confirm=',
    [
      [/^(pg:reset|pg:backups:restore)$/, 'database:wipe'],
      [/^pg:backups:delete$/, 'snapshot:delete'],
      [/^(destroy|(apps|addons|spaces|pipelines):(destroy|delete|remove))$/, 'cloud:delete'],
    ],
    ONE_WORD,
  ),
  platform('vercel', '-t --token=, -S --scope=, --cwd=chdir', [
    [/^(env|secrets?) (rm|remove)$/, 'secrets:delete'],
    [/(^| )(rm|remove)$/, 'cloud:delete'],
  ]),
  platform('netlify|netlify-cli|ntl', '--auth=, -s --site=', [[/^sites:delete$/, 'cloud:delete']], ONE_WORD),
  platform('wrangler', '-c --config=, -e --env=, --name=, --local', [
    [/\bsecret delete$/, 'secrets:delete'],
    [/\b(object|key) delete$/, undefined],
    [/\bbulk delete$/, 'storage:delete'],
    [/(^| )delete$/, 'cloud:delete'],
  ]),
  platform('supabase', '--workdir=chdir, --project-ref=, --db-url=, -r --recursive, --no-backup', [
    [/^(db reset|migration down)$/, 'database:wipe'],
    [/^stop$/, 'container:delete-volumes', (call): boolean => call.has('--no-backup')],
    [/^secrets unset\b/, 'secrets:delete'],
    [/^storage rm$/, 'storage:delete', (call): boolean => call.has('--recursive')],
    [/ delete$/, 'cloud:delete'],
  ]),
  platform(
    'firebase|firebase-tools',
    '-P --project=, --token=, --account=, -c --config=',
    [
      [/^functions:secrets:access$/, 'secrets:read'],
      [/^functions:secrets:(destroy|prune)$/, 'secrets:delete'],
      [/^(firestore:delete|database:remove|firestore:databases:delete)$/, 'database:wipe'],
      [/:(delete|disable)$/, 'cloud:delete'],
    ],
    ONE_WORD,
  ),
  platform(
    'doctl|hcloud|linode-cli|scw|oci|ibmcloud|eksctl|kops|railway|neonctl|pscale|turso|atlas',
    '--context=, --profile=',
    [
      [/\b(snapshots?|volumes?|backups?) (delete|del|rm)$/, 'snapshot:delete'],
      [/\b(auth|config|context)\b/, undefined],
      [/(^| )(delete|del|destroy|rm|terminate)$/, 'cloud:delete'],
    ],
  ),
  platform('bq', '--project_id=, --location=', [[/^rm$/, 'database:wipe']], ONE_WORD),
];
