import type { ProgramSpec } from '../../spec.ts';
import { leadingText } from '../../word.ts';

const OWNER_OPTIONS = `-c --changes, -f --silent --quiet, -v --verbose, --dereference, -h --no-dereference,
  --no-preserve-root, --preserve-root, --reference=list, -R --recursive, -H, -L, -P`;
const RECURSIVE = { '--recursive': { recursive: true } };
const SETS_ATTRIBUTE = {
  operands: 'text permissions...',
  when: { ...RECURSIVE, '--reference': { operands: 'permissions...' } },
};

/** Programs that change modes, owners and other attributes. */
export const PERMISSION_SPECS: readonly ProgramSpec[] = [
  {
    name: 'chmod',
    options: `-c --changes, -f --silent --quiet, -v --verbose, --no-preserve-root, --preserve-root, --reference=list,
      -R --recursive`,
    refine(call, conduct): void {
      // A mode such as `-x` looks like an option, and goes back among the operands.
      const mode = call.argv.find((word) => /^-[rwxXstugoa0-7][-+=,rwxXstugoa0-7]*$/.test(leadingText(word)));
      if (mode !== undefined && call.options.some(({ unlisted }) => unlisted)) call.operands.unshift(mode);
      for (const path of call.operands.slice(call.has('--reference') ? 0 : 1)) {
        conduct.uses('permissions', path, { recursive: call.has('--recursive') });
      }
    },
  },
  { name: 'chown', options: `${OWNER_OPTIONS}, --from=`, ...SETS_ATTRIBUTE },
  { name: 'chgrp', options: OWNER_OPTIONS, ...SETS_ATTRIBUTE },
  { name: 'chcon', options: '-R --recursive, --reference=list, -h --no-dereference', ...SETS_ATTRIBUTE },
  {
    name: 'chattr',
    options: '-R --recursive, -V, -f, -v=, -p=',
    refine(call, conduct): void {
      for (const path of call.operands.filter((word) => !/^[+=]/.test(leadingText(word)))) {
        conduct.uses('permissions', path, { recursive: call.has('--recursive') });
      }
    },
  },
  {
    name: 'setfacl',
    options: `-m --modify=, -M --modify-file=read, -x --remove=, -X --remove-file=read, -b --remove-all, --set=,
      -k --remove-default, --set-file=read, -d --default, -R --recursive, --restore=read, -n --no-mask, --test`,
    operands: 'permissions...',
    when: { ...RECURSIVE, '--test': { inert: true } },
  },
  { name: 'setfattr', options: '-n --name=, -v --value=, -x --remove=', operands: 'permissions...' },
  { name: 'setcap', options: '-r, -q, -v', operands: 'text... permissions' },
];
