import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execaSync } from 'execa';
import { analyze } from '../../src/analysis/analyze.ts';
import type { Analysis } from '../../src/analysis/types.ts';
import { hostFileSystem } from '../../src/host/file-system.ts';
import { fitsWords } from '../../src/programs/match.ts';

export interface Trial {
  readonly analysis: Analysis;
  /** The name and arguments of every probe that real Bash started. */
  readonly ran: string[][];
  readonly missed: string[][];
}

/** Real Bash in a scratch directory, with probes on PATH that do nothing but log their arguments. */
export function bashOracle(probes: readonly string[] = ['p', 'q', 'r']) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'guard-oracle-')));
  const [bin, cwd, log] = [join(root, 'bin'), join(root, 'work'), join(root, 'log')];
  mkdirSync(bin);
  // Under another name, so that the analysis takes the probes for programs and not for scripts to walk.
  symlinkSync(realpathSync('/bin/sh'), join(bin, 'logger'));
  const probe = `#!${bin}/logger\nprintf '%s\\0' "$#" "\${0##*/}" "$@" >>${log}\n[ "$1" != no ]\n`;
  for (const name of probes) writeFileSync(join(bin, name), probe, { mode: 0o755 });
  const env = { PATH: `${bin}:/usr/bin:/bin`, HOME: cwd, TMP: cwd, SH: 'bash', LC_ALL: 'C.UTF-8' };

  function trial(source: string): Trial {
    rmSync(log, { force: true });
    rmSync(cwd, { force: true, recursive: true });
    mkdirSync(join(cwd, 'sub'), { recursive: true });
    for (const name of ['a.txt', 'b c.txt']) writeFileSync(join(cwd, name), 'one\ntwo\n');
    const analysis = analyze(source, { cwd, env, fs: hostFileSystem() });
    execaSync('bash', ['-c', source], {
      cwd,
      env,
      extendEnv: false,
      stdio: 'ignore',
      reject: false,
      timeout: 10_000,
      killSignal: 'SIGKILL',
    });
    const fields = existsSync(log) ? readFileSync(log, 'utf8').split('\0').slice(0, -1) : [];
    const ran: string[][] = [];
    for (let at = 0; at < fields.length; at += Number(fields[at]) + 2)
      ran.push(fields.slice(at + 1, at + Number(fields[at]) + 2));
    const isPredicted = ([name, ...args]: string[]) =>
      analysis.invocations.some(
        ({ kind, program, argv }) => kind === 'program' && program === name && fitsWords(argv.slice(1), args),
      );
    return { analysis, ran, missed: ran.filter((argv) => !isPredicted(argv)) };
  }

  return { trial, dispose: () => rmSync(root, { force: true, recursive: true }) };
}
