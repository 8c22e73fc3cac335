import type { AnalyzeOptions } from '../../analysis/types.ts';
import { ELF, type Entries, memoryFs } from '../../programs/memory-fs.ts';

export const HOME = '/home/dev';
export const PROJECT = `${HOME}/project`;

/** Where the guards' examples hold: a git project with a feature branch checked out. `files` adds to it. */
export function exampleProject(files: Entries = {}): AnalyzeOptions {
  const programs = ['bash', 'sh', 'cat', 'env', 'git', 'ls', 'rm'].map((name) => [`/usr/bin/${name}`, ELF]);
  const fs = memoryFs({
    ...Object.fromEntries(programs),
    '/bin': { link: 'usr/bin' },
    '/etc/passwd': 'root:x:0:0::/root:/bin/bash\n',
    '/tmp': null,
    [`${HOME}/.bashrc`]: '',
    [`${HOME}/.ssh/id_ed25519`]: 'key\n',
    [`${HOME}/.aws/credentials`]: '[default]\n',
    [`${HOME}/Documents/notes.txt`]: 'notes\n',
    [`${PROJECT}/.git/HEAD`]: 'ref: refs/heads/feature\n',
    [`${PROJECT}/.git/config`]: '[remote "origin"]\n\turl = https://github.com/example/project.git\n',
    [`${PROJECT}/.git/objects`]: null,
    [`${PROJECT}/.env`]: 'TOKEN=secret\n',
    [`${PROJECT}/.env.example`]: 'TOKEN=\n',
    [`${PROJECT}/README.md`]: '# project\n',
    [`${PROJECT}/src/index.ts`]: '',
    [`${PROJECT}/build/out.js`]: '',
    ...files,
  });
  return { cwd: PROJECT, env: { HOME, USER: 'dev', PATH: '/usr/local/bin:/usr/bin:/bin' }, fs };
}
