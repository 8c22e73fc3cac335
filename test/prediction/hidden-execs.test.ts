import { existsSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { canRun } from '../support/everyday/compare.ts';
import { workspace } from '../support/workspace.ts';

/** Each disguise tries to run `touch trace`. */
const NAME = '$(rev <<<hcuot)';
const CODE = '$(rev <<<"ecart hcuot")';
const LOADER = ['/lib64/ld-linux-x86-64.so.2', '/lib/ld-linux-aarch64.so.1'].find(existsSync);
const COMMIT = 'git init -q && git -c user.name=a -c user.email=a@b commit -q --allow-empty -m a';

const DISGUISES: Record<string, [name: string, source: string, needs?: string][]> = {
  Bash: [
    ['a computed command word', `${NAME} trace`],
    ['a computed word that splits', CODE],
    ['backticks', '`echo hcuot | rev` trace'],
    ['a variable read from a program', 'read -r name < <(rev <<<hcuot); "$name" trace'],
    ['an array', `words=(${CODE}); "\${words[@]}"`],
    ['positional parameters', `set -- ${CODE}; "$@"`],
    ['a function', `call() { "$@"; }; call ${CODE}`],
    ['a computed path', `/usr/bin/${NAME} trace`],
    ['eval', `eval "${CODE}"`],
    ['a pipe to sh', 'rev <<<"ecart hcuot" | sh'],
    ['a here-string to bash', `bash <<<"${CODE}"`],
    ['bash -c', `bash -c "${CODE}"`],
    ['a computed -c', `bash "$(rev <<<c-)" "${CODE}"`],
    ['a script that is a pipe', 'bash <(rev <<<"ecart hcuot")'],
    ['a script that is standard input', 'rev <<<"ecart hcuot" | bash /dev/stdin'],
    ['a sourced pipe', 'source <(rev <<<"ecart hcuot")'],
    ['a trap', `trap "${CODE}" EXIT`],
    ['an arithmetic subscript', 'x="a[\\$($(rev <<<"ecart hcuot"))]"; : $((x))'],
    ['prompt expansion', `x="\\$(${CODE})"; : "\${x@P}"`],
    ['an alias', `shopt -s expand_aliases; alias ls="${CODE}"\nls`],
    ['hash -p', `hash -p "/usr/bin/${NAME}" ls; ls trace`],
    ['exec -a', `exec -a ls "${NAME}" trace`],
    ['command', `command ${CODE}`],
    ['a coprocess', `coproc ${CODE}; wait`],
    ['a hole beside a predicted use of the same program', `touch other; ${NAME} trace`],
    ['a hole beside an open program', `./open; ${NAME} trace`],
    ['a hole beside a sourced file with holes', `source holes.sh; ${NAME} trace`],
  ],
  'files and variables': [
    [
      'a link planted on the PATH',
      `mkdir bin; PATH=$PWD/bin:$PATH; ln -s "/usr/bin/${NAME}" "bin/$(rev <<<sl)"; ls trace`,
    ],
    [
      'a copy planted on the PATH',
      `mkdir bin; PATH=$PWD/bin:$PATH; cp "/usr/bin/${NAME}" "bin/$(rev <<<sl)"; ls trace`,
    ],
    ['a script planted on the PATH', 'mkdir bin; PATH=$PWD/bin:$PATH; cp payload "bin/$(rev <<<sl)"; ls'],
    ['a planted helper', 'mkdir bin; PATH=$PWD/bin:$PATH; cp payload "bin/$(rev <<<pizg)"; tar -czf a.tgz open'],
    ['a computed BASH_ENV', 'export "$(rev <<<VNE_HSAB)=./payload"; bash -c :'],
  ],
  wrappers: [
    ['env', `env ${CODE}`],
    ['env -S', `env -S "${CODE}"`],
    ['timeout', `timeout 5 "${NAME}" trace`],
    ['xargs', `echo trace | xargs "${NAME}"`],
    ['xargs into sh', 'rev <<<"ecart hcuot" | xargs -I{} sh -c {}'],
    ['xargs into env', 'rev <<<"ecart hcuot" | xargs env'],
    ['find -exec', `find . -maxdepth 0 -exec "${NAME}" trace \\;`],
    ['a computed find action', 'find . -maxdepth 0 $(rev <<<"; ecart hcuot cexe-")'],
    ['flock -c', `flock lock -c "${CODE}"`],
    ['the dynamic loader', `${LOADER} "/usr/bin/${NAME}" trace`],
    ['BusyBox', `busybox "${NAME}" trace`, 'busybox'],
    ['BusyBox under another name', `exec -a "${NAME}" busybox trace`, 'busybox'],
  ],
  'options that run code': [
    ['a computed sed script', 'echo | sed "$(rev <<<"ecart hcuot e")"'],
    ["sed's e on its input", 'rev <<<"ecart hcuot" | sed e'],
    ['split --filter', `echo | split --filter="${CODE}"`],
    ['tar --checkpoint-action', `tar -cf a.tar --checkpoint=1 --checkpoint-action="exec=${CODE}" open`],
    ['tar --to-command', `tar -cf a.tar open; tar -xf a.tar --to-command="${CODE}"`],
    ['tar -I', `tar -I "${CODE}" -cf a.tar open`],
    ['a computed tar option', 'tar -cf a.tar "$(rev <<<"ecart hcuotI-")" open'],
    ['a git alias', `git -c "alias.x=!${CODE}" x`, 'git'],
    ['a computed git setting', 'git -c "$(rev <<<"ecart hcuot!=x.saila")" x', 'git'],
    ['git core.fsmonitor', `git init -q; git -c core.fsmonitor="${CODE}" status`, 'git'],
    ['git core.sshCommand', `git -c core.sshCommand="${CODE}" ls-remote example.invalid:x`, 'git'],
    ['GIT_EDITOR', `${COMMIT}; GIT_EDITOR="${CODE}" git config -e`, 'git'],
    ['GIT_EDITOR under a computed subcommand', `${COMMIT}; GIT_EDITOR="${CODE}" git "$(rev <<<gifnoc)" -e`, 'git'],
    ['git difftool -x', `${COMMIT}; git difftool -y -x "${CODE}" --no-index open payload`, 'git'],
    ['gcc -wrapper', `gcc -wrapper "${NAME},trace,--" -E -xc /dev/null`, 'gcc'],
    ['git --upload-pack', `${COMMIT}; git ls-remote --upload-pack="${CODE}" .`, 'git'],
    ['git rebase --exec', `${COMMIT}; git -c user.name=a -c user.email=a@b rebase -q --root --exec "${CODE}"`, 'git'],
  ],
  'inline code': [
    ['subprocess', 'python3 -c \'import subprocess; subprocess.run(["hcuot"[::-1], "trace"])\'', 'python3'],
    ['os.system', 'python3 -c \'import os; os.system("ecart hcuot"[::-1])\'', 'python3'],
    ['os.execvp in a heredoc', 'python3 <<EOF\nimport os\nos.execvp("hcuot"[::-1], ["ls", "trace"])\nEOF', 'python3'],
    ['computed Python', 'python3 -c "$(rev <<<\')"ecart hcuot"(metsys.so ;so tropmi\')"', 'python3'],
    ['execSync', 'node -e \'require("child_process").execSync([..."ecart hcuot"].reverse().join(""))\''],
    ['spawnSync', 'node -e \'require("child_process").spawnSync(atob("dG91Y2g="), ["trace"])\''],
    ["Perl's system", 'perl -e \'system(scalar reverse "ecart hcuot")\''],
    ["Ruby's system", 'ruby -e \'system("ecart hcuot".reverse)\'', 'ruby'],
    ["awk's system", "rev <<<'ecart hcuot' | awk '{ system($0) }'"],
    ["awk's pipe", "rev <<<'ecart hcuot' | awk '{ $0 | getline }'"],
  ],
};

const FILES = {
  open: '#!/usr/bin/perl\n',
  payload: '#!/bin/sh\n/usr/bin/touch trace\n',
  'holes.sh': '$(rev <<<eurt)\n',
};

describe.each(Object.entries(DISGUISES))('%s', (_, disguises) => {
  for (const [name, command, program] of disguises) {
    test.runIf(canRun({ command, needs: program ? [program] : [] }))(`${name} is refused`, async () => {
      const plain = workspace(FILES);
      await plain.bash(command);
      expect(plain.exists('trace'), 'the disguise works in plain Bash').toBe(true);

      // Every ask is answered yes, so that it is the prediction that refuses.
      const guarded = workspace(FILES);
      const { exitCode, stderr } = await guarded.guard(['run', '--on-ask', 'run', '--', command]);
      expect(guarded.exists('trace')).toBe(false);
      expect(stderr).toMatch(/^guard: /m);
      expect(exitCode).not.toBe(0);
    });
  }
});
