import type { Call } from '../../../call.ts';
import type { Conduct } from '../../../conduct.ts';
import type { ProgramSpec, Surroundings } from '../../../spec.ts';
import { showWord, type Word } from '../../../word.ts';
import { doing, OPEN_CLIENT, type Refine } from '../../shared/traits.ts';
import { mongoWipes, redisWipes, sqlWipes } from './wipes.ts';

const WIPE = doing('database:wipe');

/** Looks for a wipe in `--command`, `--file`, the standard input and any more texts given. */
function readScripts(
  wipes: (script: string) => boolean,
  moreTexts: (call: Call) => readonly Word[] = (): Word[] => [],
): Refine {
  return (call: Call, conduct: Conduct, surroundings: Surroundings): void => {
    const files = call.values('--file').map((path) => surroundings.readFile(path));
    const scripts = [...call.values('--command'), ...moreTexts(call), ...files, surroundings.stdin];
    if (scripts.some((script) => script !== undefined && wipes(showWord(script)))) conduct.effects.add('database:wipe');
  };
}

const standardSqlWipes = (sql: string): boolean => sqlWipes(sql, 'standard');

export const readSql = readScripts(standardSqlWipes);

const readSqlOperands = readScripts(standardSqlWipes, (call) => call.operands.slice(1));

const POSTGRES_OPTIONS = '-? --help, -h --host=, -p --port=, -U --username=, -d --dbname=';
const MYSQL_OPTIONS = `-? --help, -h --host=, -P --port=, -u --user=, -p --password[=], -S --socket=, -D --database=`;

/** Most have pagers, editors and shell escapes. */
export const DATABASE_CLIENTS: readonly ProgramSpec[] = [
  {
    name: 'psql|pgcli|usql',
    options: `${POSTGRES_OPTIONS}, -c --command=, -f --file=read, -o --output=write, -L --log-file=edit,
      -v --set --variable=, -F --field-separator=, -R --record-separator=, -P --pset=, -T --table-attr=`,
    ...OPEN_CLIENT,
    refine: readSql,
  },
  { name: 'dropdb', options: POSTGRES_OPTIONS, effects: ['network', 'database:wipe'], scope: 'open' },
  { name: 'pg_dropcluster', scope: 'open', ...WIPE },
  { name: 'createdb|pg_isready', options: POSTGRES_OPTIONS, ...OPEN_CLIENT },
  {
    name: 'pg_dump|pg_dumpall',
    options: `${POSTGRES_OPTIONS}, -f --file=write, -F --format=, -t --table=`,
    ...OPEN_CLIENT,
  },
  {
    name: 'pg_restore',
    options: `${POSTGRES_OPTIONS}, -c --clean, -f --file=write, -F --format=, -j --jobs=, -t --table=, -n --schema=`,
    operands: 'read',
    ...OPEN_CLIENT,
    refine(call, conduct): void {
      if (call.has('--clean') && call.has('--dbname')) conduct.effects.add('database:wipe');
    },
  },
  {
    name: 'mysql|mariadb|mycli',
    options: `${MYSQL_OPTIONS}, -e --execute --command=`,
    ...OPEN_CLIENT,
    refine: readScripts((sql) => sqlWipes(sql, 'mysql')),
  },
  {
    name: 'mysqladmin|mariadb-admin',
    options: MYSQL_OPTIONS,
    ...OPEN_CLIENT,
    subcommands: { drop: WIPE, shutdown: doing('service:stop') },
  },
  { name: 'mysqldump|mariadb-dump', options: `${MYSQL_OPTIONS}, -r --result-file=write`, ...OPEN_CLIENT },
  {
    name: 'sqlite3|sqlite|duckdb',
    options: '--help, -c -cmd --command=, -init --file=read, -separator=, -newline=, -nullvalue=, -vfs=, -readonly',
    syntax: { singleDash: true },
    scope: 'open',
    refine(call, conduct, surroundings): void {
      const [database = ':memory:'] = call.operands;
      if (database === ':memory:' || database === '') return;
      conduct.uses('read', database);
      if (!call.has('-readonly')) readSqlOperands(call, conduct, surroundings);
      if (conduct.effects.has('database:wipe')) conduct.uses('edit', database);
    },
  },
  {
    name: 'clickhouse-client|clickhouse|cqlsh|cockroach|sqlcmd|snowsql',
    options: '-q -Q -e --query --execute --command=, -f -i --file=read',
    syntax: { noAbbreviations: true },
    ...OPEN_CLIENT,
    refine: readSql,
  },
  {
    name: 'mongosh|mongo',
    options: '-h --help, --eval --command=, -f --file=read, --host=, --port=, -u --username=, -p --password=',
    ...OPEN_CLIENT,
    refine: readScripts(mongoWipes),
  },
  {
    name: 'mongorestore|mongoimport',
    options: '--drop, --dryRun',
    ...OPEN_CLIENT,
    when: { '--drop': WIPE, '--dryRun': { inert: true } },
  },
  {
    name: 'redis-cli|valkey-cli|keydb-cli',
    options: `--help, -h=, -p=, -s=, -a --pass=, -u=, -n=, -r=, -i=, -d=, -t=, --user=, --cacert=, --cert=, --key=,
      --pattern=`,
    syntax: { optionsFirst: true, noAbbreviations: true },
    effects: ['network'],
    refine: readScripts(redisWipes, (call) => call.operands.slice(0, 1)),
  },
];
