import type { ProgramSpec } from '../../spec.ts';
import { OBJECT_STORES } from './cloud/objects.ts';
import { PLATFORMS } from './cloud/platforms.ts';
import { CLOUD_PROVIDERS } from './cloud/providers.ts';
import { STACK_TOOLS } from './cloud/stacks.ts';
import { CONTAINER_TOOLS } from './containers/docker.ts';
import { KUBERNETES_TOOLS } from './containers/kubernetes.ts';
import { CRYPTO_TOOLS } from './crypto.ts';
import { BACKUP_TOOLS } from './data/backups.ts';
import { DATABASE_CLIENTS } from './data/databases.ts';
import { MIGRATION_TOOLS } from './data/migrations.ts';
import { ADMINISTRATION_TOOLS } from './machine/administration.ts';
import { DISK_TOOLS } from './machine/disks.ts';
import { INIT_TOOLS } from './machine/init.ts';
import { CURL } from './network/curl.ts';
import { DOWNLOADERS } from './network/downloaders.ts';
import { SOCKET_TOOLS } from './network/sockets.ts';
import { SSH_TOOLS } from './network/ssh.ts';
import { TRANSFER_TOOLS } from './network/transfer.ts';
import { SECRET_STORES } from './secret-stores.ts';

export const SERVICE_SPECS: readonly ProgramSpec[] = [
  CURL,
  ...DOWNLOADERS,
  ...SSH_TOOLS,
  ...TRANSFER_TOOLS,
  ...SOCKET_TOOLS,
  ...CRYPTO_TOOLS,
  ...SECRET_STORES,
  ...CONTAINER_TOOLS,
  ...KUBERNETES_TOOLS,
  ...STACK_TOOLS,
  ...CLOUD_PROVIDERS,
  ...OBJECT_STORES,
  ...PLATFORMS,
  ...BACKUP_TOOLS,
  ...DATABASE_CLIENTS,
  ...MIGRATION_TOOLS,
  ...INIT_TOOLS,
  ...DISK_TOOLS,
  ...ADMINISTRATION_TOOLS,
];
