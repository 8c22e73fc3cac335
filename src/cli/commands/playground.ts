import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expectNoWords, readArguments } from '../arguments.ts';
import { type Caller, UsageError } from '../command.ts';
import { builtPage } from '../pages.ts';

export const help = `
Usage: guard playground [--port NUMBER | --output FILE]

Serves a page on this machine where you can type a command or a policy and see what
guard makes of it. The page runs nothing, reads none of your files and uses no network.

Options:
  --port NUMBER   listen on this port of 127.0.0.1; without it, on any free one
  --output FILE   save the page, to open or host it anywhere, and exit

Examples:
  guard playground
  guard playground --output playground.html
`;

const LOOPBACK = '127.0.0.1';
const MAX_PORT = 65535;

export async function main(args: readonly string[], caller: Caller): Promise<number> {
  const { options, words } = readArguments(args, { port: 'value', output: 'value' });
  const { port = '0', output } = options;
  expectNoWords(words);
  if (output && options.port) throw new UsageError('give --port or --output, not both');
  if (!/^\d+$/.test(port) || Number(port) > MAX_PORT) {
    throw new UsageError(`--port must be a number up to ${MAX_PORT}, not '${port}'`);
  }
  const page = builtPage('playground');
  if (output) {
    writeFileSync(caller.resolve(output), page);
    return 0;
  }

  const server = createServer(({ url = '' }, response) => {
    if (url.split('?')[0] === '/') response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' }).end(page);
    else response.writeHead(404).end();
  });
  await once(server.listen(Number(port), LOOPBACK), 'listening');
  caller.out(`http://${LOOPBACK}:${(server.address() as AddressInfo).port}/\n`);
  if (caller.isTerminal(2)) caller.err('Open that in a browser. Ctrl-C stops it.\n');
  await once(server, 'close');
  return 0;
}
