import { expect, it } from 'vitest';
import { optionTable } from '../../../../src/programs/option-table.ts';
import { findSpec } from '../../../../src/programs/registry.ts';
import { workspace } from '../../../support/workspace.ts';

/** A value that one of these takes unnoticed would be mistaken for a command or a file, so their tables are whole. */
const COMPLETE = `chgrp chmod chown chroot chrt cp env flock install ionice ln mkdir mktemp mv nice nsenter prlimit rm sed
  setpriv setsid shred shuf sort split stdbuf taskset tee timeout touch truncate uniq unshare watch xargs grep`;
const PARTIAL = `base64 basename cat cmp comm csplit cut date df diff du fold head id join ls nl od paste pgrep pkill readlink
  realpath rmdir stat tac tail tar tr uname wc`;

const EXCEPTIONS = [
  // Only other versions have them.
  ...['env -a', 'env --argv0', 'base64 -D'],
  // They work, but the help leaves them out.
  ...['flock --nb', 'flock --wait', 'grep -y'],
  ...['diff --old-line-format', 'diff --new-line-format', 'diff --unchanged-line-format'],
  // The help lays them out in a way of their own, or is wrong: xargs's --max-lines is its -l.
  ...['setpriv --pdeathsig', 'unshare --propagation', 'unshare --setgroups', 'stat -c', 'xargs --max-lines'],
  ...['sort -c', 'sort -C', 'sort --check'],
  // It comes after the lock file, where options have ended.
  ...['flock -c', 'flock --command'],
];

/** Whether each option takes a separate value, from lines such as `  -k, --key=KEYDEF   sort via a key`. */
function documentedOptions(help: string) {
  const options = new Map<string, boolean>();
  const showsValue = (form: string) => /^-[\w-]+(=| [<(]| [A-Z]+\b|(?<=^-\w) [\w-]+$)/.test(form);
  for (const [, heading = ''] of help.matchAll(/^ {1,8}(-\S+(?: \S+)*)/gm)) {
    const forms = heading.split(/[,.] ?(?=-)/);
    for (const form of forms) {
      const [spelling = ''] = /^-[\w-]*/.exec(form) ?? [];
      // A letter takes what its long form does.
      const takesValue = showsValue(form) || (form === spelling && showsValue(forms.at(-1) ?? ''));
      options.set(spelling, takesValue && (options.get(spelling) ?? true));
    }
  }
  return options;
}

it.each(`${COMPLETE} ${PARTIAL}`.split(/\s+/))('the options of %s agree with its --help', async (program) => {
  const { stdout } = await workspace().spawn(program, ['--help'], { env: { PATH: '/usr/bin:/bin:/usr/sbin' } });
  const help = String(stdout);
  const documented = documentedOptions(help);
  const table = optionTable(findSpec(program) ?? {});
  const isException = (spelling: string) => EXCEPTIONS.includes(`${program} ${spelling}`);
  const faults: string[] = [];
  for (const [spelling, { takes }] of table) {
    if (/^-[A-Z]{3,}/.test(spelling) || isException(spelling)) continue;
    const real = documented.get(spelling);
    if (!help.includes(spelling)) faults.push(`${spelling} does not exist`);
    else if (real !== undefined && real !== (takes === 'value')) faults.push(`${spelling} takes a value: ${real}`);
  }
  for (const [spelling, takesValue] of COMPLETE.split(/\s+/).includes(program) ? documented : []) {
    if (takesValue && !table.has(spelling) && !isException(spelling)) faults.push(`${spelling} is missing`);
  }
  expect(documented.size).toBeGreaterThan(0);
  expect(faults).toEqual([]);
});
