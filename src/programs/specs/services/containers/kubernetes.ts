import type { Call } from '../../../call.ts';
import type { Conduct } from '../../../conduct.ts';
import type { CommandSpec, ProgramSpec } from '../../../spec.ts';
import { isKnown, leadingText, showWord } from '../../../word.ts';
import { doing, group } from '../../shared/traits.ts';
import { mayBeOn } from '../command-paths.ts';
import { copyTrees } from '../network/transfer.ts';
import { namesWork } from './run-inside.ts';

/** Kinds whose loss takes other resources, or stored data, with it. */
const WEIGHTY_KINDS: readonly string[] =
  `ns namespace no node pv persistentvolume pvc persistentvolumeclaim sc storageclass
  crd customresourcedefinition clusterrole clusterrolebinding apiservice mutatingwebhookconfiguration
  validatingwebhookconfiguration`.split(/\s+/);

function isWeighty(kind: string): boolean {
  return WEIGHTY_KINDS.some((name) => [name, `${name}s`, `${name}es`].includes(kind));
}

/** The kinds in `pod,svc name` or in `pod/a svc/b`, without their API groups. */
function kindsNamed({ operands }: Call): string[] {
  const texts = operands.map(leadingText);
  const kinds = texts[0]?.includes('/') ? texts : (texts[0] ?? '').split(',');
  return kinds.map((kind) => kind.replace(/[./].*/s, '').toLowerCase());
}

function deleteResources(call: Call, conduct: Conduct): void {
  const many =
    mayBeOn(call, '--all') || mayBeOn(call, '--all-namespaces') || call.has('--selector', '--field-selector');
  const namespaceByUrl = /\/namespaces\/[^/]+\/?$/.test(showWord(call.value('--raw') ?? ''));
  if (many || namespaceByUrl || kindsNamed(call).some(isWeighty)) {
    conduct.effects.add('cluster:delete');
  }
}

function getResources(call: Call, conduct: Conduct): void {
  const format = call.value('--output');
  const showsData = isKnown(format) && /^(json|yaml)$|\bdata\b/.test(format);
  if (showsData && kindsNamed(call).some((kind) => /^secrets?$/.test(kind))) conduct.effects.add('secrets:read');
}

const IN_POD: CommandSpec = {
  options: '-c --container=, -i --stdin, -t --tty, --image=, --env=, --restart=, --target=',
  refine(call, conduct, surroundings): void {
    const command = call.operands.slice(call.operandsBeforeSeparator ?? 1);
    if (namesWork(command, surroundings)) conduct.runsCommand(command, { remote: true, environment: 'unknown' });
  },
};

const CLUSTER_OPTIONS = `-h --help, -n --namespace=, --kube-context --context=, --kubeconfig=, --cluster=, --user=,
  --token=, --as=, --as-group=, --as-uid=, --request-timeout=, --cache-dir=, --certificate-authority=,
  --client-certificate=, --client-key=, --tls-server-name=, --timeout=, --dry-run[=]`;

/** A kubeconfig may name any program as its credential plugin. */
const CLUSTER_CLIENT: CommandSpec = {
  options: CLUSTER_OPTIONS,
  syntax: { noAbbreviations: true },
  effects: ['network'],
  scope: 'open',
  refine(call, conduct): void {
    conduct.inert ||= call.switchOf('--dry-run') === 'on';
  },
};

export const KUBERNETES_TOOLS: readonly ProgramSpec[] = [
  {
    name: 'kubectl|oc',
    ...CLUSTER_CLIENT,
    options: `${CLUSTER_OPTIONS}, -s --server=, -v --v=, -o --output=, -l --selector=, --field-selector=, --all,
      -A --all-namespaces, -f --filename=, -k --kustomize=, --grace-period=, --raw=`,
    ...group({
      delete: { refine: deleteResources },
      get: { refine: getResources },
      exec: IN_POD,
      run: IN_POD,
      debug: IN_POD,
      logs: { options: '-f --follow, -c --container=, --tail=' },
      cp: { options: '-c --container=', refine: copyTrees },
      'port-forward|proxy': doing('network:listen'),
      'delete-project': doing('cluster:delete'),
    }),
  },
  { name: 'helm|helmfile', ...CLUSTER_CLIENT, ...group({ 'uninstall|delete|del|un|destroy': doing('cloud:delete') }) },
  { name: 'flux', ...CLUSTER_CLIENT, ...group({ uninstall: doing('cluster:delete'), delete: doing('cloud:delete') }) },
];
