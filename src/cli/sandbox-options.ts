import type { SandboxSettings } from '../policy/sandbox.ts';
import type { Options } from './arguments.ts';
import { type Caller, UsageError } from './command.ts';

export const SANDBOX_OPTIONS = {
  sandbox: 'flag',
  'allow-read': 'list',
  'allow-write': 'list',
  'allow-net': 'flag',
  'no-net': 'flag',
} as const;

export const SANDBOX_HELP = `  --sandbox             confine files and TCP with Landlock, by what is predicted
  --allow-read PATH     let it read a credential store (this and the next three imply --sandbox)
  --allow-write PATH    let it write to a file or tree
  --allow-net           allow TCP, whatever is predicted
  --no-net              forbid TCP, whatever is predicted`;

export function readSandbox(options: Options<typeof SANDBOX_OPTIONS>, caller: Caller): SandboxSettings | undefined {
  const { sandbox, 'allow-read': read, 'allow-write': write, 'allow-net': allowsNet, 'no-net': forbidsNet } = options;
  if (!(sandbox || read || write || allowsNet || forbidsNet)) return undefined;
  if (allowsNet && forbidsNet) throw new UsageError('give --allow-net or --no-net, not both');
  const resolve = (path: string): string => (/^~(\/|$)/.test(path) ? path : caller.resolve(path));
  return {
    enabled: true,
    allowRead: read?.map(resolve),
    allowWrite: write?.map(resolve),
    net: forbidsNet ? false : allowsNet,
  };
}
