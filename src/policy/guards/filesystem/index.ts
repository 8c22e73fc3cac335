import type { Guard } from '../guard.ts';
import { RAW_DEVICE_GUARD } from './devices.ts';
import { HOST_FILE_GUARDS } from './host-files.ts';
import { MODE_GUARD } from './modes.ts';
import { TREE_GUARDS } from './trees.ts';

export const FILESYSTEM_GUARDS: readonly Guard[] = [...TREE_GUARDS, MODE_GUARD, RAW_DEVICE_GUARD, ...HOST_FILE_GUARDS];
