import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Metafile, Plugin } from 'esbuild';

export type Output = Metafile['outputs'][string];

const PACKAGE_DIRECTORY = /^.*node_modules\/(@[^/]+\/)?[^/]+/;
const NOTICE_FILE = /^(licen[cs]e|copying|notice)/i;

/** Adds each file that a build makes to `outputs`. */
export function recordOutputs(outputs: Output[]): Plugin {
  return {
    name: 'record-outputs',
    setup(build) {
      build.initialOptions.metafile = true;
      build.onEnd(({ metafile }) => void outputs.push(...Object.values(metafile?.outputs ?? {})));
    },
  };
}

/** The licence notices of the packages that these bundles hold copies of. */
export function noticesOf(outputs: readonly Output[]): string {
  const sources = outputs.flatMap(({ inputs }) => Object.keys(inputs));
  const directories = new Set(sources.flatMap((path) => PACKAGE_DIRECTORY.exec(path)?.[0] ?? []));
  return [...directories].sort().map(noticeOf).join('\n');
}

/** A package that ships no notice has one in `scripts/notices/`. Without that the build fails. */
function noticeOf(directory: string): string {
  const { name, version } = JSON.parse(readFileSync(join(directory, 'package.json'), 'utf8'));
  const shipped = readdirSync(directory).flatMap((file) => (NOTICE_FILE.test(file) ? join(directory, file) : []));
  const files = shipped.length > 0 ? shipped : [`scripts/notices/${name}.txt`];
  return `== ${name} ${version} ==\n\n${files.map((file) => readFileSync(file, 'utf8').trim()).join('\n\n')}\n`;
}
