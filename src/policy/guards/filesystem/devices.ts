import { isKnown, leadingText } from '../../../programs/word.ts';
import type { Guard } from '../guard.ts';
import { anyOf, both, either } from '../match.ts';
import { listOf } from '../names.ts';
import { targetOf } from '../places.ts';
import { altersContents } from './changes.ts';

export const RAW_DEVICES = listOf(`
  /dev/sd[a-z]* /dev/hd[a-z]* /dev/vd[a-z]* /dev/xvd[a-z]* /dev/nvme* /dev/mmcblk* /dev/md* /dev/dm-* /dev/mtd*
  /dev/nbd* /dev/rbd* /dev/pmem* /dev/dasd* /dev/disk* /dev/rdisk* /dev/block /dev/mapper /dev/zvol /dev/root
  /dev/mem /dev/kmem /dev/port /proc/sysrq-trigger
`);

export const RAW_DEVICE_GUARD: Guard = {
  id: 'fs-raw-device',
  level: 'deny',
  reason: 'writes straight to a disk or to the kernel, past every file system',
  instead: 'write to an image file, and let the user put it on the device',
  stops: [
    'dd if=/dev/zero of=/dev/sda',
    'mkfs.ext4 /dev/nvme0n1p1',
    'cat os.img > /dev/sdb',
    'echo b > /proc/sysrq-trigger',
  ],
  spares: ['dd if=/dev/sda of=disk.img', 'mkfs.ext4 disk.img', 'echo done > /dev/stderr', 'lsblk /dev/sda'],
  effects: ['fs:write', 'fs:delete'],
  test: (invocation, scene) =>
    anyOf(invocation.files, (touch) => {
      if (!altersContents(touch)) return 'no';
      const target = targetOf(touch, invocation, scene);
      const someDevice = !isKnown(touch.resolved) && leadingText(touch.resolved) === '/dev/';
      // Builds of disk images write to loop devices, which may as well be a mounted volume.
      const loop = both(target.evident.is('/dev/loop*'), 'maybe');
      return either((someDevice ? target : target.evident).within(RAW_DEVICES), loop);
    }),
};
