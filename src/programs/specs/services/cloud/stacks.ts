import type { Call } from '../../../call.ts';
import type { Conduct } from '../../../conduct.ts';
import type { CommandSpec, ProgramSpec, Surroundings } from '../../../spec.ts';
import { isKnown } from '../../../word.ts';
import { doing, each, group, OPEN_CLIENT } from '../../shared/traits.ts';
import { mayBeOn } from '../command-paths.ts';

/** With targets, only part of the stack goes. */
function destroyStack(call: Call, conduct: Conduct): void {
  conduct.effects.add(call.has('--target') ? 'cloud:delete' : 'infra:destroy');
}

function applyPlan(call: Call, conduct: Conduct, { env }: Surroundings): void {
  const added = [env('TF_CLI_ARGS'), env('TF_CLI_ARGS_apply')].filter(isKnown).join(' ');
  if (mayBeOn(call, '--destroy') || /(^|\s)--?destroy(=true)?(\s|$)/.test(added)) destroyStack(call, conduct);
}

const TERRAFORM_OPTIONS = `-h --help, --chdir=chdir, --destroy, --auto-approve, --target=, --var=, --var-file=,
  --state=, --out=write, --replace=, --parallelism=, --lock-timeout=`;

const TERRAFORM_COMMANDS: Readonly<Record<string, CommandSpec>> = {
  destroy: { refine: destroyStack },
  apply: { refine: applyPlan },
};

const TERRAGRUNT_RUN: CommandSpec = {
  ...group(TERRAFORM_COMMANDS),
  // After `--` comes a Terraform command line.
  refine(call, conduct): void {
    const [command, ...rest] = call.operands;
    if (call.subcommands.length > 1) return;
    if (command === 'destroy' || (command === 'apply' && rest.includes('-destroy'))) destroyStack(call, conduct);
  },
};

export const STACK_TOOLS: readonly ProgramSpec[] = [
  {
    name: 'terraform|tofu',
    options: TERRAFORM_OPTIONS,
    syntax: { singleDash: true },
    ...OPEN_CLIENT,
    ...group(TERRAFORM_COMMANDS),
  },
  {
    name: 'terragrunt',
    options: `${TERRAFORM_OPTIONS}, --terragrunt-working-dir --working-dir=chdir, --terragrunt-config --config=,
      --log-level=`,
    syntax: { singleDash: true },
    ...OPEN_CLIENT,
    ...group({ ...TERRAFORM_COMMANDS, 'run|run-all': TERRAGRUNT_RUN, 'destroy-all': doing('infra:destroy') }),
  },
  {
    name: 'pulumi',
    options: '-h --help, -C --cwd=chdir, -s --stack=, -t --target=, -v --verbose=, --color=, -y --yes, --preview-only',
    syntax: { noAbbreviations: true },
    ...OPEN_CLIENT,
    when: { '--preview-only': { inert: true } },
    ...group({
      'destroy|down|dn': { refine: destroyStack },
      stack: group({ 'rm|remove': doing('cloud:delete') }),
    }),
  },
  {
    name: 'cdk|aws-cdk|cdktf|sam|serverless|sls|sst|azd',
    options: '-h --help, -a --app=, -c --context=, --profile=, --region=, -s --stage=',
    syntax: { noAbbreviations: true },
    ...OPEN_CLIENT,
    ...group(each('destroy delete remove down', doing('infra:destroy'))),
  },
];
