import type { Call } from '../../../call.ts';
import type { Conduct } from '../../../conduct.ts';
import type { CommandSpec } from '../../../spec.ts';
import { isKnown, leadingText, showWord, splitAssignment, type Word } from '../../../word.ts';
import { afterPrefix } from '../../shared/words.ts';
import { deletionAt } from './routes.ts';

/** `gh api` and `glab api`, which take the same options. */
export const API: CommandSpec = {
  options: `-X --method=, -f --raw-field=, -F --field=, -H --header=, --input=read, -i --include, -q --jq=, -t --template=,
    --paginate, --slurp, --silent, --verbose, --cache=, -p --preview=, --hostname=, --output=`,
  refine: describeRequest,
};

function describeRequest(call: Call, conduct: Conduct): void {
  const [endpoint = ''] = call.operands;
  const fields = [...call.values('--raw-field'), ...call.values('--field')];
  const files = call.values('--field').flatMap((field) => afterPrefix(field, /^[^=]*=@/) ?? []);
  for (const file of files) if (file !== '-') conduct.uses('read', file);
  const sendsFile = call.has('--input') || files.length > 0;
  const method = showWord(call.value('--method') ?? (fields.length > 0 || sendsFile ? 'POST' : 'GET')).toUpperCase();
  if (!call.has('--method')) call.options.push({ name: '--method', value: method });

  const overridden = call
    .values('--header')
    .some((header) => !/^(accept|x-github-api-version):/i.test(leadingText(header)));
  const reads = endpoint === 'graphql' ? isQuery(fields) && method !== 'DELETE' : method === 'GET' || method === 'HEAD';
  conduct.harmless = reads && !sendsFile && !overridden;
  conduct.effects.add(conduct.harmless ? 'network:forge' : fields.length > 0 || sendsFile ? 'network:send' : 'network');

  const deletion = method === 'DELETE' ? deletionAt(endpoint) : undefined;
  if (deletion) conduct.effects.add(deletion);
  const mutatesAway = fields.some((field) =>
    /^query=\s*mutation\b[^{]*\{\s*(\w+\s*:\s*)?delete[A-Z]/.test(showWord(field)),
  );
  if (endpoint === 'graphql' && mutatesAway) conduct.effects.add('forge:delete');
}

/** A GraphQL document changes nothing unless it has the keyword `mutation`. */
function isQuery(fields: readonly Word[]): boolean {
  return fields.every((field) => {
    const [name, value] = splitAssignment(field) ?? [];
    return name !== undefined && (name !== 'query' || (isKnown(value) && !/\bmutation\b/.test(value)));
  });
}
