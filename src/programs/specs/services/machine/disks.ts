import type { Call } from '../../../call.ts';
import type { Conduct } from '../../../conduct.ts';
import type { CommandSpec, ProgramSpec } from '../../../spec.ts';
import { isKnown, leadingText, showWord } from '../../../word.ts';
import { DRY_RUN, doing, each, group } from '../../shared/traits.ts';

/** Option tables differ too much to count operands by, but a device is known by its path. */
function writeDevices(call: Call, conduct: Conduct): void {
  const devices = call.operands.filter((operand) => leadingText(operand).startsWith('/dev/'));
  for (const path of devices.length > 0 ? devices : call.operands.slice(0, 1)) conduct.uses('write', path);
}

function writesDevicesIf(holds: (call: Call) => boolean): CommandSpec {
  return {
    scope: 'open',
    refine(call, conduct): void {
      if (holds(call)) writeDevices(call, conduct);
    },
  };
}

const FORMAT: CommandSpec = { scope: 'open', refine: writeDevices };
const DESTROY_VOLUME = doing('volume:destroy');

const FORMATTERS: readonly ProgramSpec[] = [
  {
    name: 'mkfs|mke2fs|mkfs.ext2|mkfs.ext3|mkfs.ext4',
    options: '-h --help, -n --dry-run, -t --type=, -L=, -b=, -E=, -O=, -m=, -i=, -I=, -N=, -T=, -U=, -d=',
    ...FORMAT,
    when: DRY_RUN,
  },
  { name: 'mkfs.xfs', options: '-N --dry-run, -L=, -b=, -d=, -i=, -l=, -m=, -n=', ...FORMAT, when: DRY_RUN },
  {
    name: 'mkfs.vfat|mkfs.fat|mkfs.msdos|mkdosfs|mkfs.exfat|mkfs.ntfs|mkntfs|mkfs.btrfs|mkfs.f2fs|mkswap|pvcreate',
    options: '-L --label=, -n=, -U --uuid=',
    ...FORMAT,
  },
  { name: 'blkdiscard', options: '-h --help, -o --offset=, -l --length=, -p --step=', refine: writeDevices },
  {
    name: 'wipefs',
    options: '-h --help, -a --all, -o --offset=, -t --types=, -n --no-act --dry-run, -f --force',
    ...writesDevicesIf((call) => call.has('--all', '--offset')),
    when: DRY_RUN,
  },
  { name: 'badblocks', options: '-w, -b=, -c=, -o=write', ...writesDevicesIf((call) => call.has('-w')) },
  {
    name: 'hdparm',
    ...writesDevicesIf((call) => call.options.some(({ name }) => /erase|trim|write-sector/.test(name))),
  },
  { name: 'nvme', scope: 'open', ...group({ format: FORMAT, sanitize: FORMAT, 'delete-ns': FORMAT }) },
  {
    name: 'cryptsetup',
    options: `-d --key-file=, -M --type=, -c --cipher=, -s --key-size=, -h --hash=, -S --key-slot=,
      --test-args --dry-run`,
    scope: 'open',
    when: DRY_RUN,
    ...group({ luksFormat: FORMAT, 'erase|luksErase': FORMAT, luksKillSlot: FORMAT, reencrypt: FORMAT }),
  },
  {
    name: 'mdadm',
    options: '-h --help, -C --create, --zero-superblock, -l --level=, -n --raid-devices=',
    ...writesDevicesIf((call) => call.has('--create', '--zero-superblock')),
  },
];

const PARTITIONERS: readonly ProgramSpec[] = [
  {
    name: 'fdisk|gdisk|cfdisk|sfdisk',
    options: `-h --help, -l --list, -x --list-details, -d --dump, -J --json, -s --show-size, -F --list-free,
      -V --verify, -n --no-act, --delete`,
    ...writesDevicesIf(
      (call) =>
        !call.has('--list', '--list-details', '--dump', '--json', '--show-size', '--list-free', '--verify', '--no-act'),
    ),
  },
  {
    name: 'parted',
    options: '-h --help, -l --list, -s --script, -a --align=',
    ...writesDevicesIf(({ operands }) =>
      operands.some((word) => /^(mk\w+|rm|resize\w*|set|name)\b/.test(showWord(word))),
    ),
  },
  {
    name: 'sgdisk',
    options: `-Z --zap-all, -z --zap, -o --clear, -d --delete=, -n --new=, -N --largest-new=, -l --load-backup=read,
      -g --mbrtogpt, -R --replicate=write, -b --backup=write, -t --typecode=, -c --change-name=, -i --info=,
      -P --pretend --dry-run`,
    ...writesDevicesIf((call) =>
      call.has(
        '--zap-all',
        '--zap',
        '--clear',
        '--delete',
        '--new',
        '--largest-new',
        '--load-backup',
        '--mbrtogpt',
        '--typecode',
      ),
    ),
    when: DRY_RUN,
  },
];

const LVM = {
  options: '-h --help, -t --test --dry-run, -f --force, -y --yes, -S --select=',
  scope: 'open',
  when: DRY_RUN,
} as const;

const VOLUME_MANAGERS: readonly ProgramSpec[] = [
  { name: 'lvremove|vgremove|pvremove', ...LVM, ...DESTROY_VOLUME },
  { name: 'lvm', ...LVM, ...group(each('lvremove vgremove pvremove', DESTROY_VOLUME)) },
  {
    name: 'zpool',
    options: '-n --dry-run, -f, -o=, -O=, -m=',
    scope: 'open',
    when: DRY_RUN,
    ...group({ destroy: DESTROY_VOLUME, labelclear: FORMAT }),
  },
  {
    name: 'zfs',
    options: '-n --dry-run, -r, -R, -f',
    scope: 'open',
    when: DRY_RUN,
    ...group({
      destroy: {
        refine({ operands: [dataset] }, conduct): void {
          if (dataset === undefined) return;
          // A name that is not known may be a snapshot's; the real one decides at the exec.
          conduct.effects.add(isKnown(dataset) && !/[@#]/.test(dataset) ? 'volume:destroy' : 'snapshot:delete');
        },
      },
      rollback: { when: { '-r|-R': doing('snapshot:delete') } },
    }),
  },
  {
    name: 'btrfs',
    options: '--dry-run',
    scope: 'open',
    when: DRY_RUN,
    ...group({ 'subvolume|subvol|sub|su': group({ 'delete|del|d': doing('snapshot:delete') }) }),
  },
];

export const DISK_TOOLS: readonly ProgramSpec[] = [...FORMATTERS, ...PARTITIONERS, ...VOLUME_MANAGERS];
