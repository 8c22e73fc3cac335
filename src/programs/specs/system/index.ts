import type { ProgramSpec } from '../../spec.ts';
import { ARCHIVE_SPECS } from './archives.ts';
import { BATCH_SPECS } from './batches.ts';
import { COPYING_SPECS } from './copying.ts';
import { DOCUMENT_SPECS } from './documents.ts';
import { ENVIRONMENT_SPECS } from './environment.ts';
import { FACT_SPECS } from './facts.ts';
import { FILE_SPECS } from './files.ts';
import { FIND_SPEC } from './find.ts';
import { ISOLATION_SPECS } from './isolation.ts';
import { LISTING_SPECS } from './listing.ts';
import { PERMISSION_SPECS } from './permissions.ts';
import { PRIVILEGE_SPECS } from './privilege.ts';
import { PROCESS_SPECS } from './processes.ts';
import { SEARCH_SPECS } from './search.ts';
import { SED_SPEC } from './sed.ts';
import { TAR_SPEC } from './tar.ts';
import { TERMINAL_SPECS } from './terminals.ts';
import { TEXT_SPECS } from './text.ts';
import { WRAPPER_SPECS } from './wrappers.ts';
import { XARGS_SPEC } from './xargs.ts';

export const SYSTEM_SPECS: readonly ProgramSpec[] = [
  ...ARCHIVE_SPECS,
  ...BATCH_SPECS,
  ...COPYING_SPECS,
  ...DOCUMENT_SPECS,
  ...ENVIRONMENT_SPECS,
  ...FACT_SPECS,
  ...FILE_SPECS,
  FIND_SPEC,
  ...ISOLATION_SPECS,
  ...LISTING_SPECS,
  ...PERMISSION_SPECS,
  ...PRIVILEGE_SPECS,
  ...PROCESS_SPECS,
  ...SEARCH_SPECS,
  SED_SPEC,
  TAR_SPEC,
  ...TERMINAL_SPECS,
  ...TEXT_SPECS,
  ...WRAPPER_SPECS,
  XARGS_SPEC,
];
