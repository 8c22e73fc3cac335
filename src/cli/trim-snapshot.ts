// The script that native-shims/snapshot.c runs on a new snapshot.
import { readFileSync, writeFileSync } from 'node:fs';
import { withoutBuiltInCaches } from './snapshot-format.ts';

const [path = ''] = process.argv.slice(2);
writeFileSync(path, withoutBuiltInCaches(readFileSync(path)));
