import type { Guard } from '../guard.ts';
import { DISGUISE_GUARD } from './disguise.ts';
import { NETWORK_SHELL_GUARD } from './network-shell.ts';
import { PAYLOAD_GUARDS } from './payloads.ts';

export const EXECUTION_GUARDS: readonly Guard[] = [...PAYLOAD_GUARDS, DISGUISE_GUARD, NETWORK_SHELL_GUARD];
