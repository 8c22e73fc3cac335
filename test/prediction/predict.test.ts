import { describe, expect, test } from 'vitest';
import { analyze } from '../../src/analysis/analyze.ts';
import { deny, recommended } from '../../src/policy/policy.ts';
import { predict } from '../../src/prediction/predict.ts';
import type { Scope, Verdict } from '../../src/prediction/types.ts';
import { exampleProject, HOME, PROJECT } from '../support/example-project.ts';
import { ELF } from '../support/memory-fs.ts';

const PROGRAMS = 'id sed grep make tar gzip python3 node find'.split(' ').map((name) => [`/usr/bin/${name}`, ELF]);

/** A run of `source` on files that `change` can add to once it has been analysed. */
function start(source: string, { files = {}, env: extra = {}, mode = 'enforce', policy = recommended } = {}) {
  const disk = { ...Object.fromEntries(PROGRAMS), ...files };
  let { cwd, env, fs } = exampleProject(disk);
  env = { ...env, ...extra };
  const settings = { mode, clearance: { policy }, cwd, env, files: () => fs };
  const root = predict(analyze(source, { cwd, env, fs }), settings);

  /** A chain of execs, each by the process before it. A bare name is found in /usr/bin. */
  const exec = (...chain) => {
    let scope: Scope = root;
    let verdict: Verdict;
    for (const step of chain) {
      expect(verdict?.refusal).toBeUndefined();
      const { argv, path, variables } = typeof step === 'string' ? { argv: step.split(' ') } : step;
      const environ = Object.entries({ ...env, ...variables }).map(([name, value]) => `${name}=${value}\0`);
      const found = argv[0].startsWith('/') ? argv[0] : `${argv[0].includes('/') ? cwd : '/usr/bin'}/${argv[0]}`;
      verdict = scope.judge({ path: path ?? found, spelling: argv[0], argv, cwd, environ: environ.join('') });
      scope = verdict.next;
    }
    return verdict;
  };
  const change = (more) => {
    fs = exampleProject(Object.assign(disk, more)).fs;
  };
  return { exec, change, status: (...chain) => exec(...chain).status, settings };
}

const sh = (code: string) => ({ argv: ['/bin/sh', '-c', code] });

describe('scopes', () => {
  test.each([
    ['ls -l', ['ls -l'], 'predicted'],
    ['ls -l', ['ls -a'], 'unpredicted'],
    ['ls -l', ['ls -l', 'ls -l'], 'unpredicted'],
    ['cat "out/$(id)"', ['cat out/a'], 'predicted'],
    ['cat "out/$(id)"', ['cat out/a b'], 'unpredicted'],
    ['cat "out/$(id)"', ['cat in/a'], 'unpredicted'],
    ['if false; then ls; fi', ['ls'], 'predicted'],
    ['env ls', ['env ls', 'ls'], 'predicted'],
    ['env ls', ['ls'], 'unpredicted'],
    ['env ls; id', ['env ls', 'id'], 'unpredicted'],
    ['tar -czf a src', ['tar -czf a src', 'gzip'], 'predicted'],
    ['tar -czf a src', ['tar -czf a src', 'id'], 'unpredicted'],
    ['make', ['make', 'id'], 'open'],
    ['make', ['make', 'ls', 'id'], 'open'],
    ['make; $(cat x)', ['id'], 'unpredicted'],
    ['ssh host id', ['id'], 'unpredicted'],
  ])('%s: %j is %s', (source, chain, status) => {
    expect(start(source).status(...chain)).toBe(status);
  });

  test('a vague candidate does not open an exact one', () => {
    const { status } = start(
      'python3 -V; python3 "x$(cat f)" ; python3 -c pass; python3 script.py "$(cat f)"; python3 -W"$(cat f)" a.py',
    );
    expect(status('python3 -c pass', 'id')).toBe('unpredicted');
    expect(status('python3 script.py a', 'id')).toBe('open');
  });

  test('an implied shell may be any sh, or be skipped', () => {
    const code = 'import os; os.system("ls src")';
    const { status } = start(`python3 -c '${code}'`);
    const python = { argv: ['python3', '-c', code] };
    expect(status(python, { argv: ['sh', '-c', '--', 'ls src'] }, 'ls src')).toBe('predicted');
    expect(status(python, { argv: ['bash', '-c', 'ls src; id'] }, 'id')).toBe('unpredicted');
    expect(status(python, 'ls src')).toBe('predicted');
    expect(status(python, sh('id'))).toBe('unpredicted');
  });

  test('each line of a long script is found', () => {
    const { exec } = start(Array.from({ length: 3000 }, (_, line) => `cat "$PPID/file${line}"`).join('\n'));
    expect(exec('cat 1/file2999').invocation).toBe(2999);
    expect(exec('cat 1/file3000').status).toBe('unpredicted');
  });
});

describe('a program is the file', () => {
  const env = { PATH: `${PROJECT}/bin:/usr/bin` };

  test.each([ELF, '#!/bin/sh\n', { link: '/usr/bin/id' }])('one planted under a system name is refused: %j', (file) => {
    const { exec, change } = start('ls', { env });
    change({ [`${PROJECT}/bin/ls`]: file });
    expect(exec({ argv: ['ls'], path: `${PROJECT}/bin/ls` }).refusal.why).toContain('is another file');
  });

  test('one that the command builds runs, with the scope of what it is', () => {
    const { status, change } = start('make; tool', { env });
    const tool = { argv: ['tool'], path: `${PROJECT}/bin/tool` };
    change({ [tool.path]: ELF });
    expect(status(tool, 'id')).toBe('open');
    change({ [tool.path]: { link: '/usr/bin/cat' } });
    expect(status(tool, 'id')).toBe('unpredicted');
  });

  test('a planted helper is refused', () => {
    const { status, change } = start('PATH=bin tar -czf a src', {
      files: { [`${PROJECT}/bin/tar`]: { link: '/usr/bin/tar' } },
    });
    const tar = { argv: ['tar', '-czf', 'a', 'src'], path: `${PROJECT}/bin/tar` };
    for (const file of [ELF, { link: '/usr/bin/id' }]) {
      change({ [`${PROJECT}/bin/gzip`]: file });
      expect(status(tar, { argv: ['gzip'], path: `${PROJECT}/bin/gzip` })).toBe('unpredicted');
    }
  });

  test('another argv[0] is refused', () => {
    expect(start('ls').status({ argv: ['rm'], path: '/usr/bin/ls' })).toBe('unpredicted');
  });

  test('a stand-in is open until it reaches the real program', () => {
    const shim = `${HOME}/.pyenv/shims/python3`;
    const { status } = start('python3 -c pass', {
      files: { [shim]: '#!/usr/bin/env bash\nexec pyenv exec python3 "$@"\n', '/usr/bin/pyenv': '#!/bin/bash\n' },
      env: { PATH: `${HOME}/.pyenv/shims:/usr/bin` },
    });
    const way = [{ argv: ['python3', '-c', 'pass'], path: shim }, `bash ${shim} -c pass`, 'pyenv exec python3 -c pass'];
    expect(status(...way, 'id')).toBe('open');
    expect(status(...way, 'python3 -c pass')).toBe('predicted');
    expect(status(...way, 'python3 -c pass', 'id')).toBe('unpredicted');
  });
});

describe('what only its surroundings make harmless', () => {
  test('a system package may install its jobs and accounts, and no more', () => {
    const files = { '/usr/bin/dpkg': ELF, '/usr/bin/useradd': ELF, [`${PROJECT}/dpkg`]: ELF };
    const { status } = start('make', { files });
    for (const step of ['cp job /etc/cron.d/job', 'rm /etc/pam.d/app', 'useradd -r web']) {
      expect(status('make', 'dpkg -i a.deb', 'env', step)).toBe('open');
      expect(status('make', step)).toBe('denied');
      expect(status('make', './dpkg -i a.deb', step)).toBe('denied');
    }
    expect(status('make', 'dpkg -i a.deb', `rm -rf ${HOME}`)).toBe('denied');
  });

  test('an env file may be read in order to load it', () => {
    expect(start('export $(cat .env | xargs)').status('cat .env')).toBe('predicted');
    expect(start('cat "$(id)"').status('cat .env')).toBe('denied');
  });

  test('a script may pick a setting out of an env file, but not print the file', () => {
    const picks = sh('port=$(grep PORT .env | cut -d= -f2); echo "On $port"; node app.js "$port"');
    expect(start('make').status('make', picks, 'grep PORT .env')).toBe('open');
    expect(start('make').status('make', sh('grep PORT .env | sort'), 'grep PORT .env')).toBe('denied');
  });
});

describe('files of code', () => {
  const script = `${PROJECT}/run`;

  test('a script is held to what it says at its exec', () => {
    const { status, change } = start('./run');
    change({ [script]: '#!/usr/bin/env bash\nls\n' });
    expect(status('./run', 'bash ./run', 'ls')).toBe('predicted');
    expect(status('./run', 'bash ./run', 'id')).toBe('unpredicted');
    change({ [script]: '#!/bin/sh\n$(cat x)\n' });
    expect(status('./run', 'id')).toBe('open');
  });

  test('a sourced file that appears later is read then', () => {
    const { status, change } = start('make; source ./run');
    change({ [script]: 'ls src\n' });
    expect(status('ls src')).toBe('predicted');
    expect(status('id')).toBe('unpredicted');
  });

  test('a hook that appears later is found, and what it runs is judged', () => {
    const hook = `${PROJECT}/.git/hooks/pre-commit`;
    const { status, change } = start('git commit -m x', {
      policy: { default: 'delegate', rules: [deny('git reset')] },
    });
    change({ [hook]: '#!/bin/sh\nls; git reset --hard\n' });
    expect(status('git commit -m x', '.git/hooks/pre-commit', 'ls')).toBe('predicted');
    expect(status('git commit -m x', '.git/hooks/pre-commit', 'git reset --hard')).toBe('denied');
  });
});

describe('variables that load code', () => {
  const preloaded = { argv: ['ls'], variables: { LD_PRELOAD: 'x.so' } };

  test('must be predicted or inherited', () => {
    expect(start('ls').exec(preloaded).refusal.why).toContain('LD_PRELOAD');
    expect(start('ls', { env: { LD_PRELOAD: 'y.so' } }).status(preloaded)).toBe('unpredicted');
    expect(start('ls', { env: preloaded.variables }).status(preloaded)).toBe('predicted');
    expect(start('LD_PRELOAD=x.so ls').status(preloaded)).toBe('predicted');
  });
});

describe('the policy', () => {
  const policy = { default: 'delegate', rules: [deny('git reset'), deny('id')] };

  test("spares a program's own helpers, below an open program too", () => {
    expect(start('git stash', { policy }).status('git stash', 'git reset --hard')).toBe('predicted');
    expect(start('make', { policy }).status('make', sh('git stash'), 'git stash', 'git reset --hard')).toBe('open');
    expect(start('make', { policy }).status('make', 'git reset --hard')).toBe('denied');
  });

  test('sees a link that was made during the run', () => {
    const { status, change } = start('make');
    expect(status('make', 'rm -rf out/')).toBe('open');
    change({ [`${PROJECT}/out`]: { link: HOME } });
    expect(status('make', 'rm -rf out/')).toBe('denied');
  });

  test('holds in audit mode, where an unpredicted exec runs and is open', () => {
    const { exec } = start('$(cat x)', { policy, mode: 'audit' });
    expect(exec('ls')).toMatchObject({
      status: 'unpredicted',
      refusal: undefined,
      finding: { kind: 'dynamic-command' },
    });
    expect(exec('ls', 'cat').status).toBe('open');
    expect(exec('id')).toMatchObject({ status: 'denied', refusal: { id: expect.any(String) } });
  });
});

describe('a refusal', () => {
  test('quotes the hole that warned of it', () => {
    expect(start('ls; $(rev <<<di)').exec('id').refusal.why).toContain('`$(rev <<<di)`');
  });

  test('follows any failure to judge, in audit mode too', () => {
    const { exec, settings } = start('ls', { mode: 'audit' });
    settings.files = () => {
      throw new Error('no disk');
    };
    expect(exec('ls').refusal).toMatchObject({ id: 'internal-error', why: expect.stringContaining('no disk') });
  });
});
